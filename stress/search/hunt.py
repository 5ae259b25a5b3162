"""A whole search: find a failure, shrink it, and prove it the smallest if that is affordable."""

import time
from collections.abc import Iterable, Iterator
from math import inf

from oracle.variant import Pair
from stress.candidates.interface import Cost
from stress.options import DEFAULT_BUDGET, Options
from stress.search import plan
from stress.search.coverage import Coverage
from stress.search.families import Space
from stress.search.order import sort_key
from stress.search.runner import Budget, Runner
from stress.search.shrink import shrink
from stress.verdict import Verdict

_ANY = frozenset(Verdict)
# Each costs a whole time limit, so after this many the pair is left as it is.
_TIMEOUTS_WHILE_SHRINKING = 2
# Enough to find a boundary with fresh processes. A run bounded by --cases has no clock.
_SHRINK_SECONDS = 12


def hunt(runner: Runner, cost: Cost, options: Options, seed: int, remembered: list[Pair]) -> None:
    if options.case:
        runner.run(plan.singly([options.case]), _ANY, Budget())
        return
    space, tally, rows = runner.space, runner.tally, cost is not Cost.PER_PAIR
    budget = Budget(options.seconds or inf, options.cases or inf)
    if options.keep_going or not tally.smallest:
        chosen = {
            "auto": lambda: plan.auto(space, seed, cost, remembered),
            "exhaustive": lambda: plan.box(space, rows),
            "random": lambda: plan.drawn(space, seed, rows),
        }[options.mode]()
        runner.run(chosen, frozenset() if options.keep_going else _ANY, budget)
    kinds = [frozenset([verdict]) for verdict in tally.smallest] if options.keep_going else [_ANY]
    for verdicts in kinds:
        if tally.least(verdicts):
            minimise(runner, rows, verdicts, budget)


def minimise(runner: Runner, rows: bool, verdicts: frozenset[Verdict], budget: Budget) -> None:
    """Leave in the tally the smallest failure of these verdicts that can be found."""
    space, coverage, timeouts = runner.space, runner.tally.coverage, 0
    shrunk_by = time.monotonic() + (_SHRINK_SECONDS if budget.cases == inf else inf)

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
        if time.monotonic() < shrunk_by:
            improves(plan.singly(smaller), Budget(shrunk_by - time.monotonic()))
        return smallest()

    if proved(coverage, smallest()):
        return
    shrink(smallest(), space.low, attempt)
    seconds = DEFAULT_BUDGET if budget == Budget() else budget.seconds
    deadline, last_case = time.monotonic() + seconds, coverage.cases + budget.cases
    # Even where the walk cannot end in a proof, it meets failures that no shrinking leads to.
    while improves(
        plan.before(space, smallest(), rows),
        Budget(deadline - time.monotonic(), last_case - coverage.cases),
    ):
        pass


def proved(coverage: Coverage, pair: Pair) -> bool:
    """Whether every earlier pair has run."""
    earlier: Iterator[plan.Stretch] = plan.before(Space(coverage.variant, max(pair)), pair, True)
    return not any(coverage.gaps(n, start, stop) for n, start, stop, _ in earlier)
