"""`--explain`: the steps of a Python file or a bundled solver on one input."""

from collections.abc import Callable, Sequence

from stress.model.figures import Steps
from stress.model.input import Input
from stress.problems.target import Target
from stress.programs import languages, loading
from stress.programs.languages.python import PYPY, PYTHON


def of(target: Target) -> Callable[[Input | None], Sequence[Steps]] | None:
    """None if they cannot be shown."""
    solution, path = target.solution, target.path
    if not path or solution.run is not None:
        return target.steps

    def of_the_file(given: Input | None) -> list[Steps]:
        from stress.explain import watched  # Only this waits for the parser.

        return [watched.steps(loading.source_of(path, solution), given.text)] if given else []

    return of_the_file if languages.find(path, solution.language) in (PYTHON, PYPY) else None
