"""Make a problem's tools, and keep a list of them so that all can be closed."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from stress.model.limits import Limits
from stress.model.settings.effort import Effort
from stress.model.settings.tuning import Tuning
from stress.problems.setups.calling import Interactive, caller_of
from stress.problems.setups.setup import Setup
from stress.programs import allowance
from stress.programs.solution import Caller
from stress.programs.tool import Code, Role, Tool, close_all


@dataclass
class Toolbox:
    limits: Limits  # Those of a tool.
    effort: Effort
    caller: Caller
    tools: list[Tool] = field(default_factory=list)

    @property
    def tuning(self) -> Tuning:
        return self.effort.tuning

    def add(self, tool: Tool) -> Tool:
        if not self.effort.allows_fast_engines:
            tool = tool.without_fast_engine()
        self.tools.append(tool)
        return tool

    def make(self, role: Role, code: Code) -> Tool:
        return self.add(Tool.from_code(role, code, self.limits, self.caller))


@contextmanager
def closed_on_failure(setup: Setup, effort: Effort) -> Iterator[Toolbox]:
    """A toolbox for building a Problem. Once that is built, the Problem owns the tools."""
    box = Toolbox(allowance.of_a_tool(setup.limits), effort, caller_of(setup.calling))
    if isinstance(setup.calling, Interactive):
        interactor = setup.calling.interactor
        box.tools += interactor.with_a_file, interactor.with_a_seed
    with ExitStack() as on_failure:
        on_failure.callback(close_all, box.tools)
        yield box
        on_failure.pop_all()
