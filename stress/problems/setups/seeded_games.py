"""A problem whose interactor gets no input, and draws its own numbers from a seed."""

from concurrent.futures import Executor
from dataclasses import dataclass

from stress.inputs.fixed import Fixed
from stress.inputs.games import Deals
from stress.judges import trials
from stress.judges.no_reference import NoReference
from stress.model.settings.effort import Effort
from stress.problems.problem import AnswerKey, HistoryNames, Knows, Problem
from stress.problems.setups import toolbox
from stress.problems.setups.answers import Unjudged
from stress.problems.setups.calling import Interactive
from stress.problems.setups.setup import Setup
from stress.problems.setups.stored_inputs import Scope
from stress.problems.texts import Texts


@dataclass(frozen=True, kw_only=True)
class SeededGames(Setup):
    """The interactor alone judges each game, since it writes nothing that could be compared."""

    calling: Interactive
    scope: Scope
    notes: tuple[str, ...]
    history_names: HistoryNames

    def build(self, effort: Effort, meanwhile: Executor) -> Problem:
        interactor = self.calling.interactor
        with toolbox.closed_on_failure(self, effort) as box:
            interactor.with_a_file.build()
            panel = Unjudged().make_panel(self.calling, box)
            deals = Deals(interactor.with_a_seed.name, interactor.is_steered, box.tuning.sources)
            sources = [Fixed(), deals]  # A game has no samples.
            weakness = None
            if self.scope.needs_sources:
                weakness = trials.before_a_search(panel, interactor, sources)
            return Problem(
                name=self.name,
                limits=self.limits,
                sources=sources,
                judge=NoReference(panel.comparison),
                domain=Texts((), [deals], box.tuning.hash_seeds, weakness),
                history_names=self.history_names,
                tools=box.tools,
                has_a_validator=False,
                key=AnswerKey(Knows.THE_VERDICT),
                notes=self.notes,
            )
