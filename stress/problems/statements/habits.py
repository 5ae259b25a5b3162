"""Find the properties that all the samples share. An unread sentence may state one of them."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from stress.inputs.constraints import describing, reader
from stress.inputs.constraints.description import Description, Field
from stress.model.signature import Signature
from stress.model.verdict import CheckError

_MOST_NAMES = 10  # Each pair of names costs a few parses.
_LONGEST_SAMPLE = 100_000  # Characters.
# Fewer values would often have a property by chance.
_ENOUGH_VALUES = 3
_ENOUGH_TO_COMPARE = 2


class Habit(NamedTuple):
    line: str  # In the language of the constraints.
    is_broken: bool  # By the input in question.


def find(
    description: Description, signature: Signature | None, samples: Sequence[str], given: str
) -> list[Habit]:
    """Further constraints that every sample meets. They can all be added together."""
    samples = [each for each in samples if len(each) < _LONGEST_SAMPLE]
    seen: reader.Seen = {}
    for sample in samples:
        reader.breach(description, sample, seen)

    def with_lines(*lines: str) -> Description | None:
        try:
            text = "\n".join([description.text, *lines])
            return describing.described(text, description.name, signature=signature)
        except CheckError:
            return None

    habits: list[Habit] = []
    for choices in _candidates(description, seen):
        for line in choices:
            alone = with_lines(line)
            if not alone or any(reader.breach(alone, each) for each in samples):
                continue
            if with_lines(*(each.line for each in habits), line):
                habits.append(Habit(line, bool(reader.breach(alone, given))))
                break
    return habits


def _candidates(description: Description, seen: reader.Seen) -> Iterator[list[str]]:
    """Lists of lines to try. In each list, a line says more than the later ones."""
    fields = [each for each in description.fields if each.name.isidentifier()][:_MOST_NAMES]
    varied = [each for each in fields if len(set(seen.get(each, ()))) >= _ENOUGH_TO_COMPARE]
    numbers = [each for each in varied if not (each.letters or each.choices or each.decimals)]
    for field in varied:
        if len(seen[field]) >= _ENOUGH_VALUES:
            yield from _of_one_name(field, is_a_number=field in numbers)
    for line in description.lines:
        on_the_line = [each for each in line.fields if each in numbers and each.count is None]
        for one, other in combinations(on_the_line, 2):
            yield from _of_two_on_a_line(one.name, other.name)
    for field, size in permutations(numbers, 2):
        is_a_size = size.name in description.counters - description.counts_of_tests
        if is_a_size and size.name in field.visible:
            yield [f"{field.name} <= {size.name}"]


def _of_one_name(field: Field, is_a_number: bool) -> Iterator[list[str]]:
    name = field.name
    if not is_a_number:
        yield [f"{name}: distinct"]
        return
    yield [f"{name}: permutation", f"{name}: distinct"]
    yield [f"{name}: sorted", f"{name}: reversed"]
    yield [f"{name}: even", f"{name}: odd"]


def _of_two_on_a_line(one: str, other: str) -> Iterator[list[str]]:
    both = f"{one} {other}"
    yield [f"{both}: tree", f"{both}: connected"]
    yield [f"{both}: simple", f"{both}: distinct"]
    strictly = [f"{one} < {other}", f"{other} < {one}"]
    yield [*strictly, f"{one} <= {other}", f"{other} <= {one}", f"{one} != {other}"]
