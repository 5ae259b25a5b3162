import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import hypothesis
import psutil
import pytest

from stress.programs import languages

ROOT = Path(__file__).parent.parent

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the children that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        language = languages.named(mark.args[0])
        if not language.is_installed():
            pytest.skip(f"needs {language.install}")


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SULLAE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("SULLAE_LANG", "en")
        patch.delenv("SULLAE_COLLECTION", raising=False)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # The command starts 100 times.
        yield


@pytest.fixture
def save(tmp_path):
    """Write a file in the test's folder."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


class Text(str):
    """A source text whose edits must apply, or a test could pass on the unchanged program."""

    def replace(self, old, new, count=-1):
        assert old in self, f"{old!r} is not in the program"
        return Text(super().replace(old, new, count))


@pytest.fixture(scope="session")
def programs():
    """Source texts for 13549 by file name. `right.*` is the same recursion in each language."""
    files = [*(ROOT / "examples").glob("*.*"), *(ROOT / "tests/submissions").glob("*.*")]
    return {file.name: Text(file.read_text(encoding="utf-8")) for file in files}


@pytest.fixture(scope="session")
def trust():
    """A folder of wrong programs that are easy to pass by mistake."""
    return ROOT / "tests/submissions/trust"


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


class Sullae:
    """The real command, run in the test's folder."""

    def __init__(self, folder):
        self.folder, self.started = folder, []

    def start(self, *arguments, env=(), **streams):
        arguments = "--repair=0", *arguments  # A later one takes its place.
        process = subprocess.Popen(
            [sys.executable, "-m", "stress", *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | dict(env),
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | streams,
        )
        self.started.append(process)
        return process

    def __call__(self, *arguments, **settings):
        process = self.start(*arguments, **settings)
        output, errors = process.communicate(timeout=300)
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)

    def json(self, *arguments, **settings):
        ended = self(*arguments, "--json", **settings)
        return ended.returncode, json.loads(ended.stdout)["results"]


@pytest.fixture
def sullae(tmp_path):
    command = Sullae(tmp_path)
    yield command
    for process in command.started:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def eventually():
    """Wait for a condition. The limit only keeps a broken test from hanging."""

    def eventually(condition):
        deadline = time.monotonic() + 60
        while not (value := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return value

    return eventually


@pytest.fixture(scope="session")
def is_gone():
    def is_gone(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return is_gone


@pytest.fixture(scope="session")
def where():
    """A folder of wrong programs with a line to blame."""
    return ROOT / "tests/submissions/where"


@pytest.fixture(scope="module")
def however_slow_the_machine():
    """A warm engine otherwise leaves a run of more than half a second to a fresh process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("stress.programs.warm._MOST_SECONDS", 60)
        patch.setattr("stress.programs.processes.server._MOST_SECONDS", 60)
        yield
