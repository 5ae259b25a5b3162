"""The one function behind the command, the Python API and the pytest plugin."""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from solvers.solver import Solver
from stress import history, luck
from stress.candidates import session
from stress.candidates.interface import Candidate
from stress.confirm import confirm
from stress.diagnosis import diagnose
from stress.options import Options
from stress.result import Listener, Progress, Result
from stress.search import workers
from stress.search.checkpoint import Checkpoint
from stress.search.coverage import Coverage
from stress.search.families import Space
from stress.search.hunt import hunt
from stress.search.judge import Disagreement, Failure, run_pair
from stress.search.order import sort_key
from stress.search.runner import Runner
from stress.search.tally import Tally
from stress.target import Target
from stress.verdict import CheckError, CompileError, Verdict


def examine(
    target: Target, options: Options, listener: Listener = lambda _: None, seed: int | None = None
) -> Result:
    """Check one target. Whatever goes wrong, Ctrl-C included, is told in the Result.

    `seed` is for a run of several targets whose options name none.
    """
    started = time.monotonic()
    seed = options.chosen_seed() if seed is None else seed
    result = Result(
        candidate=target.name(options),
        variant=target.variant,
        verdict=Verdict.ERROR,
        seed=seed,
        replay=target.replay(options),
    )
    examination = None
    try:
        examination = _Examination(target, options, listener, result, target.space(options))
        result = examination.run()
    except CompileError as error:
        result = replace(result, verdict=Verdict.COMPILE_ERROR, message=str(error))
    except CheckError as error:
        result = replace(result, message=str(error))
    except KeyboardInterrupt:
        result = replace(examination.result if examination else result, interrupted=True)
        if result.verdict is Verdict.ERROR:
            result = replace(result, message="interrupted before there was a result")
    except OSError as error:
        result = replace(result, message=f"the system refused: {error}")
    except Exception as error:
        result = replace(result, message=f"a fault in sullae, not in your program: {error!r}")
    return replace(result, seconds=time.monotonic() - started)


@dataclass
class _Examination:
    target: Target
    options: Options
    listener: Listener
    result: Result  # Kept current, for an interruption to report.
    space: Space
    past: history.History = field(default_factory=history.History)

    def run(self) -> Result:
        what, variant = self.target.what, self.target.variant
        if isinstance(what, Path):
            self.past = history.load(what, variant)
        candidate = self.target.load(self.options)
        try:
            if candidate.fast and candidate.identity == self.past.misread:
                self._check_plainly(candidate, "differed from a fresh run before")
            else:
                self._check(candidate)
        except Disagreement as error:
            self.past.misread = candidate.identity
            self._save_history()
            why = "differed from a fresh run on {} {}".format(*error.pair)
            self._check_plainly(candidate, why, error.failure, resume=False)
        self._look_for_luck(candidate)
        self._remember()
        return self.result

    def _save_history(self) -> None:
        if isinstance(self.target.what, Path):
            history.save(self.target.what, self.target.variant, self.past)

    def _check_plainly(
        self, candidate: Candidate, why: str, known: Failure | None = None, resume: bool = True
    ) -> None:
        session.release(candidate.key)
        plain = self.target.load(replace(self.options, engine="fresh"))
        self._check(replace(plain, fallback=f"{candidate.engine} {why}"), known, resume)

    def _check(
        self, candidate: Candidate, known: Failure | None = None, resume: bool = True
    ) -> None:
        tally = Tally(Coverage(candidate.variant))
        try:
            checkpoint = None
            if self.options.checkpoint:
                checkpoint = Checkpoint(Path(self.options.checkpoint), candidate, self.space)
                tally = (resume and checkpoint.load()) or tally
                checkpoint.save(tally, force=True)
            if known:
                tally.add_failure(known)
            try:
                self._search(candidate, tally, checkpoint)
            except KeyboardInterrupt:
                with suppress(Disagreement):
                    self._conclude(candidate, tally, shrunk=False)
                raise
            self._conclude(candidate, tally, shrunk=not self.options.case)
            if found := self.result.counterexample:
                self.result = replace(self.result, diagnosis=diagnose(candidate, found))
        finally:
            session.release(candidate.key)

    def _search(self, candidate: Candidate, tally: Tally, checkpoint: Checkpoint | None) -> None:
        if self.options.case:
            checked, outcome = run_pair(candidate, self.options.case)
            tally.add(checked)
            self.result = replace(self.result, transcript=outcome)
            return
        started, resumed = time.monotonic(), tally.coverage.cases

        def heartbeat() -> None:
            if checkpoint:
                checkpoint.save(tally)
            seconds = time.monotonic() - started
            self.listener(
                Progress(self.space, tally.coverage.cases, resumed, seconds, candidate.rows)
            )

        remembered = self.past.pairs if self.options.seed is None else []
        with workers.start(candidate, self.options) as pool:
            runner = Runner(self.space, pool, tally, heartbeat)
            hunt(runner, candidate.cost, self.options, self.result.seed or 0, remembered)
        if checkpoint:
            checkpoint.save(tally, force=True)

    def _conclude(self, candidate: Candidate, tally: Tally, shrunk: bool) -> None:
        failures = sorted(tally.smallest.values(), key=lambda failure: sort_key(failure.pair))
        shown = failures if self.options.keep_going else failures[:1]
        found = [confirm(candidate, each, tally, shrunk) for each in shown]
        verdict = Verdict.PASS if tally.coverage.cases else Verdict.ERROR
        mistake = self.target.what.mistake if isinstance(self.target.what, Solver) else None
        # A wrong solver owes its failure only to a run that could have met it.
        owed = (
            mistake
            and self.space.allows(mistake.pair)
            and self.options.case in (None, mistake.pair)
        )
        unswept = candidate.variant.pairs_up_to(self.space.high) - tally.coverage.cases
        stopped = self.options.case or (found and not self.options.keep_going)
        self.result = replace(
            self.result,
            verdict=found[0].verdict if found else verdict,
            cases=tally.coverage.cases,
            exhaustive_max=tally.passing_box(),
            failures=tally.failures if self.options.keep_going else None,
            counterexamples=tuple(found),
            declared=mistake if owed or found else None,
            unswept=unswept if self.options.mode == "exhaustive" and not stopped else 0,
            engine=candidate.engine,
            notes=(f"no faster engine: {candidate.fallback}",) if candidate.fallback else (),
            slowest=tally.slowest,
            time_limit=candidate.limits.seconds,
            tally=tally,
        )

    def _look_for_luck(self, candidate: Candidate) -> None:
        source, result = candidate.source, self.result
        slow = result.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)
        if source and source.language.sanitizers and not self.options.case and not slow:
            try:
                self.result = replace(result, finding=luck.finding(source, self.space))
            except CheckError as error:
                self.result = replace(result, notes=(*result.notes, f"not sanitized: {error}"))

    def _remember(self) -> None:
        found, tally = self.result.counterexample, self.result.tally
        if tally and self.options.seed is None:
            self.result = replace(self.result, now_passes=self.past.take_cured(tally))
        if found:
            self.past.failed_on(found.pair)
        self._save_history()
