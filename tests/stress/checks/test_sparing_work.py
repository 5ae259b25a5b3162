"""What makes a check quick without changing what it finds."""

import sys
from collections import Counter
from functools import partial
from pathlib import Path
from unittest import mock

import pytest

from stress.inputs.generators.generator import Generator
from stress.inputs.generators.input_order import Generators
from stress.inputs.generators.steering import Steering
from stress.inputs.source import Terms, opening_inputs
from stress.judges import checker
from stress.model.limits import Limits
from stress.model.run import Request
from stress.model.settings.tuning import ProcessTuning, SourceTuning
from stress.programs.engines.session import Session
from stress.programs.tool import File, Role, Tool
from stress.search import other_processes

# A warm engine otherwise leaves a run of more than half a second to a fresh process.
PATIENT = {"warm_seconds": 60, "batch_seconds": 60}
LIMITS = Limits(10, 2048, 200, tuning=ProcessTuning(**PATIENT))


@pytest.fixture(autouse=True)
def _however_slow_the_machine(tune):
    tune("processes", **PATIENT)


def opening(save, code):
    generator = Generator.from_code(File(save("gen.py", f"import random\n{code}")), LIMITS).probed()
    try:
        source = Generators([generator], SourceTuning())
        return list(opening_inputs([source], Terms(counts_inputs=True)))
    finally:
        generator.tool.close()


def test_the_opening_goes_from_small_values_to_great_ones(save):
    values = [int(each.text) for each in opening(save, "print(random.randint(1, 10**9))")]
    assert (len(values) > 100, values[0], values[-1]) == (True, 1, 10**9)
    assert values == sorted(set(values))


def test_an_opening_of_long_inputs_is_short(save):
    assert 25 <= len(opening(save, "print(random.randint(1, 10**9), 'x' * 400_000)")) < 30


def test_a_second_file_runs_no_generator_and_no_reference_for_the_opening(
    largest, monkeypatch, tune
):
    # The clock decides how often an audit runs, and how many inputs go together.
    monkeypatch.setattr("stress.search.trust.audit_is_due", lambda *_: False)
    tune("processes", group_seconds=600)

    def runs(code):
        counts, run, run_each = Counter(), Session.run, Session.run_each

        def counted(session, item):
            counts[Path(session.program.source.name).name] += 1
            return item

        def count_one(session, request):
            return run(session, counted(session, request))

        def count_each(session, items, request):
            return run_each(session, items, lambda item: counted(session, request(item)))

        with mock.patch.multiple(Session, run=count_one, run_each=count_each):
            assert largest.check(code, cases=100, jobs=1).passed
        return counts

    assert runs(largest.right)["generator.py"] >= 150
    second = runs(largest.right + "  # Another.")
    assert second["generator.py"] == 0
    assert second["correct.py"] <= 1 < 30 < second["mine.py"]  # One run shows that it prints.


def test_a_changed_reference_is_asked_again(largest):
    assert largest.check(largest.right).passed
    largest.files["correct"].write_text(largest.read + "print(min(a))")
    assert not largest.check(largest.right).passed


def test_a_validator_stays_warm_however_much_it_refuses(save):
    tool = Tool.from_code(
        Role.VALIDATOR, File(save("v.py", "assert int(input()) % 9 == 0")), LIMITS
    )
    runs = [run for _, run in tool.run_each(range(40), lambda number: Request(str(number)))]
    tool.close()
    assert [not run.fault for run in runs] == [number % 9 == 0 for number in range(40)]
    assert ("AssertionError" in runs[1].errors, sum(run.fresh for run in runs)) == (True, 4)


CHECKERS = [
    pytest.param(
        "checker.cpp",
        """#include <fstream>
        #include <iostream>
        int main(int, char **words) {
            int a = 0, b = 0;
            std::ifstream(words[1]) >> a, std::ifstream(words[2]) >> b;
            std::cerr << "read " << b;
            return b <= a;
        }""",
        marks=[
            pytest.mark.needs("c++"),
            pytest.mark.skipif(sys.platform != "linux", reason="cold"),
        ],
        id="c++",
    ),
    pytest.param(
        "checker.py",
        "import sys\na, b = (int(open(path).read()) for path in sys.argv[1:3])\n"
        "print('read', b, file=sys.stderr)\nsys.exit(b <= a)",
        id="python",
    ),
]


@pytest.mark.parametrize(("name", "code"), CHECKERS)
def test_a_checker_stays_warm_and_reads_each_runs_own_files(save, name, code):
    tool = Tool.from_code(Role.CHECKER, File(save(name, code)), LIMITS)
    outputs = "7", "123456", "8", "5", "9"
    runs = [checker.asked(tool, "5", output, "6") for output in outputs]
    tool.close()
    assert [(run.errors.split()[-1], run.status) for run in runs] == [
        (output, int(output == "5")) for output in outputs
    ]
    assert [run.fresh for run in runs] == [True, False, False, True, False]


@pytest.mark.parametrize("is_right", [True, False])
def test_other_processes_find_what_one_does(largest, monkeypatch, tune, eventually, is_right):
    def spied(others, task, seconds):
        is_starting = isinstance(task.source, Generators) and not any(done)
        ask = partial(run, others, task, seconds)
        reply = eventually(ask) if is_starting else ask()
        done.append(reply)
        return reply

    code, done = largest.right if is_right else largest.wrong, []
    alone, run = largest.check(code, cases=400, jobs=1), other_processes.OtherProcesses.run
    monkeypatch.setattr("stress.programs.processes.system.cores", lambda: 2)
    tune("workers", helpers_busy_share=0, helpers_inputs=0, helpers_seconds_left=0)
    monkeypatch.setattr(other_processes.OtherProcesses, "run", spied)
    together = largest.check(code, cases=400, jobs=2)
    assert any(done)
    assert (together.verdict, together.cases) == (alone.verdict, alone.cases)
    assert is_right or together.counterexample.input == largest.least


@pytest.mark.parametrize(
    "reading",
    [
        "more = int(open({folder!r} + '/own/more.py').read()[-1])",
        "import sys\nsys.path.append({folder!r} + '/own')\nfrom more import more",
        "from beside import more",
    ],
)
def test_nothing_is_kept_of_a_reference_that_reads_a_file(largest, save, tmp_path, reading):
    save("beside.py", f"more = int(open({str(tmp_path / 'own/more.py')!r}).read()[-1])")
    code = reading.format(folder=str(tmp_path)) + "\n" + largest.read + "print(max(a) + more)"
    save("own/more.py", "more = 0")
    assert largest.check(largest.right, reference=code, cases=20).passed
    save("own/more.py", "more =  1")
    with mock.patch("stress.search.trust.audit_is_due", return_value=False):
        assert not largest.check(largest.right, reference=code, cases=20).passed


@pytest.mark.needs("javascript")
def test_a_generator_that_is_not_steered_makes_new_inputs_each_time(save):
    def made():
        generator = Generator.from_code(File(save("gen.js", "console.log(Math.random())")), LIMITS)
        [first] = generator.make_each([Steering(1)])
        generator.tool.close()
        return first.text

    assert made() != made()


def test_a_checker_whose_words_may_be_a_verdict_is_asked_afresh(save):
    code = "import sys\nprint('ok', file=sys.stderr, flush=True)\nprint('wrong sums: 0')"
    tool = Tool.from_code(Role.CHECKER, File(save("checker.py", code)), LIMITS)
    said = [checker.complaint(tool, "1", "2", "3") for _ in range(3)]
    tool.close()
    assert said == [None] * 3
