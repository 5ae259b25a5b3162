"""Files that commit 32b8891 wrote still open: history 3, its kept inputs and its checkpoint.

In each problem the answer is the input, and the solution of that time failed from 777777 up.
"""

import hashlib
import pickletools
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest

import stress
from stress.programs.engines import function_calls
from stress.programs.solution import Function

RELEASED = Path(__file__).with_name("released") / "32b8891"
pytestmark = [pytest.mark.without("hints"), pytest.mark.usefixtures("short_opening")]

RIGHT = "n = int(input())\nprint(n)"  # It must differ from the reference, or nothing is judged.
GENERATOR = {"generator": "generator.py"}
REFERENCE = {"reference": "correct.py"}
CONSTRAINTS = {"constraints": "N; 1 <= N <= 10^9"}
QUICKLY = {"cases": 2, "large": 0}
# The name of a problem with no reference holds the repr of a path, which differs on Windows.
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="the name was made on POSIX")

# The name that 32b8891 gave to each problem.
NAMES = {
    "generator": "41f38c7ebfa0c16fbc47d535c3b2bf6e",
    "two-generators": "cec9a0c75911d7987e05f5fab1b067c7",
    "arguments": "d7d1958e5fdc217ca653e7971f2f7181",
    "one-input": "1fa0d98b76b44a0f045e04a0a1370d3c",
    "kept-input": "39f8137ac5f968ba462c67e27824e071",
    "constraints": "c41f0261a20a83424c12c29f03807e67",
    "generator-and-constraints": "9223f94eb8a840bf77d81a6629f909e0",
    "checker": "a35fee3b8c1d41cc8d890c5ceb40334a",
    "no-judge": "123e2821d688913c0871faedef1f825a",
    "interactor": "a34758ac2424d17913a19e67c3cea037",
    "seeded-interactor": "ba89ae03c4c6bd0443e4aa6f755406aa",
    "folder": "2b3cd04dbf310b47da39427257694ae7",
    "collection": "bb5691510c42e40975f0312d3e692ba6",
    "samples": "0886da6b5d015815ade55fe114c13226",
    "samples-and-reference": "41f38c7ebfa0c16fbc47d535c3b2bf6e",
    "hide-and-seek": "13549",
    "comparison": "057b8975f52f4745106937364441c8bd",
}


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@pytest.fixture
def install(save, tmp_path, monkeypatch):
    """Work in a copy of the user's folder. The function puts one history in an empty cache."""
    shutil.copytree(RELEASED / "files", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SULLAE_CACHE", str(tmp_path / "cache"))

    def install(kind, file, name=None):
        key = digest(str(Path(file).absolute()), name or NAMES[kind])
        save(f"cache/history/{key}.json", (RELEASED / f"histories/{kind}.json").read_bytes())

    return install


@pytest.mark.parametrize(
    ("kind", "file", "options"),
    [
        ("generator", "mine.py", GENERATOR | REFERENCE),
        ("two-generators", "mine.py", {"generator": ["generator.py", "padded.py"]} | REFERENCE),
        ("arguments", "mine.py", {"generator": "with_arguments.py 1000000000"} | REFERENCE),
        ("one-input", "mine.py", GENERATOR | REFERENCE | {"input": "sampled/test/1.in"}),
        ("constraints", "mine.py", CONSTRAINTS | REFERENCE),
        ("generator-and-constraints", "mine.py", GENERATOR | CONSTRAINTS | REFERENCE),
        ("no-judge", "mine.py", GENERATOR),
        pytest.param("checker", "mine.py", GENERATOR | {"checker": "checker.py"}, marks=on_posix),
        pytest.param(
            "interactor", "mine.py", GENERATOR | {"interactor": "interactor.py"}, marks=on_posix
        ),
        ("folder", "mine.py", {"problem": "folder"}),
        ("collection", "1234.py", {"collection": "collection"}),
        ("samples", "sampled/mine.py", {}),
        ("samples-and-reference", "sampled/mine.py", GENERATOR | REFERENCE),
    ],
)
def test_a_history_is_found_again(kind, file, options, install, save):
    save(file, RIGHT)
    install(kind, file)
    assert stress.check(file, **options, **QUICKLY).ran.now_passes.text == "777777\n"


@on_posix
def test_the_history_of_a_game_that_began_with_a_seed(install, save):
    save("mine.py", "n = int(input())\nprint(n + (n == 777777))")
    install("seeded-interactor", "mine.py")
    result = stress.check("mine.py", interactor="dealer.py", **QUICKLY)
    assert result.counterexample.input.startswith("seed 1 draws 777776\n")


def test_the_history_of_a_folder_with_a_checker_and_no_reference(install, save):
    """This name holds the folder's parents, so it is worked out here as 32b8891 did it."""
    folder = Path("with_a_checker")
    headers = [parent / "third_party/testlib" for parent in folder.resolve().parents]
    checker = (
        f"File(path={folder / 'checker.py'!r}, language=None, headers={headers!r}, "
        "wiring=None, arguments=None, entry=None)"
    )
    name = digest(folder.name, [(folder / "generator.py").read_text()], checker, "None")
    save("mine.py", RIGHT)
    install("folder-with-a-checker", "mine.py", name)
    assert stress.check("mine.py", folder, **QUICKLY).ran.now_passes.text == "777777\n"


def test_the_history_of_hide_and_seek(install, save, programs):
    save("13549.py", programs["right.py"])
    install("hide-and-seek", "13549.py")
    assert stress.check("13549.py", max=20, cases=2).ran.now_passes.pair == (0, 2)


def test_the_history_of_a_comparison(install, save):
    save("a.py", RIGHT)
    save("b.py", "n = int(input())\nprint(n + (n == 777777))")
    install("comparison", "a.py")
    results = stress.compare(["a.py", "b.py"], **GENERATOR, **QUICKLY)
    assert [each.verdict for each in results] == ["disagrees", "disagrees"]


def test_a_long_input_is_read_from_its_own_file(install, save, tmp_path):
    save("mine.py", RIGHT)
    install("kept-input", "mine.py")
    shutil.copytree(RELEASED / "inputs", tmp_path / "cache/inputs")
    result = stress.check("mine.py", generator="padded.py", **REFERENCE, **QUICKLY)
    assert result.ran.now_passes.text == " " * 201 + "777777\n"


def test_a_sweep_goes_on_from_its_checkpoint(save, tmp_path):
    walk = "n, k = map(int, input().split())\nassert (n, k) != (3, 2)\nprint(abs(n - k))\n"
    file = save("walk.py", walk)
    sweep = {"variant": 1697, "mode": "exhaustive", "max": 12, "keep_going": True}
    checkpoint = shutil.copy(RELEASED / "sweep.checkpoint", tmp_path)
    assert stress.check(file, cases=1, checkpoint=checkpoint, **sweep).cases == 61
    resumed = stress.check(file, checkpoint=checkpoint, **sweep)
    whole = stress.check(file, **sweep)
    assert (resumed.cases, resumed.failures) == (whole.cases, whole.failures)
    assert resumed.counterexamples == whole.counterexamples


def test_a_cached_function_is_pickled_under_the_released_names():
    """Its identity in a checkpoint or a history is the digest of the pickle."""
    pickled, _ = function_calls.pickled(Function(cache(lambda n, k: abs(n - k))))
    texts = [value for _, value, _ in pickletools.genops(pickled) if isinstance(value, str)]
    assert texts[:2] == ["stress.programs.function_server", "cached"]
