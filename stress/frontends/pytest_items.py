"""Make each solution under `--stress DIR` a pytest test."""

import os
from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from stress.checks import cross_check
from stress.frontends import api, discovery
from stress.hide_and_seek import variants
from stress.model.settings.options import COLLECTION_VARIABLE, Options
from stress.model.verdict import CheckError
from stress.problems.resolving import targets
from stress.problems.target import Target
from stress.reports import summary
from stress.reports.language import say, translated


class SolutionTest(pytest.Item):
    group: "_Compared"

    def runtest(self) -> None:
        result = self.group.results[self.path]
        if result.reason_to_skip:
            pytest.skip(translated(result.reason_to_skip))
        api.required_to_pass(result)
        if result.thin:
            self.user_properties.append(("thin", summary.thin(result, "--stress-budget")))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, CheckError):
            return say("could not be checked: {cause}", cause=excinfo.value)
        if isinstance(excinfo.value, AssertionError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


@dataclass
class _Compared:
    """Solutions that are compared with each other. The first of their tests checks them all."""

    paths: list[Path]
    config: pytest.Config

    @cached_property
    def results(self) -> dict[Path, api.PrintableResult]:
        found = api.compare(
            [_relative(path, Path.cwd()) for path in self.paths],
            _problem(self.config),
            budget=self.config.getoption("stress_budget"),
            collection=_collection(self.config),
        )
        return dict(zip(self.paths, found, strict=True))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if isinstance(collector, pytest.Session):
        solutions = _solutions(collector.config)
        groups = _groups(
            [path for path, reason in solutions.items() if not reason], collector.config
        )
        for path, reason in solutions.items():
            name = _relative(path, collector.config.rootpath).as_posix()
            item = SolutionTest.from_parent(
                collector, name=name, nodeid=f"{name}::stress", path=path
            )
            if reason:
                item.add_marker(pytest.mark.skip(reason=f"{name}: {translated(reason)}"))
            else:
                item.group = groups[path]
            report.result.append(item)
    return report


def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, str] | None:
    if report.when == "call" and report.passed and "thin" in dict(report.user_properties):
        return "passed", "~", "THIN"
    return None


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    for report in terminalreporter.stats.get("passed", []):
        if advice := dict(report.user_properties).get("thin"):
            terminalreporter.line(f"THIN {report.nodeid} - {advice}", yellow=True)


def _relative(path: Path, start: Path) -> Path:
    try:
        return Path(os.path.relpath(path, start))
    except ValueError:  # It is on another drive.
        return path


def _collection(config: pytest.Config) -> str | None:
    named = config.getoption("stress_collection") or os.environ.get(COLLECTION_VARIABLE)
    return str(config.invocation_params.dir / named) if named else None


def _problem(config: pytest.Config) -> str | None:
    named = config.getoption("stress_problem")
    path = named and config.invocation_params.dir / named
    is_a_path = named and not variants.is_built_in(named) and path.exists()
    return str(_relative(path, Path.cwd())) if is_a_path else named


def _targets(paths: list[Path], config: pytest.Config) -> list[Target]:
    options = Options(collection=_collection(config))
    return [targets.resolve(path, _problem(config), options) for path in paths]


def _groups(paths: list[Path], config: pytest.Config) -> dict[Path, _Compared]:
    groups = cross_check.groups(_targets(paths, config))
    found = (_Compared([each.path for each in group if each.path], config) for group in groups)
    return {path: group for group in found for path in group.paths}


def _solutions(config: pytest.Config) -> dict[Path, str]:
    """Each file that looks like a solution, with the reason if it is skipped."""
    found: dict[Path, str] = {}
    for argument in config.getoption("stress"):
        folder = config.invocation_params.dir / argument
        try:
            options = Options(collection=_collection(config))
            solutions, skipped = discovery.survey(folder, options, problem=_problem(config))
            solutions = [e.path for e in _targets(solutions, config) if e.path and not e.is_a_tool]
        except CheckError as error:
            raise pytest.UsageError(translated(error.message)) from None
        if not solutions:
            raise pytest.UsageError(
                say("--stress {folder}: nothing to check; see --stress-collection", folder=argument)
            )
        found |= dict.fromkeys(solutions, "")
        found |= {Path(each.path): each.reason for each in skipped if each.notable}
    return found
