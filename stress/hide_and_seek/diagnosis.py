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
Behaviour = Callable[[Pair], object]  # What `behaviour` gives for one program.

# A program must match a known mistake on this many failing pairs, and this many random ones.
_FAILING_PAIRS, _OTHER_PAIRS = 4, 12
_SMALL = 24  # Pairs below this are listed, to find where a mistake fails.
_MEDIUM = 1000  # Random pairs go up to this.
_DRAWS = 10_000  # At most so many pairs are drawn to find the random ones.
_QUICK = 3  # A pair with at most this answer is quick for any search.
_AROUND = (0, 1), (0, -1), (1, 0)  # The steps from a pair to its neighbours.
_VARIANT_PROBES = 24  # The random pairs on which a program must be right for another variant.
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
    first_wrong = _first_wrong(variant, program, failure, path)
    where = (first_wrong,) if first_wrong else ()
    if not like or not like.mistake:
        return Explanation(hints=where)
    mistake = like.mistake
    cause = mistake.cause
    if pair == mistake.pair and mistake.cause_on_pair:
        cause = mistake.cause_on_pair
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
        for kind, pattern in _CRASHES.items():
            if re.search(pattern, outcome.errors):
                return kind
        return object()  # A crash of any other kind is equal to nothing.
    if not failure.failed:
        return None
    words = outcome.output.split()
    asked = question(variant)
    # A search that never meets K prints nothing, or whatever stood for "not found".
    if "".join(words[:1]) in _NO_ANSWER:
        return "no answer"
    # If the time is wrong, compare only the time: one mistake can give many different paths.
    if asked.prints_a_path and words[0] != str(asked.answer(*pair)[0]):
        return words[:1]
    return words


def _matching_solver(
    variant: Variant, program: Probe, found: Pair, verdict: Verdict
) -> Solver | None:
    """The bundled wrong solver that behaves like the program, if exactly one mistake fits."""
    theirs = partial(behaviour, variant, program)
    suspects = _find_suspects(variant, verdict, found, theirs)
    if not suspects:
        return None
    probes = _choose_probes(variant, suspects, found)
    alike: dict[Mistake | None, Solver] = {}  # The first solver with each mistake.
    for solver, ours in reversed(suspects.items()):
        if all(ours(pair) == theirs(pair) for pair in probes):
            alike[solver.mistake] = solver
    if len(alike) != 1:
        return None
    [solver] = alike.values()
    return solver


def _find_suspects(
    variant: Variant, verdict: Verdict, found: Pair, theirs: Behaviour
) -> dict[Solver, Behaviour]:
    """The wrong solvers that do what the program does on the pair that was found."""
    suspects: dict[Solver, Behaviour] = {}
    for solver in CATALOGUE + elsewhere.ALL:
        assert solver.mistake
        if solver.mistake.verdict != verdict or not is_for(solver, variant):
            continue
        probe = partial(imitate, solver)
        ours = cache(partial(behaviour, variant, probe))
        if ours(found) == theirs(found):
            suspects[solver] = ours
    return suspects


def _choose_probes(variant: Variant, suspects: dict[Solver, Behaviour], found: Pair) -> list[Pair]:
    """The pairs on which the program must behave like a suspect, from the smallest up."""
    drawn = islice(_random_pairs(variant, _MEDIUM), _DRAWS)
    quick = (pair for pair in drawn if _is_quick(variant, pair))
    probes = {found, *islice(quick, _OTHER_PAIRS)}
    for solver, ours in suspects.items():
        assert solver.mistake
        probes |= _test_pairs(variant, ours, solver.mistake, found)
    # For any two suspects, add the first pair that tells them apart.
    for one, other in combinations(suspects.values(), 2):
        for pair in _quick_pairs(variant):
            if one(pair) != other(pair):
                probes.add(pair)
                break
    return sorted(probes, key=sort_key)


def _test_pairs(variant: Variant, fails: Behaviour, mistake: Mistake, found: Pair) -> set[Pair]:
    """Pairs on which a mistake fails, and some of their neighbours, on which it may pass."""
    if mistake.proved:
        failing = list(islice(filter(fails, _quick_pairs(variant)), _FAILING_PAIRS))
    else:
        ends, near, _ = Space(variant, variant.high).landmarks
        failing = list(product([ends[0], near[0]], ends + near[:1]))
    pairs = [mistake.pair, *failing]
    for n, k in found, *failing[-1:]:
        pairs += [(n + dn, k + dk) for dn, dk in _AROUND]
    return {pair for pair in pairs if variant.allows(*pair)}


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
        drawn = islice(_random_pairs(variant, other.high), _VARIANT_PROBES)
        shared = [pair for pair in (found, *other.samples, *drawn) if variant.allows(*pair)]
        if not any(grade(other, as_input(*pair), program(pair)).failed for pair in shared):
            return other.name
    return None


def _first_wrong(
    variant: Variant, program: Probe, failure: Counterexample, path: tuple[int, ...]
) -> str:
    """A hint with the first position before K on the path that the program gets wrong, or ""."""
    n, _ = pair_of(failure.given)
    asked = question(variant)
    has_the_right_time = failure.actual.split()[:1] == failure.expected.split()[:1]
    if failure.verdict is not Verdict.WRONG_ANSWER or has_the_right_time:
        return ""
    if not asked.has_a_fixed_goal or not 1 < len(path) <= _LONGEST_PATH:
        return ""
    for position in path[:-1]:
        if not variant.allows(n, position):
            continue
        outcome = program((n, position))
        given = "".join(outcome.output.split()[:1])
        right = str(asked.answer(n, position)[0])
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
