"""The names under which a file's earlier failures are stored.

Released histories are found by these names, so what goes into them must stay as it is.
"""

from collections.abc import Sequence
from functools import partial

from stress.inputs.generators.generator import Generator
from stress.problems.finding.parts import Programs
from stress.problems.problem import HistoryNames
from stress.programs.program import Program
from stress.programs.tool import File
from stress.storage import text
from stress.storage.cache import digest


def name_history(
    problem: str, programs: Programs, constraints: str | None, generators: Sequence[Generator]
) -> HistoryNames:
    """A name depends on what makes the inputs, since another generator's may not be valid now."""
    built = [(each.unchanged or each).tool.program for each in generators]
    makers = []
    # With --input, no generator is built, and none is part of the name.
    for code, program in zip(programs.generators, built, strict=False):
        if isinstance(code, File):
            makers.append(text.read(code.path) + " ".join(code.arguments or ()))
        else:
            makers.append(program.identity)
    if constraints is not None:
        makers.append(constraints)
    if not programs.references:
        # The judge is part of the name, or an old wrong answer could pass when nothing checks it.
        return HistoryNames(
            digest(problem, makers, str(programs.checker), str(programs.interactor))
        )
    # In format 2, every problem had a reference.
    return HistoryNames(digest(problem, makers), partial(_work_out_old_name, problem, built))


def _work_out_old_name(problem: str, generators: list[Program]) -> str:
    from stress.inputs.generators import old_history_name  # Few checks need it.

    return old_history_name.work_out(problem, generators)
