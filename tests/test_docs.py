"""The manual's examples run, and print what it shows."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from stress.frontends import options as command_line

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text("utf-8") for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


def blocks(kind):
    found = (re.findall(rf"```{kind}\n(.*?)```", text, re.DOTALL) for text in PAGES.values())
    return sorted(block for page in found for block in page)


SESSIONS = [part for block in blocks("console") for part in block.split("$ sullae ")[1:]]


@pytest.fixture(autouse=True)
def _examples(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")


@pytest.mark.parametrize("session", SESSIONS, ids=lambda session: session.partition("\n")[0])
def test_a_command(session, sullae):
    arguments, *shown = session.splitlines()
    ended = sullae(*shlex.split(arguments))
    output, is_users_failure = ended.stdout, re.search(r"^✗ examples/", ended.stdout, re.MULTILINE)
    assert ended.returncode == (1 if is_users_failure else 0)
    assert shown
    for line in shown:
        assert re.sub(r"[\d,]+ \w+(, [\d.]+ s| pass)$", "", line) in output


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.partition("\n")[0])
def test_python(code, save, tmp_path):
    runner = ["-m", "pytest"] if "def test_" in code else []
    command = [sys.executable, *runner, save("test_example.py", code)]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            target = (page.parent / file).resolve()
            assert target.exists(), (page, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", PAGES[target], re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_option_is_documented():
    options = {name for option in command_line.ALL for name in option.opts if name[:2] == "--"}
    assert {name for name in options if f"`{name}" not in PAGES[ROOT / "docs/usage.md"]} == {
        "--help",
        "--version",
    }
