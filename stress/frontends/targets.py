"""Choose the problem for what a user points at."""

from pathlib import Path
from typing import NoReturn

from stress.model.options import Options
from stress.model.verdict import CheckError
from stress.problems.hide_and_seek import recognise, targets
from stress.problems.hide_and_seek.variants import VariantName
from stress.problems.target import Target


def of_file(path: Path, variant: VariantName | None, options: Options) -> Target:
    """With no variant, it is the one that the file names."""
    try:
        variant = recognise.problem_of(path) if variant is None else variant
    except CheckError as error:
        reason = str(error)

        def refuse(seed: int) -> NoReturn:
            """One such file must not stop a whole folder."""
            raise CheckError(reason)

        return Target(name=str(path), problem_name="", options=options, load=refuse, path=path)
    return targets.of_file(path, variant, options)
