"""The judge that compares several solutions with each other. It cannot tell who is right."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from stress.judges.compare import Comparison
from stress.judges.judge import Judge
from stress.model.input import Input
from stress.model.ruling import Dissent, Ruling
from stress.model.run import Request, Run
from stress.model.verdict import CheckError, Verdict
from stress.programs.engine import Running, as_it_ran

# A way to disagree: the solutions' names, grouped by their output, the largest group first.
Split = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Agreement(Judge):
    """The program that it judges is a group of solutions."""

    judge: Judge  # Judges each solution by itself.
    comparison: Comparison
    names: Sequence[str]
    known: Sequence[Split] = ()  # Ways that were already found, and no longer count as failures.
    # For --keep-going, which must get past every failure that is known.
    is_counting: bool = False  # Whether each ruling names the solutions that it counts against.
    excused: Collection[str] = ()  # Solutions that are already known to fail by themselves.
    seeks_new_ways: bool = True

    def rule_on(self, program: Running, inputs: Iterable[Input]) -> Iterator[Ruling]:
        for given, run in program.run_each(inputs, lambda given: Request(given.text)):
            yield self._rule_on_the_group(given, run)

    def _rule_on_the_group(self, given: Input, run: Run) -> Ruling:
        ruling = Ruling(given, run, has_an_answer=False)
        own = dict(zip(self.names, self.rule_on_each(given, run), strict=True))
        failed = tuple(name for name in self.names if not own[name].passed)
        for name in failed:
            # One that is too slow cannot stay, since it would use the whole budget.
            is_excused = name in self.excused and own[name].verdict is not Verdict.TIME_LIMIT
            if not is_excused or own[name].doubt:
                return ruling._replace(verdict=own[name].verdict, doubt=own[name].doubt)

        split: Split = ()
        if any(each.unchecked for each in own.values()):
            split = self.split(given, run, without=failed)
        if self.is_counting and (failed or len(split) > 1):
            ruling = ruling._replace(dissent=Dissent(failed, _outvoted(split)))
        if self.seeks_new_ways and len(split) > 1 and self.is_new(split):
            return ruling._replace(verdict=Verdict.DISAGREES)
        return ruling

    def rule_on_each(self, given: Input, run: Run) -> list[Ruling]:
        """Judge each solution by itself: for a crash, a limit, a stored answer or a checker."""
        return [self.judge.rule_again(as_it_ran(part), given) for part in run.parts]

    def split(self, given: Input, run: Run, without: Collection[str] = ()) -> Split:
        """Group the solutions by output. With a tolerance, every pair in a group must agree."""
        sides: list[dict[str, str]] = []
        for name, part in zip(self.names, run.parts, strict=True):
            if name in without:
                continue
            for side in sides:
                if all(self._agree(given, other, part.output) for other in set(side.values())):
                    side[name] = part.output
                    break
            else:
                sides.append({name: part.output})
        return tuple(sorted(map(tuple, sides), key=len, reverse=True))

    def is_new(self, split: Split) -> bool:
        """False if all agree, or if the split is only a combination of known ones."""
        apart = self._apart(split)
        within = (pairs for pairs in map(self._apart, self.known) if pairs <= apart)
        return apart != set().union(*within)

    def _apart(self, split: Split) -> set[tuple[str, str]]:
        """The pairs of solutions that are in different groups."""
        side = {name: index for index, names in enumerate(split) for name in names}
        return {(a, b) for a, b in combinations(sorted(side), 2) if side[a] != side[b]}

    def _agree(self, given: Input, one: str, other: str) -> bool:
        """Whether two outputs agree. A checker may accept a better one, so ask it both ways."""
        try:
            return all(
                self.comparison.complaint(given.text, *outputs) is None
                for outputs in ((one, other), (other, one))
            )
        except CheckError:  # It accepted each by itself. testlib fails if an output is the better.
            return False


def _outvoted(split: Split) -> tuple[str, ...]:
    """The solutions outside the largest group. In a tie, that is all of them."""
    if len(split) < 2:
        return ()
    is_a_tie = len(split[0]) == len(split[1])
    groups = split if is_a_tie else split[1:]
    return tuple(name for names in groups for name in names)
