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
# The corners and the smallest pairs find most bugs, so a slow program is given time for them.
_AT_LEAST = Budget(seconds=3 * DEFAULT_BUDGET, cases=60)
# Each costs a whole time limit, so after this many the pair is left as it is.
_TIMEOUTS_WHILE_SHRINKING = 2
# Enough to find a boundary with fresh processes. A run bounded by --cases has no clock.
_SHRINK_SECONDS = 12


def hunt(runner: Runner, cost: Cost, options: Options, seed: int, remembered: list[Pair]) -> None:
    space, tally, rows = runner.space, runner.tally, cost is not Cost.PER_PAIR
    budget = Budget(options.seconds or inf, options.cases or inf)
    left = budget.countdown(tally.coverage)
    halts = frozenset() if options.keep_going else _ANY
    if options.mode == "auto" and options.budget is options.cases is None and not rows:
        runner.run(plan.auto(space, seed, cost, remembered), halts, _AT_LEAST)
    chosen = {
        "auto": [plan.auto(space, seed, cost, remembered)],
        "random": [plan.drawn(space, seed, rows)],
        "exhaustive": [],
    }[options.mode]
    # If a plan ends early, the box spends what is left on the Ks that its rows left open.
    for stretches in *chosen, plan.box(space, rows):
        if (options.keep_going or not tally.smallest) and (left() or not tally.coverage.cases):
            runner.run(stretches, halts, left())
    another = Budget(DEFAULT_BUDGET) if options.seconds is options.cases is None else budget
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
    space, tally, timeouts = runner.space, runner.tally, 0

    def smallest() -> Pair:
        failure = tally.least(verdicts)
        assert failure
        return failure.pair

    def fails(stretches: plan.Plan, allowance: Budget) -> bool:
        nonlocal timeouts
        if timeouts >= _TIMEOUTS_WHILE_SHRINKING or not allowance:
            return False
        halted_by = runner.run(stretches, verdicts | {Verdict.TIME_LIMIT}, allowance)
        if Verdict.TIME_LIMIT in halted_by:
            timeouts += 1
        return bool(halted_by)

    def attempt(pairs: Iterable[Pair]) -> Pair:
        bound = sort_key(smallest())
        fails(plan.singly(p for p in pairs if space.allows(p) and sort_key(p) < bound), left())
        return smallest()

    if proved(tally.coverage, smallest()):
        return
    left = Budget(_SHRINK_SECONDS if budget.cases == inf else inf).countdown(tally.coverage)
    shrink(smallest(), space.low, attempt)
    left = budget.countdown(tally.coverage)
    # Even where the walk cannot end in a proof, it meets failures that no shrinking leads to.
    while fails(plan.before(space, smallest(), rows), left()):
        pass


def proved(coverage: Coverage, pair: Pair) -> bool:
    """Whether every earlier pair has run."""
    earlier = plan.before(Space(coverage.variant, max(pair)), pair, rows=True)
    return not any(coverage.gaps(n, start, stop) for n, start, stop, _ in earlier)
