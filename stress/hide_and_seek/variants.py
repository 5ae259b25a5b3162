"""Find a variant by its name or its file, and give its limits and right answers."""

from dataclasses import replace
from operator import index
from os import PathLike
from pathlib import Path

from oracle import variant_files
from oracle.questions import question
from oracle.variant import Variant
from stress.hide_and_seek import words
from stress.model import online_judges
from stress.model.limits import MB, Limits
from stress.model.message import Message, joined
from stress.model.verdict import CheckError
from stress.storage import text

VariantName = str | int | PathLike[str]


def named(argument: VariantName) -> Variant:
    """A built-in variant by its name, or a user's own by its file."""
    path = Path(str(argument))
    is_a_file = path.suffix.lower() == ".toml"
    try:
        if is_a_file:
            return variant_files.parse(text.read(path), path.stem)
        return variant_files.named(str(argument))
    except variant_files.VariantError as error:
        raise CheckError(
            joined(": ", [path if is_a_file else "", words.as_message(error.phrase)])
        ) from None


def is_built_in(argument: VariantName) -> bool:
    return str(argument).upper() in variant_files.built_in()


def listed() -> list[tuple[str, ...]]:
    built_in = variant_files.built_in().values()
    return [(each.name, f"{each.low}..{each.high}", Message(each.title)) for each in built_in]


def limits(variant: Variant) -> Limits:
    output = max(Limits.output_megabytes, 2 * question(variant).longest_output() // MB + 1)
    limits = Limits(variant.time_limit, variant.memory_limit, output, variant.extra_time)
    site = online_judges.BAEKJOON if variant.title.startswith("BOJ ") else online_judges.UNKNOWN
    return replace(limits, has_packages=site.has_packages)


def answer(n: int, k: int, variant: VariantName) -> int | tuple[int, ...]:
    """The least time, or −1 if there is no way. For 12851, the time and the number of ways."""
    problem, n, k = named(variant), index(n), index(k)
    if not problem.allows(n, k):
        raise CheckError("{n} {k} is not a valid pair of {variant}", n=n, k=k, variant=problem.name)
    right = question(problem).answer(n, k)
    return right if len(right) > 1 else right[0]
