"""Choose the problem for what a user points at."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from stress.model.options import Options
from stress.model.verdict import CheckError
from stress.problems.generated import targets as generated
from stress.problems.hide_and_seek import recognise, variants
from stress.problems.hide_and_seek import targets as hide_and_seek
from stress.problems.hide_and_seek.variants import VariantName
from stress.problems.target import Target
from stress.storage import inputs

_PAIR_BYTES = 2**20


def is_generated(problem: VariantName | None, options: Options) -> bool:
    if problem is None:
        return bool(options.generator or options.reference)
    return variants.is_a_folder(problem)


def of(
    what: Path | Callable[..., object] | None, problem: VariantName | None, options: Options
) -> Target:
    """With no problem, it is the one that the file names. With no `what`, --run is the program."""
    if is_generated(problem, options):
        return generated.of(what, None if problem is None else Path(str(problem)), options)
    if callable(what):
        if problem is None:
            raise CheckError("a function needs a variant, such as variant=13549, or a generator")
        return hide_and_seek.of_function(what, problem, for_pairs(options))
    if problem is None:
        assert what
        try:
            problem = recognise.problem_of(what)
        except CheckError as error:
            return _refused(what, str(error), options)
    return hide_and_seek.of_file(what, problem, for_pairs(options))


def for_pairs(options: Options) -> Options:
    """The options for a hide-and-seek problem, whose --input is a --case."""
    for name in "generator", "reference", "validator", "checker", "tolerance":
        if getattr(options, name) not in (None, ()):
            raise CheckError(
                f"--{name} has no meaning for a hide-and-seek problem; "
                "for any other, give --generator and --reference, and no --variant"
            )
    if not options.input:
        return options
    try:
        n, k = map(int, inputs.read(options.input, _PAIR_BYTES).split())
    except ValueError:
        raise CheckError(f"--input {options.input}: this problem's input is N and K") from None
    return replace(options, case=(n, k), input=None)


def _refused(path: Path, reason: str, options: Options) -> Target:
    """One such file must not stop a whole folder."""

    def refuse(seed: int) -> NoReturn:
        raise CheckError(reason)

    return Target(name=str(path), problem_name="", options=options, load=refuse, path=path)
