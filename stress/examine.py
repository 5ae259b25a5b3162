"""The one function behind the command, the Python API and the pytest plugin."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from oracle.variant import Pair
from solvers.solver import Solver
from stress import history, luck
from stress.candidates import session
from stress.candidates.interface import Candidate
from stress.confirm import confirm
from stress.diagnosis import diagnose
from stress.options import Options
from stress.result import Listener, Progress, Result
from stress.search import opening, plan, trust, workers
from stress.search.checkpoint import Checkpoint
from stress.search.families import Space
from stress.search.hunt import hunt
from stress.search.judge import Failure, judge
from stress.search.order import sort_key
from stress.search.runner import Runner
from stress.search.tally import Tally
from stress.search.trust import Disagreement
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

    checkpoint: Checkpoint | None = None
    suspects: list[Pair] = field(default_factory=list)  # Every pair that was the smallest failure.
    notes: list[str] = field(default_factory=list)

    def run(self) -> Result:
        what, variant = self.target.what, self.target.variant
        if isinstance(what, Path):
            self.past = history.load(what, variant)
        candidate, tally = self.target.load(self.options), Tally.of(variant)
        try:
            if self.options.checkpoint:
                self.checkpoint = Checkpoint(Path(self.options.checkpoint), candidate, self.space)
                tally = self.checkpoint.load() or tally
            if candidate.identity == self.past.misread or (
                self.checkpoint and self.checkpoint.distrusted
            ):
                candidate, tally = self._distrust(candidate, tally, "before")
            try:
                self._check(candidate, tally)
            except Disagreement as error:
                self.past.misread = candidate.identity
                self._save_history()
                when = "on {} {}".format(*error.pair)
                candidate, tally = self._distrust(candidate, tally, when, error.failure)
                self._check(candidate, tally)
            self._explain(candidate)
        finally:
            session.release(candidate.key)
        self._remember()
        return self.result

    def _save_history(self) -> None:
        if isinstance(self.target.what, Path):
            history.save(self.target.what, self.target.variant, self.past)

    def _distrust(
        self, candidate: Candidate, tally: Tally, when: str, known: Failure | None = None
    ) -> tuple[Candidate, Tally]:
        kept = trust.without_the_engine(tally, known)
        if self.checkpoint:
            self.checkpoint.distrusted = True
            if tally.fresh and tally.coverage.cases > tally.fresh.coverage.cases:
                self.checkpoint.save(tally, force=True)
                copy = self.checkpoint.copy_aside()
                self.notes.append(
                    f"what the engine had checked is now in {copy}, and does not count"
                )
            self.checkpoint.engines = []
        if not candidate.fast:
            return candidate, kept
        session.release(candidate.key)
        plain = self.target.load(replace(self.options, engine="fresh"))
        return replace(plain, fallback=f"{candidate.engine} differed from a fresh run {when}"), kept

    def _check(self, candidate: Candidate, tally: Tally) -> None:
        try:
            self._search(candidate, tally)
        except (KeyboardInterrupt, CheckError) as stop:
            with suppress(Disagreement, CheckError):
                self._conclude(candidate, tally, shrunk=False)
            if isinstance(stop, CheckError):
                self.result = replace(
                    self.result, verdict=Verdict.ERROR, thin=False, message=str(stop)
                )
                return
            raise
        self._conclude(candidate, tally, shrunk=not self.options.case)

    def _search(self, candidate: Candidate, tally: Tally) -> None:
        if pair := self.options.case:
            with session.borrow(candidate) as engines:
                outcome, seconds = engines.reference(*pair)
            tally.count(pair[0], np.array(pair[1:]), by_fresh=True)
            tally.count_time(seconds, pair)
            if failure := judge(candidate.variant, pair, outcome, by_reference=True):
                tally.count_failures(failure, np.array(pair[1:]))
            self.result = replace(self.result, transcript=outcome)
            return
        checkpoint, resumed = self.checkpoint, tally.coverage.cases

        def heartbeat() -> None:
            if checkpoint:
                checkpoint.save(tally)
            failure = tally.least()
            if failure and failure.pair not in self.suspects:
                self.suspects.append(failure.pair)
            counts = tally.coverage.cases, resumed, time.monotonic() - started
            self.listener(Progress(self.space, *counts, candidate.rows, runner.phase, failure))

        remembered = self.suspects + (self.past.pairs if self.options.seed is None else [])
        if checkpoint:
            checkpoint.engines = list(dict.fromkeys([*checkpoint.engines, candidate.engine]))
            checkpoint.save(tally, force=True)
        try:
            with workers.start(candidate, self.options) as pool:
                runner, started = Runner(self.space, pool, tally, heartbeat), time.monotonic()
                seed, budget = self.result.seed or 0, self.target.default_budget
                hunt(runner, candidate.cost, self.options, seed, remembered, budget)
        except CheckError:
            if checkpoint:
                checkpoint.save(tally, force=True)
            raise
        if checkpoint:
            checkpoint.save(tally, force=True)
        if tally.smallest:
            runner.phase = "confirming"
            heartbeat()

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
        fallback = [f"no faster engine: {candidate.fallback}"] if candidate.fallback else []
        stopped = self.options.case or (found and not self.options.keep_going)
        self.result = replace(
            self.result,
            verdict=found[0].verdict if found else verdict,
            thin=not found and verdict is Verdict.PASS and not self._has_opened(tally),
            cases=tally.coverage.cases,
            high=self.space.high,
            exhaustive_max=tally.passing_box(),
            failures=tally.failures if self.options.keep_going else None,
            counterexamples=tuple(found),
            declared=mistake if owed or found else None,
            unswept=unswept if self.options.mode == "exhaustive" and not stopped else 0,
            engine=candidate.engine,
            notes=(*fallback, *self.notes),
            slowest=tally.slowest,
            time_limit=candidate.limits.seconds,
            tally=tally,
        )

    def _has_opened(self, tally: Tally) -> bool:
        if self.options.case:
            return True
        pairs = plan.opening_pairs(self.space, self.options, self.result.seed or 0)
        return all(pair in tally.coverage for pair in pairs)

    def _explain(self, candidate: Candidate) -> None:
        source, found, explained = candidate.source, self.result.counterexample, False
        if self.result.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.ERROR):
            return
        if source and source.sanitize and found:
            explained = luck.is_reported(found.errors)
        elif source and source.language.sanitizers and (found or not self.options.case):
            with self._optional("not sanitized"):
                edges = [] if self.options.case else opening.edges(self.space)
                finding, explained = luck.finding(source, self.space, edges, found)
                self.result = replace(self.result, finding=finding)
        if found and not explained:
            with self._optional("no hint"):
                self.result = replace(self.result, diagnosis=diagnose(candidate, found))

    @contextmanager
    def _optional(self, otherwise: str) -> Iterator[None]:
        """The verdict is settled, and no fault in explaining it may change that."""
        try:
            yield
        except Exception as error:
            why = str(error) if isinstance(error, CheckError) else f"a fault in sullae: {error!r}"
            self.result = replace(self.result, notes=(*self.result.notes, f"{otherwise}: {why}"))

    def _remember(self) -> None:
        found, tally = self.result.counterexample, self.result.tally
        if tally and self.options.seed is None:
            self.result = replace(self.result, now_passes=self.past.take_cured(tally))
        if found:
            self.past.failed_on(found.pair)
        self._save_history()
