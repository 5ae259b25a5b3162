"""What the command does with its options: examine each target, and write the reports."""

import os
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from stress.checks import saving
from stress.explain import steps
from stress.frontends import listing
from stress.frontends.examining import examined
from stress.frontends.printing import ResultPrinter
from stress.frontends.selection import Selection, expanded
from stress.model.message import Counted, Message
from stress.model.results.result import Result, Skipped
from stress.model.results.suite import Suite
from stress.model.settings.effort import Effort
from stress.model.settings.options import DEFAULT_REPAIR, NAMES, Options
from stress.model.verdict import INTERRUPTED, BadOption, CheckError
from stress.model.words import cause_of
from stress.problems.target import Target
from stress.reports import console, editor, github, json_report, terminal


@dataclass(frozen=True)
class Command(Selection):
    listing: bool
    explain: bool
    json: bool
    junit: Path | None
    html: Path | None
    watch: bool
    github: bool
    editor: bool

    @classmethod
    def from_arguments(cls, arguments: dict[str, Any]) -> Self:
        options = Options(**{name: arguments.pop(name) for name in NAMES})
        paths = tuple(file for path in arguments.pop("paths") for file in expanded(path))
        if options.repair is None and _is_a_quick_check_of_one_file(paths, options):
            options = replace(options, repair=DEFAULT_REPAIR)
        return cls(options, paths, **arguments)

    def execute(self) -> int:
        if self.listing:
            console.show(listing.everything(console.screen().width))
            return 0
        targets, skipped = self.choose_targets()
        self._refuse_what_has_no_use(targets)
        self._prepare_report_files(targets)
        if not self.watch:
            return self._round(targets, skipped)
        from stress.frontends import watch

        watched = [*self.paths, *(path for each in targets for path in each.setup.paths)]
        for saved in watch.rounds(watched, self.present_targets):
            console.rule()
            self._round(saved, skipped)
            skipped = []
            console.note(Message("Watching for the next save. Ctrl-C ends."))
        return 0

    def _refuse_what_has_no_use(self, targets: list[Target]) -> None:
        """Of the options that only the command has. `refusals.py` has those of a check."""
        folders = [path for path in self.paths if path.is_dir()]
        if self.since and not (folders and len(folders) == len(self.paths)):
            raise BadOption("--{option} needs a folder", option="since")
        if self.exclude and not folders:
            raise BadOption("--{option} needs a folder", option="exclude")
        if self.watch and self.options.checkpoint:
            raise BadOption("--checkpoint holds one sweep: name one file or --solver, no --watch")
        if self.watch and not self.paths:
            raise BadOption("--watch needs a file or a folder")
        if self.json and (self.github or self.editor):
            raise BadOption(
                "--{option} and --json both need stdout; give --junit for a file",
                option="github" if self.github else "editor",
            )
        if self.explain and (self.json or not any(map(steps.are_available, targets))):
            raise BadOption(
                "--explain needs a Python file or a bundled solver with a queue, and no --json"
            )

    def _prepare_report_files(self, targets: list[Target]) -> None:
        """Make the reports' folders, and make sure that no report overwrites another file."""
        named = [*(each.path for each in targets), self.options.checkpoint, self.variant]
        named += (each.setup.statement.path for each in targets if each.setup.statement)
        taken = {Path(path).resolve() for path in named if path}
        for report, suffixes in (self.junit, (".xml",)), (self.html, (".html", ".htm")):
            if report is None:
                continue
            # `--html mine.py` is a typing mistake, and must not overwrite the user's file.
            is_foreign = report.is_file() and report.suffix.lower() not in suffixes
            if is_foreign or report.resolve() in taken or report.is_dir():
                raise BadOption(
                    "{path} is not a report to overwrite; name a {suffix} file",
                    path=report,
                    suffix=suffixes[0],
                )
            report.parent.mkdir(parents=True, exist_ok=True)
            taken.add(report.resolve())

    def _round(self, targets: list[Target], skipped: list[Skipped]) -> int:
        """Check the targets once, and return the exit status. --watch runs many rounds."""
        seed = Effort.from_options(self.options).chosen_seed()
        suite = None
        failure_to_save = None
        with github.commands_stopped() if self.github else nullcontext():
            results, is_interrupted = self._examine(targets, seed)
            if self.options.save and not is_interrupted and any(each.cases for each in results):
                try:
                    suite = saving.saved(targets, results, Path(self.options.save))
                    results = [replace(each, suite=suite) for each in results]
                except CheckError as error:  # Raised once the reports are written.
                    failure_to_save = error
            unchecked = len(targets) - len(results)
            late = [each for each in results if self._is_skipped(each)]
            results = [each for each in results if not self._is_skipped(each)]
            skipped = [*skipped, *(Skipped(e.candidate, e.reason_to_skip, True) for e in late)]
            if self.json:
                console.write(json_report.render(results, skipped, seed))
            else:
                has_an_overview = len(targets) > 1 and bool(results)
                _show_the_end(results, suite, skipped, has_an_overview)
        self._note_what_did_not_run(targets, unchecked, skipped)
        self._write_other_reports(results, skipped)
        if failure_to_save:
            raise failure_to_save
        if is_interrupted and self.watch:
            raise KeyboardInterrupt
        if is_interrupted:
            return INTERRUPTED
        if late and not results:  # Nothing was checked.
            return 2
        return max((each.exit_status for each in results), default=0)

    def _examine(self, targets: list[Target], seed: int) -> tuple[list[Result], bool]:
        if not targets:
            return [], False
        printer = ResultPrinter(
            is_alone=len(targets) == 1,
            is_silent=self.json,
            shows_steps=self.explain,
            is_of_solvers=bool(self.solver),
        )

        def show(target: Target | None, result: Result) -> None:
            if not self._is_skipped(result):
                printer.show(target, result)

        return examined(targets, seed, show, printer.show_early)

    def _is_skipped(self, result: Result) -> bool:
        """Whether it is a folder's file that turned out to have no inputs."""
        return bool(result.reason_to_skip) and Path(result.candidate) not in self.paths

    def _note_what_did_not_run(
        self, targets: list[Target], unchecked: int, skipped: list[Skipped]
    ) -> None:
        if not targets and skipped:
            console.note(Message("Nothing was checked: each file that changed was skipped."))
        elif not targets:
            console.note(Message("No solution has changed since {revision}.", revision=self.since))
        elif unchecked:
            console.note(
                Counted(
                    "Interrupted: {count} more check did not run.",
                    "Interrupted: {count:,} more checks did not run.",
                    count=unchecked,
                )
            )

    def _write_other_reports(self, results: list[Result], skipped: list[Skipped]) -> None:
        for line in editor.lines(results) if self.editor else ():
            console.write(line)
        if self.github:
            for line in github.annotations(results):
                console.write(line)
            if job_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
                with Path(job_summary).open("a", encoding="utf-8") as file:
                    file.write(github.job_summary(results, skipped))
        if self.junit:
            from stress.reports import junit

            _write(self.junit, junit.render(results, skipped))
        if self.html:
            from stress.reports import html

            _write(self.html, html.render(results, skipped).encode())


def _is_a_quick_check_of_one_file(paths: tuple[Path, ...], options: Options) -> bool:
    """Whether a repair is looked for unasked."""
    is_one_file = len(paths) == 1 and not paths[0].is_dir() and options.run is None
    is_one_input = options.case or options.input
    is_long = options.keep_going or options.mode == "exhaustive"
    return is_one_file and not (is_one_input or is_long)


def _show_the_end(
    results: list[Result], suite: Suite | None, skipped: list[Skipped], has_an_overview: bool
) -> None:
    width = console.screen().width
    if has_an_overview:
        console.show(terminal.overview(results, width))
    if suite:
        console.show(terminal.saved(suite, width))
    if skipped:
        console.show(terminal.left_out(skipped, width))


def _write(report: Path, content: bytes) -> None:
    try:
        report.write_bytes(content)
    except OSError as error:
        raise CheckError(
            "cannot write {path}: {cause}", path=report, cause=cause_of(error)
        ) from None
