"""What the command does with its options: examine each target, and write the reports."""

import os
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Self

from stress.checks import saving
from stress.explain import steps
from stress.frontends import listing
from stress.frontends.examining import examined
from stress.frontends.selection import Selection, expanded
from stress.model.message import Counted, Message
from stress.model.results.result import Result, Skipped
from stress.model.settings.effort import Effort
from stress.model.settings.options import DEFAULT_REPAIR, NAMES, Options
from stress.model.verdict import INTERRUPTED, CheckError, Verdict
from stress.model.words import cause_of
from stress.problems import choosing
from stress.problems.target import Target
from stress.reports import console, editor, github, json_report, summary, terminal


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
    def of(cls, arguments: dict[str, Any]) -> Self:
        options = Options(**{name: arguments.pop(name) for name in NAMES})
        paths = arguments["paths"] = tuple(chain(*map(expanded, arguments["paths"])))
        is_one_file = len(paths) == 1 and not paths[0].is_dir() and options.run is None
        is_a_search = not (options.case or options.input or options.keep_going)
        if options.repair is None and is_one_file and is_a_search and options.mode != "exhaustive":
            options = replace(options, repair=DEFAULT_REPAIR)
        return cls(options, **arguments)

    def execute(self) -> int:
        if self.listing:
            console.show(listing.everything(console.screen().width))
            return 0
        targets, skipped = self.targets()
        self._refuse_conflicts(targets)
        if not self.watch:
            return self._round(targets, skipped)
        from stress.frontends import watch

        watched = [*self.paths, *(path for each in targets for path in each.statement.paths)]
        for saved in watch.rounds(watched, self.present_targets):
            console.rule()
            self._round(saved, skipped)
            skipped = []
            console.note(Message("Watching for the next save. Ctrl-C ends."))
        return 0

    def _refuse_conflicts(self, targets: list[Target]) -> None:
        choosing.require_a_range(self.variant, self.options)
        if self.options.checkpoint and (len(targets) > 1 or self.watch):
            raise CheckError("--checkpoint holds one sweep: name one file or --solver, no --watch")
        if self.options.save:
            saving.require_a_place(targets, Path(self.options.save))
        if self.json and (self.github or self.editor):
            raise CheckError(
                "--{option} and --json both need stdout; give --junit for a file",
                option="github" if self.github else "editor",
            )
        if self.since and not (self.paths and all(path.is_dir() for path in self.paths)):
            raise CheckError("--since needs a folder")
        if self.watch and not self.paths:
            raise CheckError("--watch needs a file or a folder")
        if self.explain and (self.json or not any(map(steps.are_available, targets))):
            raise CheckError(
                "--explain needs a Python file or a bundled solver with a queue, and no --json"
            )
        inputs = [target.path for target in targets] + [
            Path(self.options.checkpoint or ""),
            Path(self.variant or ""),
        ]
        taken = {path.resolve() for path in inputs if path}
        for report, suffixes in (self.junit, (".xml",)), (self.html, (".html", ".htm")):
            if report is None:
                continue
            # `--html mine.py` is a typing mistake, and must not overwrite the user's file.
            foreign = report.is_file() and report.suffix.lower() not in suffixes
            if foreign or report.resolve() in taken or report.is_dir():
                raise CheckError(
                    "{path} is not a report to overwrite; name a {suffix} file",
                    path=report,
                    suffix=suffixes[0],
                )
            report.parent.mkdir(parents=True, exist_ok=True)
            taken.add(report.resolve())

    def _round(self, targets: list[Target], skipped: list[Skipped]) -> int:
        """Check the targets once, and return the exit status. --watch runs many rounds."""
        seed = Effort.of(self.options).chosen_seed()
        with github.commands_stopped() if self.github else nullcontext():
            early: list[Result] = []
            show = partial(self._show, alone=len(targets) == 1, early=early)
            settled = partial(self._show_early, early=early)
            results, interrupted = (
                examined(targets, seed, show, settled) if targets else ([], False)
            )
            suite, failure = None, None
            if self.options.save and not interrupted and any(each.cases for each in results):
                try:
                    suite = saving.saved(targets, results, Path(self.options.save))
                    results = [replace(each, suite=suite) for each in results]
                except CheckError as error:  # Raised once the reports are written.
                    failure = error
            if self.json:
                console.write(json_report.render(results, skipped, seed))
            else:
                if len(targets) > 1:
                    console.show(terminal.overview(results, console.screen().width))
                if suite:
                    console.show(terminal.saved(suite, console.screen().width))
                if skipped:
                    console.show(terminal.left_out(skipped, console.screen().width))
        if not targets and skipped:
            console.note(Message("Nothing was checked: each file that changed was skipped."))
        elif not targets:
            console.note(Message("No solution has changed since {revision}.", revision=self.since))
        if len(results) < len(targets):
            console.note(
                Counted(
                    "Interrupted: {count} more check did not run.",
                    "Interrupted: {count:,} more checks did not run.",
                    count=len(targets) - len(results),
                )
            )
        self._write_other_reports(results, skipped)
        if failure:
            raise failure
        if self.watch and interrupted:
            raise KeyboardInterrupt
        return (
            INTERRUPTED if interrupted else max((each.exit_status for each in results), default=0)
        )

    def _show_early(self, result: Result, early: list[Result]) -> None:
        """Print a failure now, while its line and its repair are still being looked for."""
        if not self.json and result.verdict is not Verdict.ERROR:
            _show_what_is_new(result, early)

    def _show(
        self, target: Target | None, result: Result, alone: bool, early: list[Result]
    ) -> None:
        failure = result.counterexample
        if alone and result.verdict is Verdict.ERROR:
            console.error(result.message)
            shown = bool(failure)
        elif target and result.verdict is Verdict.DISAGREES:  # The group's report shows it.
            shown = bool(result.explanation.undefined_behaviour)
        else:
            shown = alone or summary.is_notable(result)
        if early:
            _show_what_is_new(result, early)
            early.clear()
            if result.message and not result.interrupted:
                console.error(result.message)
        elif shown and not self.json:
            console.show(terminal.report(result, console.screen()))
        has_an_input = result.cases and (self.solver or result.given)
        if self.explain and has_an_input and target and steps.are_available(target):
            console.show(terminal.steps(steps.trace_steps(target, result), console.screen().width))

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


def _show_what_is_new(result: Result, printed: list[Result]) -> None:
    if not printed:
        console.show(terminal.report(result, console.screen()))
    elif rest := terminal.afterthoughts(result, printed[-1], console.screen()):
        console.show(rest)
    printed.append(result)


def _write(report: Path, content: bytes) -> None:
    try:
        report.write_bytes(content)
    except OSError as error:
        raise CheckError(
            "cannot write {path}: {cause}", path=report, cause=cause_of(error)
        ) from None
