"""Say why a program is wrong, by how it behaves. A wrong hint is worse than none."""

import re
import threading
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations, islice, product

from oracle import bulk
from oracle.variant import Pair, Variant
from oracle.variant_files import built_in
from solvers.mistakes import CATALOGUE
from solvers.solver import Mistake, Solver
from stress.candidates.function_server import printed
from stress.candidates.interface import Candidate, Outcome
from stress.candidates.processes.watchdog import Cancelled, cancellation
from stress.candidates.session import borrow
from stress.result import Counterexample, Diagnosis
from stress.search import plan
from stress.search.families import Space
from stress.search.judge import judge
from stress.search.order import sort_key
from stress.target import is_for
from stress.verdict import Verdict

Program = Callable[[Pair], Outcome]

# A suspect is held to this many pairs on which it fails, their neighbours, and unrelated pairs.
_WITNESSES, _OTHER_PAIRS = 4, 12
_SMALL, _MEDIUM, _QUICK = 24, 1000, 3
_AROUND = (0, 1), (0, -1), (1, 0)
_SIBLING_PROBES = 24
# After this, a slow probe is stopped and there is no hint.
_SECONDS = 4
_LONGEST_PATH = 64
_NO_ANSWER = ("", "-1", "None", "undefined")
_CRASHES = {
    "index": r"IndexError|OutOfBounds|out of (bounds|range)",
    "recursion": r"RecursionError|StackOverflow|call stack",
}


def diagnose(candidate: Candidate, found: Counterexample) -> Diagnosis:
    # A limit looks the same whatever its cause, and each probe would cost one.
    if found.unsteady or found.verdict not in (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR):
        return Diagnosis()
    too_long = threading.Event()
    timer = threading.Timer(_SECONDS, too_long.set)
    previous = cancellation.set(too_long)
    timer.start()
    try:
        with borrow(candidate) as session:
            return _diagnosis(candidate.variant, cache(lambda pair: session.probe(*pair)), found)
    except Cancelled:
        return Diagnosis()
    finally:
        timer.cancel()
        cancellation.reset(previous)


def _diagnosis(variant: Variant, program: Program, found: Counterexample) -> Diagnosis:
    if not behaviour(variant, program, found.pair):
        return Diagnosis()
    if sibling := _sibling(variant, program, found.pair):
        return Diagnosis(solves=sibling)
    return Diagnosis(_like(variant, program, found), None, _first_wrong(variant, program, found))


def imitate(solver: Solver, pair: Pair) -> Outcome:
    try:
        return Outcome(printed(solver.solve(*pair)))
    except Exception as error:
        return Outcome(errors=repr(error), fault=Verdict.RUNTIME_ERROR)


def behaviour(variant: Variant, program: Program, pair: Pair) -> object:
    """None for a pass; otherwise the wrong output, or the kind of crash."""
    outcome = program(pair)
    failure = judge(variant, pair, outcome, by_reference=True)
    if outcome.fault:
        kinds = (kind for kind, words in _CRASHES.items() if re.search(words, outcome.errors))
        return next(kinds, object())
    # A search that never meets K prints nothing, or whatever stood for "not found".
    return failure and (
        "no answer" if outcome.output.strip() in _NO_ANSWER else outcome.output.split()
    )


def _like(variant: Variant, program: Program, found: Counterexample) -> Solver | None:
    theirs = partial(behaviour, variant, program)
    suspects = {}
    for solver in CATALOGUE:
        mistake = solver.mistake
        assert mistake
        if mistake.verdict == found.verdict and is_for(solver, variant):
            ours = cache(partial(behaviour, variant, partial(imitate, solver)))
            if ours(found.pair) == theirs(found.pair):
                suspects[solver] = ours
    quick = (pair for pair in islice(_drawn(variant, _MEDIUM), 10_000) if _is_quick(variant, pair))
    probes = {found.pair, *islice(quick, _OTHER_PAIRS)} if suspects else set()
    for solver, ours in suspects.items():
        assert solver.mistake
        probes |= _telling(variant, ours, solver.mistake, found.pair)
    for one, other in combinations(suspects.values(), 2):
        probes.update(islice((p for p in _quick_pairs(variant) if one(p) != other(p)), 1))
    ordered = sorted(probes, key=sort_key)
    alike = {
        solver.mistake: solver
        for solver, ours in reversed(suspects.items())
        if all(ours(pair) == theirs(pair) for pair in ordered)
    }
    return alike.popitem()[1] if len(alike) == 1 else None


def _telling(
    variant: Variant, fails: Callable[[Pair], object], mistake: Mistake, found: Pair
) -> set[Pair]:
    """Pairs on which a mistake shows, and some beside them on which it does not."""
    if mistake.proved:
        failing = list(islice(filter(fails, _quick_pairs(variant)), _WITNESSES))
    else:
        ends, near, _ = Space(variant, variant.high).landmarks
        failing = list(product([ends[0], near[0]], ends + near[:1]))
    beside = [(n + dn, k + dk) for n, k in (found, *failing[-1:]) for dn, dk in _AROUND]
    return {pair for pair in (mistake.pair, *failing, *beside) if variant.allows(*pair)}


def _is_quick(variant: Variant, pair: Pair) -> bool:
    """A search soon reaches a small answer."""
    return variant.allows(*pair) and 0 <= bulk.answer(variant, *pair)[0] <= _QUICK


def _quick_pairs(variant: Variant) -> Iterator[Pair]:
    pairs = sorted(product(range(_SMALL), range(_SMALL)), key=sort_key)
    return (pair for pair in pairs if _is_quick(variant, pair))


def _drawn(variant: Variant, high: int) -> Iterator[Pair]:
    return plan.drawn(Space(variant, min(high, variant.high)), seed=0)


def _sibling(variant: Variant, program: Program, found: Pair) -> str | None:
    for other in built_in().values():
        if other.rules == variant.rules or other.doubling_cost is None or not other.allows(*found):
            continue
        probes = found, *other.samples, *islice(_drawn(variant, other.high), _SIBLING_PROBES)
        shared = (pair for pair in probes if variant.allows(*pair))
        if not any(judge(other, pair, program(pair), by_reference=True) for pair in shared):
            return other.name
    return None


def _first_wrong(
    variant: Variant, program: Program, found: Counterexample
) -> tuple[int, str, str] | None:
    if found.verdict is not Verdict.WRONG_ANSWER or variant.asks == "chase":
        return None
    if len(found.path) > _LONGEST_PATH or found.actual.split()[:1] == found.expected.split()[:1]:
        return None
    for position in found.path:
        if variant.allows(found.n, position):
            outcome = program((found.n, position))
            given = "".join(outcome.output.split()[:1])
            right = str(bulk.answer(variant, found.n, position)[0])
            if outcome.fault or not re.fullmatch(r"-?\d{1,18}", given):
                return None
            if given != right:
                return position, right, given
    return None
