"""How the pairs of a hide-and-seek problem are counted and described."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import isqrt

from oracle import checker
from oracle.questions import question
from oracle.variant import Pair, Route, Variant
from solvers.solver import Solver
from stress.hide_and_seek import bundled, covered, grid, plan, words
from stress.hide_and_seek.diagnosis import diagnose
from stress.hide_and_seek.rows.engine import with_rows
from stress.hide_and_seek.space import Space, as_input, pair_of, rank
from stress.hide_and_seek.spans import Spans
from stress.inputs.source import Terms
from stress.model import gaps
from stress.model.evidence import SHOWN
from stress.model.input import Input, Origin
from stress.model.message import Message
from stress.model.results.counterexample import Counterexample
from stress.model.results.explanation import Explanation
from stress.model.results.figures import Picture
from stress.model.results.what_ran import Covered
from stress.model.ruling import Ruling
from stress.model.tally import Tally
from stress.model.words import Noun
from stress.programs.engines.session import Session
from stress.programs.languages.python import PYTHON
from stress.programs.program import Program


@dataclass(frozen=True)
class Plane:
    """The Domain of a hide-and-seek problem: the plane of pairs (N, K)."""

    space: Space
    solver: Solver | None = None  # The bundled solver that is being checked, if any.

    noun = Noun.PAIR
    keeps_the_verdict = False

    @property
    def total(self) -> int:
        return self.space.variant.pairs_up_to(self.space.high)

    def coverage(self) -> Spans:
        return Spans(self.space.variant)

    def parse(self, text: str, origin: Origin) -> Input | None:
        n, k = map(int, text.split())
        return as_input(n, k) if self.space.allows((n, k)) else None

    def fit(self, program: Program, seed: int, may_be_fast: bool) -> Program:
        if self.solver:
            return bundled.with_rows(program, self.solver)
        is_python = program.source and program.source.language is PYTHON
        # A row of paths is too large to hold.
        if is_python and may_be_fast and not question(self.space.variant).prints_a_path:
            return with_rows(program, self.space.variant)
        return program

    def describe(self, failure: Ruling, tally: Tally[Spans], start: Input | None) -> Counterexample:
        variant = self.space.variant
        pair = pair_of(failure.given)
        route, expected = truth(variant, pair)
        found = Counterexample(failure, expected, replay=("--case", *map(str, pair)))
        if all(map(tally.coverage.holds, plan.before(self.space, pair, rows=True))):
            about = words.smallest(rank(variant, pair), tally.has_smaller_failure(failure.given))
            found = replace(found, minimal="proved", about_input=about)
        elif start:
            found = replace(found, minimal="local", about_input=words.SHRUNK)
        if route and route.moves:
            path = words.path(route)
            picture = Picture(Message("A fastest path"), path, partial(_png, "number_line", route))
            shown = "" if question(variant).prints_a_path else path
            found = replace(found, about_expected=shown, pictures=(picture,))
            if ways := question(variant).few_ways(*pair):
                found = replace(found, about_expected="", ways=tuple(map(words.path, ways)))
        return found

    def hints(self, program: Session, failure: Counterexample) -> Explanation:
        route, _ = truth(self.space.variant, pair_of(failure.given))
        return diagnose(self.space.variant, program, failure, route.path if route else ())

    def covered(self, tally: Tally[Spans], terms: Terms | None) -> Covered:
        pairs = tally.coverage
        box = covered.passing_box(self.space.variant, tally)
        said = covered.in_words(self.space, pairs, box)
        opening = plan.opening_pairs(self.space, terms) if terms else ()
        draw = partial(_png, "plane", self.space.variant, pairs, list(pairs.failing))
        about = Message("Map of the N, K plane: {covered}", covered=said)
        return Covered(
            cases=pairs.cases,
            noun=self.noun,
            words=said,
            finding=SHOWN if all(pairs.has(*pair) for pair in opening) else gaps.STOPPED_EARLY,
            exhaustive_max=box,
            left=self.total - pairs.cases if terms and terms.mode == "exhaustive" else 0,
            pictures=(Picture(Message("What was checked"), about, draw, grid.LEGEND),),
        )

    def bound_for(self, terms: Terms, cases: int) -> int:
        """The --max with which a sweep takes about as long as this many pairs do."""
        side = cases // (self.space.high + 1) if plan.has_rows(terms) else isqrt(cases)
        return self.space.low + side


@lru_cache(maxsize=1)
def truth(variant: Variant, pair: Pair) -> tuple[Route | None, str]:
    """A fastest route and the right output, from networkx. The fast oracle must agree."""
    route, output = question(variant).truth(*pair)
    if checker.why_wrong(variant, *pair, output) is not None:
        raise AssertionError(f"networkx and the bulk oracle differ on {pair} of {variant.name}")
    return route, output


def _png(picture: str, *arguments: object) -> bytes:
    from stress.hide_and_seek import pictures  # matplotlib takes a second to import.

    return bytes(getattr(pictures, picture)(*arguments))
