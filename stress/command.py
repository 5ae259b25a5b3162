"""What the command does with its options: choose targets, examine each, write the reports."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from solvers.solver import Reader, Solver
from stress import discovery, trace
from stress.examine import examine
from stress.options import Options
from stress.reports import console, json_report, listing, progress, terminal
from stress.result import Result, Skipped
from stress.target import Target, main_solvers, solvers_named, variant_of
from stress.verdict import CheckError, Verdict

# For all of a variant's bundled solvers together. Their openings may take longer.
_BUNDLED_BUDGET = 2.0


@dataclass(frozen=True)
class Command:
    options: Options
    paths: tuple[Path, ...]
    variant: str | None
    solver: str | None
    exclude: tuple[str, ...]
    listing: bool
    explain: bool
    json: bool
    junit: Path | None
    html: Path | None
    watch: bool

    @classmethod
    def of(cls, arguments: dict[str, Any]) -> Self:
        options = Options(**{field.name: arguments.pop(field.name) for field in fields(Options)})
        return cls(options, **arguments)

    def execute(self) -> int:
        if self.listing:
            console.show(listing.everything())
            return 0
        targets, skipped = self._targets()
        self._refuse_conflicts(targets)
        if not self.watch:
            return self._round(targets, skipped)
        from stress import watch

        for saved in watch.rounds(self.paths, self._present_targets):
            self._round(saved, skipped)
            skipped = []
            console.note("Watching for the next save. Ctrl-C ends.")
        return 0

    def _targets(self) -> tuple[list[Target], list[Skipped]]:
        surveys = [self._under(path) for path in dict.fromkeys(self.paths)]
        files = dict.fromkeys(file for files, _ in surveys for file in files)
        skipped = [each for _, others in surveys for each in others if Path(each.path) not in files]
        targets = [Target.of(file, self.variant) for file in files]
        if self.solver or not targets:
            targets += self._bundled()
        return targets, skipped

    def _bundled(self) -> list[Target]:
        variant = variant_of(self.variant) if self.variant else None
        if self.solver:
            return [Target.of(each, self.variant) for each in solvers_named(self.solver, variant)]
        if not self.variant or not variant:
            raise CheckError("give a file, a folder or --variant; see --help")
        if self.options.run is not None:
            return [Target.of(None, self.variant)]
        case = max(self.options.case or (0,))
        able = [solver for solver in main_solvers(variant) if case <= (solver.reach or case)]
        share = _BUNDLED_BUDGET / len(able)
        return [replace(Target.of(solver, self.variant), default_budget=share) for solver in able]

    def _present_targets(self) -> list[Target]:
        try:
            return self._targets()[0]
        except CheckError:  # An editor can move a file away for a moment.
            return []

    def _under(self, path: Path) -> tuple[list[Path], list[Skipped]]:
        if not path.is_dir():
            if len(self.paths) == 1 and not path.exists():
                raise CheckError(f"{path}: no such file")
            return [path], []
        name = variant_of(self.variant).name if self.variant else None
        files, skipped = discovery.survey(path, self.exclude, name)
        if not files:
            why = "".join(f"\n  {each.path}: {each.reason}" for each in skipped if each.notable)
            wanted = name or "one of our problems"
            raise CheckError(f"{path}: no source file to check names {wanted}; name the files{why}")
        return files, skipped

    def _refuse_conflicts(self, targets: list[Target]) -> None:
        if self.variant:
            targets[0].space(self.options)  # What is out of range for one is so for all.
        if self.options.checkpoint and (len(targets) > 1 or self.watch):
            raise CheckError("--checkpoint holds one sweep: name one file or --solver, no --watch")
        if self.watch and not self.paths:
            raise CheckError("--watch needs a file or a folder")
        solvers = [target.what for target in targets if isinstance(target.what, Solver)]
        if self.explain and (self.json or not any(isinstance(s.solve, Reader) for s in solvers)):
            raise CheckError("--explain needs a bundled solver that has a queue, and no --json")
        inputs = [t.what for t in targets] + [
            Path(self.options.checkpoint or ""),
            Path(self.variant or ""),
        ]
        taken = {Path(path).resolve() for path in inputs if isinstance(path, Path)}
        for report, suffixes in (self.junit, (".xml",)), (self.html, (".html", ".htm")):
            if report is None:
                continue
            # `--html mine.py` is a slip of the hand, and must not cost the user a file.
            foreign = report.is_file() and report.suffix.lower() not in suffixes
            if foreign or report.resolve() in taken or report.is_dir():
                raise CheckError(
                    f"{report} is not a report to overwrite; name a {suffixes[0]} file"
                )
            report.parent.mkdir(parents=True, exist_ok=True)
            taken.add(report.resolve())

    def _round(self, targets: list[Target], skipped: list[Skipped]) -> int:
        results: list[Result] = []
        seed = self.options.chosen_seed()
        for target in targets:
            options = self._options_for(target, targets)
            with progress.shown(target.name(options), options) as listener:
                results.append(result := examine(target, options, listener, seed))
            alone = len(targets) == 1
            if alone and result.verdict is Verdict.ERROR:
                console.note(f"error: {result.message}")
                shown = bool(result.counterexample)
            else:
                shown = alone or terminal.is_notable(result)
            if shown and not self.json:
                console.show(terminal.report(result))
            if self.explain:
                self._explain(target, result)
            if result.interrupted:
                break
        if self.json:
            console.write(json_report.render(results, skipped, seed))
        else:
            if len(targets) > 1:
                console.show(terminal.table(results))
            if skipped:
                console.show(terminal.left_out(skipped))
        self._write_files(results, skipped)
        if self.watch and results[-1].interrupted:
            raise KeyboardInterrupt
        return max(result.exit_status for result in results)

    def _options_for(self, target: Target, targets: list[Target]) -> Options:
        """Bundled solvers share one budget. A wrong one soon fails, so needs no rationing."""
        right = [t for t in targets if isinstance(t.what, Solver) and not t.what.mistake]
        if not self.options.budget or self.solver or target not in right:
            return self.options
        return replace(self.options, budget=self.options.budget / len(right))

    def _explain(self, target: Target, result: Result) -> None:
        found = result.counterexample
        if isinstance(target.what, Solver) and result.cases and (self.solver or found):
            pair = (
                found.pair if found else self.options.case or (*target.variant.samples, (4, 6))[0]
            )
            console.show(terminal.side_by_side(trace.traces(target.what, pair)))

    def _write_files(self, results: list[Result], skipped: list[Skipped]) -> None:
        if self.junit:
            from stress.reports import junit

            _write(self.junit, junit.render(results, skipped))
        if self.html:
            from stress.reports import html

            _write(self.html, html.render(results, skipped).encode())


def _write(report: Path, content: bytes) -> None:
    try:
        report.write_bytes(content)
    except OSError as error:
        raise CheckError(f"cannot write {report}: {error.strerror}") from None
