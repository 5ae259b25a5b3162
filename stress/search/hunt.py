"""A whole search: find a failure, shrink it, and run the smaller pairs to prove it the smallest."""

from collections.abc import Iterable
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
# Each of these takes seconds to reach, so after so many more of them the pair is left as it is.
_SLOW_VERDICTS, _SLOW_FAILURES = frozenset([Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT]), 2
# Enough to find a boundary with fresh processes.
_SHRINK_SECONDS = 12


def hunt(
    runner: Runner,
    cost: Cost,
    options: Options,
    seed: int,
    remembered: list[Pair],
    default_budget: float = DEFAULT_BUDGET,
) -> None:
    space, tally, rows = runner.space, runner.tally, cost is not Cost.PER_PAIR
    unbounded = options.budget is None and options.cases is None
    budget = Budget(options.budget or inf, options.cases or inf)
    if unbounded and options.mode != "exhaustive":
        budget = Budget(default_budget)
    left = budget.countdown(tally.coverage)
    halts = frozenset() if options.keep_going else _ANY

    def go(batches: plan.Plan, halts: frozenset[Verdict], budget: Budget) -> None:
        if halts.isdisjoint(tally.smallest) and (budget or not tally.coverage.cases):
            runner.run(batches, halts, budget)

    runner.phase = "opening"
    for batches in plan.first(space, options, seed, cost, remembered):
        # After a failure the verdict is settled, so the budget may end the opening.
        go(batches, _ANY, Budget() if unbounded else left())
    runner.phase = "searching"
    for batches in plan.then(space, options, seed, cost):
        go(batches, halts, left())
    if options.cases:
        another = Budget(options.budget or _SHRINK_SECONDS, options.cases)
    else:
        another = Budget(options.budget or DEFAULT_BUDGET)
    if not options.keep_going:
        if tally.smallest:
            _minimise(runner, rows, _ANY, another)
        return
    done: set[Verdict] = set()
    while verdict := min(tally.smallest.keys() - done, default=None):
        _minimise(runner, rows, frozenset([verdict]), another)
        done.add(verdict)


def _minimise(runner: Runner, rows: bool, verdicts: frozenset[Verdict], budget: Budget) -> None:
    """Leave in the tally the smallest failure of these verdicts that can be found."""
    space, tally, slow_failures = runner.space, runner.tally, 0

    def smallest() -> Pair:
        failure = tally.least(verdicts)
        assert failure
        return failure.pair

    def fails(batches: plan.Plan, allowance: Budget) -> bool:
        nonlocal slow_failures
        if slow_failures >= _SLOW_FAILURES or not allowance:
            return False
        halted_by = runner.run(batches, verdicts | _SLOW_VERDICTS, allowance)
        if halted_by & _SLOW_VERDICTS:
            slow_failures += 1
        return bool(halted_by)

    def attempt(pairs: Iterable[Pair]) -> Pair:
        bound = sort_key(smallest())
        fails(plan.singly(p for p in pairs if space.allows(p) and sort_key(p) < bound), left())
        return smallest()

    if proved(tally.coverage, smallest()):
        return
    runner.phase = "shrinking"
    left = Budget(_SHRINK_SECONDS).countdown(tally.coverage)
    shrink(smallest(), space.low, attempt)
    runner.phase = "trying smaller pairs"
    left = budget.countdown(tally.coverage)
    # Even where the walk cannot end in a proof, it meets failures that no shrinking leads to.
    while fails(plan.before(space, smallest(), rows), left()):
        pass


def proved(coverage: Coverage, pair: Pair) -> bool:
    """Whether every earlier pair has run."""
    earlier = plan.before(Space(coverage.variant, max(pair)), pair, rows=True)
    return not any(coverage.gaps(n, *span) for n, spans, _ in earlier for span in spans)
