"""Give hints on why a program is wrong, by comparing its outputs with those of known mistakes.

A wrong hint is worse than none, so a hint is given only if every pair that was tried fits it.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations, islice, product

from oracle.questions import question
from oracle.variant import Pair, Variant
from oracle.variant_files import built_in
from solvers.mistakes import CATALOGUE, elsewhere
from solvers.solver import Mistake, Solver
from stress.hide_and_seek import plan, trace
from stress.hide_and_seek.bundled import is_for
from stress.hide_and_seek.callers import printed
from stress.hide_and_seek.grading import grade
from stress.hide_and_seek.space import Space, as_input, pair_of, sort_key
from stress.model.message import Message
from stress.model.results.counterexample import Counterexample
from stress.model.results.explanation import Explanation
from stress.model.run import Cause, Fault, Request, Run
from stress.model.verdict import Verdict
from stress.programs.engines.session import Session

Probe = Callable[[Pair], Run]

# A program must match a known mistake on this many failing pairs, and this many random ones.
_FAILING_PAIRS, _OTHER_PAIRS = 4, 12
_SMALL, _MEDIUM, _QUICK = 24, 1000, 3
_AROUND = (0, 1), (0, -1), (1, 0)
_VARIANT_PROBES = 24
# There is no hint once the probes have used this much CPU time. Waiting for a core does not count.
_SECONDS = 4
_LONGEST_PATH = 64
_NO_ANSWER = ("", "-1", "None", "undefined")
_CRASHES = {
    "index": r"IndexError|OutOfBounds|out of (bounds|range)",
    "recursion": r"RecursionError|StackOverflow|call stack",
}


class _TooSlow(Exception):
    """The probes have used up their time."""


def diagnose(
    variant: Variant, program: Session, failure: Counterexample, path: tuple[int, ...]
) -> Explanation:
    """The hints for a failure. `path` is a fastest path from its N to its K."""
    seconds_left: float = _SECONDS

    def timed(run: Callable[[Request], Run], pair: Pair) -> Run:
        nonlocal seconds_left
        program.ceiling = seconds_left
        outcome = run(Request(as_input(*pair).text))
        seconds_left -= outcome.seconds or 0
        if seconds_left <= 0 or outcome.verdict is Verdict.TIME_LIMIT:
            raise _TooSlow
        return outcome

    @cache
    def probe(pair: Pair) -> Run:
        """Run a pair. A crash is repeated in a fresh process, to get its error message."""
        outcome = timed(program.run, pair)
        return timed(program.run_fresh, pair) if outcome.fault and not outcome.fresh else outcome

    try:
        return _diagnosis(variant, probe, failure, path)
    except _TooSlow:
        return Explanation()


def _diagnosis(
    variant: Variant, program: Probe, failure: Counterexample, path: tuple[int, ...]
) -> Explanation:
    pair = pair_of(failure.given)
    if not behaviour(variant, program, pair):
        return Explanation()
    if solved := _solved_variant(variant, program, pair):
        hint = Message(
            "This solves {variant}: on the pairs tried, it is right for that one.", variant=solved
        )
        return Explanation(hints=(hint,), solves=solved)
    like = _matching_solver(variant, program, pair, failure.verdict)
    where = tuple(filter(None, [_first_wrong(variant, program, failure, path)]))
    if not like or not (mistake := like.mistake):
        return Explanation(hints=where)
    cause = (pair == mistake.pair and mistake.cause_on_pair) or mistake.cause
    hint = Message(
        'Behaves like "{mistake}". {cause} {cure}',
        mistake=Message(mistake.label),
        cause=Message(cause),
        cure=Message(mistake.cure),
    )
    steps = partial(trace.steps, like, pair)
    return Explanation(hints=(hint, *where), behaves_like=like.name, steps=steps)


def imitate(solver: Solver, pair: Pair) -> Run:
    """Run a bundled solver in this process, and give the result as a program's Run."""
    try:
        return Run(printed(solver.solve(*pair)))
    except Exception as error:
        return Run(errors=repr(error), fault=Fault(Cause.CRASH))


def behaviour(variant: Variant, program: Probe, pair: Pair) -> object:
    """What a program does on a pair, as a value to compare with another program's.

    It is None for a pass, and otherwise the wrong output or the kind of crash.
    """
    outcome = program(pair)
    failure = grade(variant, as_input(*pair), outcome)
    if outcome.fault:
        kinds = (kind for kind, words in _CRASHES.items() if re.search(words, outcome.errors))
        return next(kinds, object())
    if not failure.failed:
        return None
    words, asked = outcome.output.split(), question(variant)
    # A search that never meets K prints nothing, or whatever stood for "not found".
    if "".join(words[:1]) in _NO_ANSWER:
        return "no answer"
    # If the time is wrong, compare only the time: one mistake can give many different paths.
    return words[:1] if asked.prints_a_path and words[0] != str(asked.answer(*pair)[0]) else words


def _matching_solver(
    variant: Variant, program: Probe, found: Pair, verdict: Verdict
) -> Solver | None:
    """The bundled wrong solver that behaves like the program, if exactly one mistake fits."""
    theirs = partial(behaviour, variant, program)
    suspects = {}
    for solver in CATALOGUE + elsewhere.ALL:
        mistake = solver.mistake
        assert mistake
        if mistake.verdict == verdict and is_for(solver, variant):
            ours = cache(partial(behaviour, variant, partial(imitate, solver)))
            if ours(found) == theirs(found):
                suspects[solver] = ours
    quick = (
        pair for pair in islice(_random_pairs(variant, _MEDIUM), 10_000) if _is_quick(variant, pair)
    )
    probes = {found, *islice(quick, _OTHER_PAIRS)} if suspects else set()
    for solver, ours in suspects.items():
        assert solver.mistake
        probes |= _test_pairs(variant, ours, solver.mistake, found)
    for one, other in combinations(suspects.values(), 2):
        probes.update(islice((p for p in _quick_pairs(variant) if one(p) != other(p)), 1))
    ordered = sorted(probes, key=sort_key)
    alike = {
        solver.mistake: solver
        for solver, ours in reversed(suspects.items())
        if all(ours(pair) == theirs(pair) for pair in ordered)
    }
    return alike.popitem()[1] if len(alike) == 1 else None


def _test_pairs(
    variant: Variant, fails: Callable[[Pair], object], mistake: Mistake, found: Pair
) -> set[Pair]:
    """Pairs on which a mistake fails, and some of their neighbours, on which it may pass."""
    if mistake.proved:
        failing = list(islice(filter(fails, _quick_pairs(variant)), _FAILING_PAIRS))
    else:
        ends, near, _ = Space(variant, variant.high).landmarks
        failing = list(product([ends[0], near[0]], ends + near[:1]))
    beside = [(n + dn, k + dk) for n, k in (found, *failing[-1:]) for dn, dk in _AROUND]
    return {pair for pair in (mistake.pair, *failing, *beside) if variant.allows(*pair)}


def _is_quick(variant: Variant, pair: Pair) -> bool:
    """Whether the pair's answer is so small that any search soon finds it."""
    return variant.allows(*pair) and 0 <= question(variant).answer(*pair)[0] <= _QUICK


def _quick_pairs(variant: Variant) -> Iterator[Pair]:
    pairs = sorted(product(range(_SMALL), range(_SMALL)), key=sort_key)
    return (pair for pair in pairs if _is_quick(variant, pair))


def _random_pairs(variant: Variant, high: int) -> Iterator[Pair]:
    return plan.drawn(Space(variant, min(high, variant.high)), seed=0)


def _solved_variant(variant: Variant, program: Probe, found: Pair) -> str | None:
    """The name of another variant for which the program is right on every pair tried."""
    for other in built_in().values():
        if other.rules == variant.rules or other.doubling_cost is None or not other.allows(*found):
            continue
        probes = found, *other.samples, *islice(_random_pairs(variant, other.high), _VARIANT_PROBES)
        shared = (pair for pair in probes if variant.allows(*pair))
        if not any(grade(other, as_input(*pair), program(pair)).failed for pair in shared):
            return other.name
    return None


def _first_wrong(
    variant: Variant, program: Probe, failure: Counterexample, path: tuple[int, ...]
) -> str:
    """A hint with the first position before K on the path that the program gets wrong, or ""."""
    (n, _), asked = pair_of(failure.given), question(variant)
    has_the_right_time = failure.actual.split()[:1] == failure.expected.split()[:1]
    if failure.verdict is not Verdict.WRONG_ANSWER or has_the_right_time:
        return ""
    if not asked.has_a_fixed_goal or not 1 < len(path) <= _LONGEST_PATH:
        return ""
    for position in (position for position in path[:-1] if variant.allows(n, position)):
        outcome = program((n, position))
        given, right = "".join(outcome.output.split()[:1]), str(asked.answer(n, position)[0])
        if outcome.fault or not re.fullmatch(r"-?\d{1,18}", given):
            return ""
        if given != right:
            return Message(
                "On that path it first goes wrong at {position}: for {n} {position} it "
                "answers {given}, not {right}.",
                position=position,
                n=n,
                given=given,
                right=right,
            )
    return ""
