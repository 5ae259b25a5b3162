"""What the command does with its options: choose targets, examine each, write the reports."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from solvers.solver import Reader, Solver
from stress import discovery, trace
from stress.examine import examine
from stress.options import Options
from stress.reports import console, json_report, listing, progress, terminal
from stress.result import Result
from stress.target import Target, main_solvers, solvers_named, variant_of
from stress.verdict import CheckError, Verdict

# Starting and confirming are outside the budget, and the bundled solvers must end in 5 s in all.
_BUNDLED_BUDGET = 3.0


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
        targets = self._targets()
        self._refuse_conflicts(targets)
        if not self.watch:
            return self._round(targets)
        from stress import watch

        for saved in watch.rounds(self.paths, self._present_targets):
            self._round(saved)
            console.note("Watching for the next save. Ctrl-C ends.")
        return 0

    def _targets(self) -> list[Target]:
        variant = variant_of(self.variant) if self.variant else None
        targets = [target for path in dict.fromkeys(self.paths) for target in self._under(path)]
        if self.solver:
            named = solvers_named(self.solver, variant)
            return targets + [Target.of(each, self.variant) for each in named]
        if targets:
            return targets
        if not self.variant or not variant:
            raise CheckError("give a file, a folder or --variant; see --help")
        if self.options.run is not None:
            return [Target.of(None, self.variant)]
        case = max(self.options.case or (0,))
        able = (solver for solver in main_solvers(variant) if case <= (solver.reach or case))
        return [Target.of(solver, self.variant) for solver in able]

    def _present_targets(self) -> list[Target]:
        try:
            return self._targets()
        except CheckError:  # An editor can move a file away for a moment.
            return []

    def _under(self, path: Path) -> list[Target]:
        if not path.is_dir():
            if len(self.paths) == 1 and not path.exists():
                raise CheckError(f"{path}: no such file")
            return [Target.of(path, self.variant)]
        files = list(discovery.solutions(path, self.exclude))
        if self.variant:
            name = variant_of(self.variant).name
            files = [file for file in files if name in discovery.problems(file)]
        if not files:
            number = self.variant or "a problem's number"
            raise CheckError(f"{path}: no source file has {number} in its path; name the files")
        return [Target.of(file, self.variant) for file in files]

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

    def _round(self, targets: list[Target]) -> int:
        results: list[Result] = []
        seed = self.options.chosen_seed()
        for target in targets:
            options = self._options_for(target, targets)
            with progress.shown(target.name(options), options) as listener:
                results.append(result := examine(target, options, listener, seed))
            if len(targets) == 1 and result.verdict is Verdict.ERROR:
                console.note(f"error: {result.message}")
            elif not self.json and (len(targets) == 1 or terminal.is_notable(result)):
                console.show(terminal.report(result))
            if self.explain:
                self._explain(target, result)
            if result.interrupted:
                break
        if self.json:
            console.write(json_report.render(results, seed))
        elif len(targets) > 1:
            console.show(terminal.table(results))
        self._write_files(results)
        if self.watch and results[-1].interrupted:
            raise KeyboardInterrupt
        return max(result.exit_status for result in results)

    def _options_for(self, target: Target, targets: list[Target]) -> Options:
        """Bundled solvers share one budget. A wrong one soon fails, so needs no rationing."""
        right = [t for t in targets if isinstance(t.what, Solver) and not t.what.mistake]
        if self.options.seconds is None or self.solver or target not in right:
            return self.options
        return replace(self.options, budget=(self.options.budget or _BUNDLED_BUDGET) / len(right))

    def _explain(self, target: Target, result: Result) -> None:
        found = result.counterexample
        if isinstance(target.what, Solver) and result.cases and (self.solver or found):
            pair = (
                found.pair if found else self.options.case or (*target.variant.samples, (4, 6))[0]
            )
            console.show(terminal.side_by_side(trace.traces(target.what, pair)))

    def _write_files(self, results: list[Result]) -> None:
        if self.junit:
            from stress.reports import junit

            _write(self.junit, junit.render(results))
        if self.html:
            from stress.reports import html

            _write(self.html, html.render(results).encode())


def _write(report: Path, content: bytes) -> None:
    try:
        report.write_bytes(content)
    except OSError as error:
        raise CheckError(f"cannot write {report}: {error.strerror}") from None
