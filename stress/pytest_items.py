"""Each solution under `--stress DIR` as a pytest item."""

import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from stress import api, discovery
from stress.verdict import CheckError


class Solution(pytest.Item):
    def runtest(self) -> None:
        budget = self.config.getoption("stress_budget")
        api.assert_correct(os.path.relpath(self.path), budget=budget)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, CheckError):
            return f"could not be checked: {excinfo.value}"
        if isinstance(excinfo.value, AssertionError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.path.name


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if isinstance(collector, pytest.Session):
        for path in _solutions(collector.config):
            name = Path(os.path.relpath(path, collector.config.rootpath)).as_posix()
            item = Solution.from_parent(collector, name=name, nodeid=f"{name}::stress", path=path)
            report.result.append(item)
    return report


def _solutions(config: pytest.Config) -> list[Path]:
    found = []
    for argument in config.getoption("stress"):
        solutions = list(discovery.solutions(config.invocation_params.dir / argument))
        if not solutions:
            raise pytest.UsageError(f"--stress {argument}: no folder of hide-and-seek solutions")
        found += solutions
    return list(dict.fromkeys(found))
