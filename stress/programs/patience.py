"""How long to wait for a reference on a small input.

A brute force may loop for ever on an input that the statement rules out, such as a self-loop. Its
whole time limit for each of those would add up to minutes.
"""

from dataclasses import dataclass

from stress.model.run import Run
from stress.model.settings.tuning import WaitingTuning
from stress.model.verdict import Verdict


@dataclass
class Patience:
    tuning: WaitingTuning
    budget: float = 0  # The user's --budget. With a long one, the reference gets longer.
    _slowest: float | None = None  # Of the runs that ended by themselves.
    _timeouts: int = 0

    @property
    def seconds(self) -> float:
        return max(self._by_its_cost(), self.tuning.share_of_the_budget * self.budget)

    @property
    def seconds_for_one_input(self) -> float:
        """The same, but never only the short try."""
        return max(self.seconds, self.tuning.reference_seconds)

    def _by_its_cost(self) -> float:
        tuning = self.tuning
        if self._slowest is None:  # It may be slow on every input.
            return tuning.reference_seconds * (1 + self._timeouts)
        is_patient = self._timeouts < tuning.patient_timeouts
        least = tuning.reference_seconds if is_patient else tuning.short_try_seconds
        return max(least, tuning.times_the_slowest * self._slowest)

    def learns_from(self, run: Run) -> bool:
        """Note a run, and return whether `seconds` may have changed."""
        if run.fault and run.verdict is Verdict.TIME_LIMIT:
            self._timeouts += 1
            return True
        if self._slowest is None or (run.seconds or 0) > self._slowest:
            self._slowest = run.seconds or 0
            return True
        return False
