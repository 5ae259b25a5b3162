"""Every option, against every kind of problem: it is used, or it is refused."""

import re
import subprocess
from pathlib import Path

import pytest

import stress
from stress.checks import check as checks
from stress.frontends import options as command_line
from stress.model.settings.options import NAMES
from stress.model.verdict import BadOption
from stress.problems.resolving import refusals

# The right output is "YES n". Ours is right only if letter case and a thousandth do not count.
NUMBER = "n = int(open(0).read().split('\\n')[0] or 0)\n"
FILES = {
    "mine.py": NUMBER + "print('Yes', n + 0.001)",
    "1000.py": NUMBER + "print('Yes', n + 0.001)",
    "brute.py": NUMBER + "print('YES', n)",
    "gen.py": "import random\nprint(random.randint(1, 99))",
    "one.txt": "7\n",
    "page.md": "## Input\n\nOne integer $n$ ($1 \\le n \\le 99$).\n\n## Output\n\nPrint it.",
    "pair.py": "print(0)",
    "pair.c": "int main(int count) { volatile int most = 2147483647; return most + count > 0; }",
    "function.py": "def solution(n):\n    return ['Yes', n + 0.001]",
    "brute_function.py": "def solution(n):\n    return ['YES', n]",
    "player.py": "print('Yes', int(input()) + 0.001)",
    "brute_player.py": "print('YES', input())",
    "draws.py": "import random\nprint(random.randint(1, 99), flush=True)\nassert input()",
    "reads.py": "import sys\nprint(int(open(sys.argv[1]).read()), flush=True)\n"
    "print(input(), file=open(sys.argv[2], 'w'))",
    **{f"samples/{n}.in": f"{n}" for n in range(1, 5)},
    **{f"samples/{n}.out": f"YES {n}" for n in range(1, 5)},
    "special/metadata.yaml": "isSpecialJudge: true",
    "checked/checker.py": "import sys\nsys.exit(not open(sys.argv[2]).read().startswith('Y'))",
}
FILES |= {f"{folder}/generator.py": FILES["gen.py"] for folder in ("special", "checked", "c/1000")}
FILES |= {f"{folder}/correct.py": FILES["brute.py"] for folder in ("checked", "c/1000")}

GENERATED = {"generator": "gen.py", "reference": "brute.py"}
PAIRS_ONLY = {"case", "max", "checkpoint"}
COMPARING = {"tolerance", "ignore_case", "any_order"}
PROGRAMS = {"generator", "reference", "validator", "checker", "constraints", "interactor"}
NOT_FOR_PAIRS = PROGRAMS | COMPARING | {"statement", "files", "entry", "large"}
NOT_FOR_TEXTS = PAIRS_ONLY | {"sanitize"}  # Python cannot be sanitized.
NOT_FOR_GAMES = NOT_FOR_TEXTS | {"files", "entry", "save"}
NOT_WITHOUT_A_FILE = {"language", "run", "repair", "sanitize", "entry"}
NOT_FOR_ONE_INPUT = {"mode", "scheduler", "checkpoint"}

# A solution, the options that make its problem, and the options that are then refused.
KINDS = {
    "pairs": ("pair.py", {"variant": 1697}, NOT_FOR_PAIRS | {"sanitize"}),
    "pairs in C": ("pair.c", {"variant": 1697}, NOT_FOR_PAIRS),
    "a solver": ("bfs", {"variant": 1697}, NOT_FOR_PAIRS | NOT_WITHOUT_A_FILE),
    "one pair": (
        "pair.py",
        {"variant": 1697, "case": (1, 2)},
        NOT_FOR_PAIRS | NOT_FOR_ONE_INPUT | {"sanitize", "input"},
    ),
    "a generator": ("mine.py", GENERATED, NOT_FOR_TEXTS),
    "constraints": (
        "mine.py",
        {"constraints": "N; 1 <= N <= 99", "reference": "brute.py"},
        NOT_FOR_TEXTS,
    ),
    "one input": ("mine.py", GENERATED | {"input": "one.txt"}, NOT_FOR_TEXTS | NOT_FOR_ONE_INPUT),
    "stored answers": ("mine.py", {"problem": "samples"}, NOT_FOR_TEXTS),
    "no reference": (["mine.py", "brute.py"], {"generator": "gen.py"}, NOT_FOR_TEXTS),
    "a checker": ("mine.py", {"problem": "checked"}, NOT_FOR_TEXTS | COMPARING),
    "several answers": ("mine.py", {"problem": "special"}, NOT_FOR_TEXTS | {"ignore_case"}),
    "the collection": ("1000.py", {"collection": "c"}, NOT_FOR_TEXTS | {"entry"}),
    "seeded games": (
        "player.py",
        {"interactor": "draws.py"},
        NOT_FOR_GAMES | COMPARING | {"reference", "validator", "checker", "large"},
    ),
    "games with inputs": (
        "player.py",
        {"interactor": "reads.py", "generator": "gen.py", "reference": "brute_player.py"},
        NOT_FOR_GAMES,
    ),
    "a function's file": (
        "function.py",
        GENERATED | {"reference": "brute_function.py"},
        NOT_FOR_TEXTS,
    ),
    "a function": (
        lambda text: f"Yes {int(text) + 0.001}",
        GENERATED,
        NOT_FOR_TEXTS | NOT_WITHOUT_A_FILE | {"files", "interactor"},
    ),
    "a command": (
        "mine.py",
        GENERATED | {"run": "python3"},
        NOT_FOR_TEXTS | {"language", "repair", "entry"},
    ),
}

# If one of these is used, the check fails and names what is absent.
ABSENT = {
    "generator": "absent.py",
    "reference": "absent.py",
    "validator": "absent.py",
    "checker": "absent.py",
    "interactor": "absent.py",
    "constraints": "absent.txt",
    "statement": "absent.md",
    "input": "absent.txt",
    "collection": "absent",
    "entry": "absent",
    "language": "absent",
    "run": "absent",
    "scheduler": "absent",
}
# These can share one check. Each has a value, and the mark that it leaves on the result or the job.
MARKS = {
    "tolerance": (0.01, lambda result, job: result.passed),
    "ignore_case": (True, lambda result, job: result.passed),
    "any_order": (True, lambda result, job: job.problem.key.comparison.any_order),
    "cases": (3, lambda result, job: job.effort.cases == 3),
    "budget": (500, lambda result, job: job.effort.seconds == 500),
    "large": (0, lambda result, job: job.effort.large == 0 and not result.costs.largest),
    "mode": ("random", lambda result, job: job.effort.mode == "random"),
    "seed": (5, lambda result, job: result.seed == 5),
    "keep_going": (True, lambda result, job: result.failures is not None),
    "time_limit": (71, lambda result, job: result.costs.time_limit == 71),
    "memory_limit": (710, lambda result, job: result.costs.memory_limit == 710),
    "sanitize": (
        True,
        lambda result, job: "integer overflow" in str(result),
    ),
    "engine": ("fresh", lambda result, job: not job.effort.allows_fast_engines),
    "jobs": (1, lambda result, job: job.effort.jobs == 1),
    "repair": (1e-6, lambda result, job: job.effort.repair == 1e-6),
    "save": ("saved", lambda result, job: any(Path("saved").glob("*.in"))),
    "max": (2, lambda result, job: max(result.given.text.split() if result.given else "2") <= "2"),
}
# Each of these changes what is checked, so it gets a check of its own.
ALONE = {
    "files": (
        {"files": ("in.txt", "out.txt")},
        lambda result: "out.txt" in str(result) or "a function that nobody calls" in result.message,
    ),
    "case": ({"case": (3, 9)}, lambda result: result.given.text.split() == ["3", "9"]),
    "checkpoint": (
        {"checkpoint": "sweep", "mode": "exhaustive"},
        lambda result: Path("sweep").exists(),
    ),
}


def test_the_table_and_the_rules_have_every_option():
    assert sorted([*ABSENT, *MARKS, *ALONE]) == sorted(NAMES)
    assert sorted(refusals.FOR_EACH_FILE | refusals.FOR_SOME_FILES) == sorted(NAMES)
    # These choose the files or the reports, whatever the problem. test_command.py has them.
    others = "variant solver exclude since watch explain html junit json editor github listing"
    typed = {option.name for option in command_line.ALL if option.expose_value}
    assert typed == {*NAMES, *others.split()}


@pytest.fixture
def jobs(save, tmp_path, monkeypatch):
    """The job of each search, in a folder that has all the files."""
    for name, text in FILES.items():
        save(name, text)
    monkeypatch.chdir(tmp_path)
    seen, hunt = [], checks.hunt

    def unreachable(problem, program, address, *_):
        raise stress.CheckError(f"no scheduler at {address}")

    monkeypatch.setattr(checks, "hunt", lambda job, *rest: seen.append(job) or hunt(job, *rest))
    monkeypatch.setattr("stress.search.cluster.connected", unreachable)
    return seen


@pytest.mark.parametrize(
    "kind", [pytest.param(k, marks=pytest.mark.needs("c")) if "C" in k else k for k in KINDS]
)
@pytest.mark.without("shrinking", "hints", "the line")
@pytest.mark.usefixtures("short_opening")
def test_each_option_is_used_or_refused(kind, jobs):
    solution, own, refused = KINDS[kind]

    def check(**options):
        solutions = solution if isinstance(solution, list) else [solution]
        return stress.compare(solutions, **{"cases": 3} | own | options)[0]

    def complaint(**options):
        try:
            return check(**options).message
        except stress.CheckError as error:
            return str(error)

    values = {name: {name: value} for name, value in ABSENT.items()}
    values |= {name: {name: value} for name, (value, _) in MARKS.items()}
    values |= {name: options for name, (options, _) in ALONE.items()}
    # A refusal must not depend on whether the file is there.
    values |= {name: {name: "gen.py"} for name in ("validator", "interactor")}
    values["large"] = {"large": 1}  # To turn off what is not there is no mistake.
    values["statement"] = {"statement": "page.md"}
    values["input"] = {"input": "one.txt"}
    for name in refused:
        with pytest.raises(BadOption, match=re.sub("_", "-", name)):
            check(**values[name])

    for name in ABSENT.keys() - refused:
        # Where several outputs are right, a reference needs a way to be compared.
        more = {"tolerance": 0.1} if (kind, name) == ("several answers", "reference") else {}
        assert "absent" in complaint(**{name: ABSENT[name]}, **more), name
    for name in ALONE.keys() - refused:
        options, has_its_mark = ALONE[name]
        assert has_its_mark(check(**options)), name
    taken = {name: MARKS[name] for name in MARKS.keys() - refused}
    jobs.clear()
    result = check(**{name: value for name, (value, _) in taken.items()})
    assert [
        name for name, (_, has_its_mark) in taken.items() if not has_its_mark(result, jobs[0])
    ] == []


def test_an_option_for_some_files_needs_only_one_that_fits(jobs, sullae, save):
    save("week/1697.py", "print(77)")
    save("week/1000.py", FILES["brute.py"])
    quick = "--collection=c", "--cases=1", "--large=1"
    assert sullae("week/1697.py", *quick).stderr.count("--large has no meaning") == 1
    assert sullae("week/1697.py", "week/1000.py", *quick).returncode == 1
    assert "--sanitize is for C" in sullae("week", "--sanitize", *quick).stderr
    # With --since, the files that it fits may be the unchanged ones.
    for words in "init -q", "-c user.name=a -c user.email=a@a commit -q --allow-empty -m start":
        subprocess.run(["git", *words.split()], check=True)
    assert sullae("week", "--sanitize", "--since=HEAD", *quick).returncode == 1


@pytest.mark.without("shrinking", "the line")
def test_a_file_that_such_an_option_does_not_fit_can_be_run_again(jobs, save):
    save("c/1001/checker.py", "exit(1)")
    save("c/1001/generator.py", FILES["gen.py"])
    save("1001.py", "exit(3)")
    results = stress.compare(["1000.py", "1001.py"], collection="c", tolerance=0.1, cases=2)
    assert ["--tolerance" in each.replay for each in results] == [True, False]
    results = stress.compare(["pair.py", "bfs"], 1697, language="python", case=(1, 1))
    assert ["--language" in each.replay for each in results] == [True, False]


def test_a_collection_in_the_environment_is_opened_only_where_it_is_needed(monkeypatch):
    monkeypatch.setenv("SULLAE_COLLECTION", "gone")
    assert stress.check("bfs", 1697, case=(1, 2))


def test_a_missing_input_raises_whether_or_not_the_name_chose_the_problem(save):
    with pytest.raises(stress.CheckError, match="no such file"):
        stress.check(save("1697.py", "print(0)"), input="absent.txt")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("pair.py --problem 1697 --case 5 9 --max 8", "--max 8 leaves out the pair 5 9"),
        ("pair.py --problem 1697 --exclude gen.py", "--exclude needs a folder"),
        ("player.py --interactor draws.py --mode exhaustive", "--mode exhaustive has no meaning"),
        ("player.py --interactor draws.py --checker gen.py --reference absent.py", "only a seed"),
        (
            "mine.py --reference brute.py --checker absent.py --checker gen.py",
            "--checker only once",
        ),
        ("pair.py --problem 1697 --problem 13549", "--problem only once"),
        ("mine.py --problem samples --checkpoint sweep", "for hide-and-seek problems only"),
        ("mine.py --problem checked --tolerance 0.1", "the problem's checker takes the place"),
    ],
)
def test_a_refusal_says_why(arguments, words, jobs, sullae):
    ended = sullae(*arguments.split())
    assert (ended.returncode, words in ended.stderr, ended.stdout) == (2, True, "")


def test_a_folders_programs_that_a_seeded_game_cannot_use_are_named(jobs, save):
    save("game/interactor.py", FILES["draws.py"])
    save("game/correct.py", FILES["brute_player.py"])
    result = stress.check("player.py", "game", cases=3)
    assert f"these were not used: {Path('game/correct.py')}" in " ".join(str(result).split())


@pytest.mark.parametrize(("stated", "seconds"), [("", 10), ("timeLimitMs: 2000", 2 * 3 + 2)])
def test_a_function_keeps_a_stated_limit_that_equals_the_default(stated, seconds, jobs, save):
    save("calls/metadata.yaml", stated)
    result = stress.check("function.py", "calls", generator="gen.py", cases=1)
    assert result.costs.time_limit == seconds
