"""Hide-and-seek as a Problem. A case is (N, K)."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from importlib import import_module
from math import isqrt

import msgspec

from oracle import checker
from oracle.questions import question
from oracle.variant import Pair, Route, Variant
from stress.model.case import Case, Input, Plan, singly
from stress.model.counterexample import Counterexample
from stress.model.figures import Picture
from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.options import Options
from stress.model.problem import Attempt, Runs
from stress.model.result import Covered, Explanation
from stress.model.run import Request, Run
from stress.model.tally import Tally
from stress.model.thin import Thin
from stress.problems.hide_and_seek import covered, grid, opening, plan, variants, words
from stress.problems.hide_and_seek.diagnosis import diagnose
from stress.problems.hide_and_seek.grading import grade
from stress.problems.hide_and_seek.rows.answers import RowEngine, run_row
from stress.problems.hide_and_seek.shrink import shrink
from stress.problems.hide_and_seek.space import Space, as_input, pair_of, rank, sort_key
from stress.programs.engine import BatchCost
from stress.programs.session import Session
from stress.storage.cache import digest


@dataclass(frozen=True)
class HideAndSeek:
    space: Space
    options: Options
    seed: int
    cost: BatchCost = BatchCost.A_RUN_EACH  # With the program's fast engine.

    noun = "pair"
    keeps_the_verdict = False

    @property
    def name(self) -> str:
        return self.space.variant.name

    @property
    def history_name(self) -> str:
        return self.name

    @property
    def limits(self) -> Limits:
        return variants.limits(self.space.variant)

    @property
    def total(self) -> int:
        return self.space.variant.pairs_up_to(self.space.high)

    @property
    def only(self) -> Input | None:
        return as_input(*self.options.case) if self.options.case else None

    @property
    def identity(self) -> dict[str, str]:
        rules = digest(msgspec.json.encode(self.space.variant.rules))
        return {Message("another variant"): rules, Message("another range"): str(self.space.high)}

    def input(self, case: Case) -> Input | None:
        match case:
            case n, k if self.space.allows((n, k)):
                return as_input(n, k)
        return None

    def opening(self, fast: bool, remembered: list[Case]) -> Iterable[Plan]:
        pairs = [pair_of(given) for given in map(self.input, remembered) if given]
        return plan.first(self.space, self.options, self.seed, self._cost(fast), pairs)

    def after_the_opening(self, fast: bool, tally: Tally) -> Iterable[Plan]:
        return plan.then(self.space, self.options, self.seed, self._cost(fast))

    def edge_cases(self) -> Iterable[Input]:
        return (as_input(*pair) for pair in opening.edges(self.space))

    def examples(self) -> Iterable[Input]:
        return (as_input(*pair) for pair in opening.pairs(self.space))

    def run(self, program: Session, plan: Plan, tally: Tally) -> Runs:
        engine = program.fast_engine()
        if not isinstance(engine, RowEngine):
            inputs = (as_input(*case) for batch in plan for case in batch.cases())
            yield from program.run_each(inputs, lambda given: Request(given.text))
            return
        for batch in plan:
            first, stop = batch.spans[0]
            if len(batch.spans) > 1 or stop - first > 1:
                yield from run_row(self.space.variant, program, engine, batch, tally)
            else:
                given = as_input(batch.prefix[0], first)
                yield given, program.run(Request(given.text))

    def grade(self, given: Input, outcome: Run) -> Counterexample | None:
        failure = grade(self.space.variant, given, outcome)
        if failure:
            _import_networkx_meanwhile()
        return failure

    def review(self, program: Session, failure: Counterexample) -> Counterexample:
        """networkx checks the oracle in `present`."""
        return failure

    def shrink(self, failure: Counterexample, attempt: Attempt, tally: Tally) -> None:
        smallest = pair_of(failure.given)

        def attempt_pairs(pairs: Iterator[Pair]) -> Pair:
            nonlocal smallest
            bound = sort_key(smallest)
            smaller = (pair for pair in pairs if self.space.allows(pair) and sort_key(pair) < bound)
            smallest = pair_of(attempt(singly(smaller)).given)
            return smallest

        shrink(smallest, self.space.low, attempt_pairs)

    def smaller(self, failure: Counterexample, fast: bool) -> Plan:
        rows = self._cost(fast) is not BatchCost.A_RUN_EACH
        return plan.before(self.space, pair_of(failure.given), rows)

    def present(self, failure: Counterexample, tally: Tally, shrunk: bool) -> Counterexample:
        variant, pair = self.space.variant, pair_of(failure.given)
        route, expected = _truth(variant, pair)
        replay = "--case", *map(str, pair)
        failure = replace(failure, expected=expected, replay=replay)
        if all(map(tally.coverage.holds, plan.before(self.space, pair, rows=True))):
            about = words.smallest(rank(variant, pair), tally.has_smaller_failure(failure))
            failure = replace(failure, minimal="proved", about_input=about)
        elif shrunk:
            failure = replace(failure, minimal="local", about_input=words.SHRUNK)
        if route and route.moves:
            path = words.path(route)
            picture = Picture(
                Message("A fastest path"), path, partial(_drawn, "number_line", route)
            )
            shown = "" if question(variant).prints_a_path else path
            failure = replace(failure, about_expected=shown, pictures=(picture,))
            if ways := question(variant).few_ways(*pair):
                failure = replace(failure, about_expected="", ways=tuple(map(words.path, ways)))
        return failure

    def explain(self, program: Session, failure: Counterexample) -> Explanation:
        route, _ = _truth(self.space.variant, pair_of(failure.given))
        return diagnose(self.space.variant, program, failure, route.path if route else ())

    def covered(self, tally: Tally) -> Covered:
        cases, box = tally.coverage.cases, covered.passing_box(self.space.variant, tally)
        said = covered.in_words(self.space, tally.coverage, box)
        opened = plan.opening_pairs(self.space, self.options, self.seed)
        has_opened = self.only or all(pair in tally.coverage for pair in opened)
        draw = partial(_drawn, "plane", self.space.variant, tally.coverage, list(tally.failing))
        return Covered(
            cases=cases,
            noun=self.noun,
            words=said,
            failures=tally.failing.total(),
            thin=None if has_opened else Thin.STOPPED_EARLY,
            exhaustive_max=box,
            left=self.total - cases if self.options.mode == "exhaustive" and not self.only else 0,
            pictures=(
                Picture(
                    Message("What was checked"),
                    Message("Map of the N, K plane: {covered}", covered=said),
                    draw,
                    grid.LEGEND,
                ),
            ),
        )

    def smaller_sweep(self, cases: int, fast: bool) -> str:
        by_rows = self._cost(fast) is not BatchCost.A_RUN_EACH
        side = cases // (self.space.high + 1) if by_rows else isqrt(cases)
        return f"--max {self.space.low + side}"

    def close(self) -> None:
        pass

    def _cost(self, fast: bool) -> BatchCost:
        return self.cost if fast else BatchCost.A_RUN_EACH


@cache
def _import_networkx_meanwhile() -> None:
    """It takes a fifth of a second. Only a failure pays, and while other pairs run."""
    threading.Thread(target=import_module, args=["oracle.authority"]).start()


@lru_cache(maxsize=1)
def _truth(variant: Variant, pair: Pair) -> tuple[Route | None, str]:
    route, output = question(variant).truth(*pair)
    if checker.why_wrong(variant, *pair, output) is not None:
        raise AssertionError(f"networkx and the bulk oracle differ on {pair} of {variant.name}")
    return route, output


def _drawn(picture: str, *arguments: object) -> bytes:
    from stress.problems.hide_and_seek import pictures  # matplotlib takes a second to import.

    return bytes(getattr(pictures, picture)(*arguments))
