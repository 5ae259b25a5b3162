"""A Setup is a problem as the options were resolved, before any of its programs is built."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

from stress.model import online_judges
from stress.model.limits import Limits
from stress.model.results.statement import AsRead
from stress.model.settings.effort import Effort
from stress.model.signature import Signature
from stress.model.verdict import CheckError
from stress.problems.problem import Problem
from stress.problems.setups.calling import Called, Calling, Stdio


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What every kind of problem has. A kind adds its own fields, and `build`."""

    name: str
    limits: Limits
    calling: Calling = field(default_factory=Stdio)
    arguments: tuple[str, ...] | None = None  # The command-line options that name it, if possible.
    paths: Sequence[Path] = ()  # Its own files.
    statement: AsRead | None = None

    def build(self, effort: Effort, meanwhile: Executor) -> Problem:
        """Make the Problem. Its tools are built in the threads of `meanwhile`."""
        raise NotImplementedError

    @property
    def signature(self) -> Signature | None:
        """The solution's, if it is a function."""
        return self.calling.signature if isinstance(self.calling, Called) else None

    @property
    def invites_a_cross_check(self) -> bool:
        """Whether some inputs have no reference and no answer, so that solutions are compared."""
        return False

    def draft_constraints(self) -> str:
        """A draft for the user to fill in, if nothing can make inputs. Otherwise ""."""
        return ""


@dataclass(frozen=True, kw_only=True)
class Unresolved(Setup):
    """A file's problem that cannot be checked. It fails late, so that a folder's run goes on."""

    error: CheckError
    name: str = ""
    limits: Limits = online_judges.UNKNOWN.limits()  # noqa: RUF009 (it is frozen)

    def build(self, effort: Effort, meanwhile: Executor) -> Problem:
        raise self.error
