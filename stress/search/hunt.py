"""A whole search: find a failure, shrink it, and prove it the smallest if that is affordable."""

import time
from collections.abc import Iterable, Iterator
from math import inf

from oracle.variant import Pair
from stress.options import DEFAULT_BUDGET, Options
from stress.search import plan
from stress.search.coverage import Coverage
from stress.search.families import Space
from stress.search.order import rank, sort_key
from stress.search.runner import Budget, Runner
from stress.search.shrink import shrink
from stress.verdict import Verdict

_ANY = frozenset(Verdict)
# Each costs a whole time limit, so after this many the pair is left as it is.
_TIMEOUTS_WHILE_SHRINKING = 2


def hunt(runner: Runner, rows: bool, options: Options, seed: int, remembered: list[Pair]) -> None:
    if options.case:
        runner.run(plan.singly([options.case]), _ANY, Budget())
        return
    space, tally = runner.space, runner.tally
    budget = Budget(options.seconds or inf, options.cases or inf)
    started, cases_before = time.monotonic(), tally.coverage.cases
    if options.keep_going or not tally.smallest:
        chosen = {
            "auto": lambda: plan.auto(space, seed, rows, remembered),
            "exhaustive": lambda: plan.box(space, rows),
            "random": lambda: plan.drawn(space, seed, rows),
        }[options.mode]()
        runner.run(chosen, frozenset() if options.keep_going else _ANY, budget)
    rate = (tally.coverage.cases - cases_before) / max(time.monotonic() - started, 1e-6)
    kinds = [frozenset([verdict]) for verdict in tally.smallest] if options.keep_going else [_ANY]
    for verdicts in kinds:
        if tally.least(verdicts):
            minimise(runner, rows, verdicts, budget, rate)


def minimise(
    runner: Runner, rows: bool, verdicts: frozenset[Verdict], budget: Budget, rate: float = 0
) -> None:
    """Leave in the tally the smallest failure of these verdicts that can be found."""
    space, coverage, timeouts = runner.space, runner.tally.coverage, 0

    def smallest() -> Pair:
        failure = runner.tally.least(verdicts)
        assert failure
        return failure.pair

    def improves(stretches: plan.Plan, allowance: Budget) -> bool:
        nonlocal timeouts
        before = runner.tally.smallest.get(Verdict.TIME_LIMIT)
        if timeouts >= _TIMEOUTS_WHILE_SHRINKING:
            return False
        halted = runner.run(stretches, verdicts | {Verdict.TIME_LIMIT}, allowance)
        timeouts += runner.tally.smallest.get(Verdict.TIME_LIMIT) is not before
        return halted

    def attempt(pairs: Iterable[Pair]) -> Pair:
        bound = sort_key(smallest())
        smaller = (pair for pair in pairs if space.allows(pair) and sort_key(pair) < bound)
        improves(plan.singly(smaller), Budget())
        return smallest()

    if proved(coverage, smallest()):
        return
    shrink(smallest(), space.low, attempt)
    seconds = DEFAULT_BUDGET if budget == Budget() else budget.seconds
    deadline, last_case = time.monotonic() + seconds, coverage.cases + budget.cases
    if _within_reach(space, smallest(), rows, Budget(seconds, budget.cases), rate):
        while improves(
            plan.before(space, smallest(), rows),
            Budget(deadline - time.monotonic(), last_case - coverage.cases),
        ):
            pass


def proved(coverage: Coverage, pair: Pair) -> bool:
    """Whether every earlier pair has run."""
    earlier: Iterator[plan.Stretch] = plan.before(Space(coverage.variant, max(pair)), pair, True)
    return not any(coverage.gaps(n, start, stop) for n, start, stop, _ in earlier)


def _within_reach(space: Space, pair: Pair, rows: bool, budget: Budget, rate: float) -> bool:
    """Whether a proof might fit. Small pairs run faster than the rate so far, so hope is wide."""
    earlier = rank(space.variant, pair)
    if budget.cases < inf:
        return earlier <= budget.cases
    if rows:
        return max(pair) - space.low <= 500 * budget.seconds
    return earlier <= max(10 * rate, 1000) * budget.seconds
