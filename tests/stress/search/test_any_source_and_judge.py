"""A source or a judge is one small class, and the search needs nothing else of it."""

from dataclasses import dataclass
from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from stress.checks.examine import examine
from stress.inputs.source import Source
from stress.judges.judge import Judge, applied_to_inputs
from stress.model.coverage import Digests
from stress.model.input import make_input
from stress.model.limits import Limits
from stress.model.ruling import Ruling
from stress.model.run import Request
from stress.model.settings.effort import Effort
from stress.model.verdict import Verdict
from stress.problems.problem import HistoryNames, Problem
from stress.problems.setups.setup import Setup
from stress.problems.target import Target
from stress.problems.texts import Texts
from stress.programs.solution import Function, Solution


@dataclass
class Counting(Source):
    step: int

    def opening(self, terms):
        return [iter(range(0, 3 * self.step, self.step))]

    def make(self, origins):
        return (make_input(f"{number}", number) for number in origins)

    def further(self, terms, tally):
        return [count(0, self.step)]


class Echo(Judge):
    def rule_on(self, program, inputs):
        for each, run in program.run_each(inputs, lambda each: Request(each.text)):
            verdict = Verdict.PASS if run.output == each.text else Verdict.WRONG_ANSWER
            yield Ruling(each, run, verdict, expected=each.text)


class Echoing(Setup):
    def build(self, effort, meanwhile):
        sources = [Counting(1), Counting(-1)]
        domain = Texts((), sources, effort.tuning.hash_seeds)
        parts = {"sources": sources, "judge": Echo(), "domain": domain}
        return Problem(name="echo", limits=self.limits, history_names=HistoryNames(""), **parts)


def check(function):
    solution = Solution(function=Function(function))
    setup = Echoing(name="echo", limits=Limits(2, 512))
    return examine(Target(solution=solution, setup=setup, effort=Effort(cases=1100)))


def test_endless_sources_take_turns():
    found = check(lambda text: text.replace("-77", "")).counterexample
    assert (found.input, found.expected) == ("-77", "-77")
    result = check(lambda text: text)
    assert (result.verdict, result.thin, result.cases) == ("pass", False, 1100)


@given(st.lists(st.none() | st.text(max_size=1)))
def test_a_step_that_takes_all_its_inputs_ahead_keeps_the_order(texts):
    items = [text if text is None else make_input(text, None) for text in texts]
    assert (
        list(applied_to_inputs(items, lambda inputs: iter([each.text for each in inputs]))) == texts
    )


@given(st.lists(st.text(max_size=1)), st.lists(st.text(max_size=1)))
def test_digests_behave_like_a_set(some, others):
    one, other = Digests(), Digests()
    for coverage, texts in (one, some), (other, others):
        for text in texts:
            coverage.add(make_input(text, None), has_failed=text < "a")
    one.add_all(other)
    texts = {*some, *others}
    assert (one.cases, one.failures) == (len(texts), sum(text < "a" for text in texts))
    assert [make_input(text, None) in one for text in (*texts, "no")] == [True] * len(texts) + [
        False
    ]


def test_a_source_that_cannot_shrink_says_so():
    found = check(lambda text: text.replace("-77", "")).counterexample
    assert found.minimal is None
    assert "cannot be shrunk" in found.about_input
