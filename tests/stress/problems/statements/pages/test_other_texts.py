import random
import subprocess
import sys
from pathlib import Path

import pytest

from stress.model.verdict import CheckError
from stress.problems.statements.pages.parsing import parse
from stress.problems.statements.pages.recognising import looks_like_a_statement

ROOT = Path(__file__).parents[5]
STATEMENTS = [
    "## Input\n\n> $N$\n\n- $1 \\le N$\n\n## Output\n\nIt.\n\n"
    "```input1\n1\n```\n```output1\n2\n```",
    "<!DOCTYPE html><h2>입력</h2><p>첫째 줄에 <var>N</var></p><h2>출력</h2><pre>1</pre>",
    "Time Limit: 1 sec\nInput\nA \ni\n\u200b\n ≤9\n"
    "Sample Input 1\n1\nSample Output 1\n2\nIt is so.",
    "Example 1:\nInput: a = [1]\nOutput: 2\nConstraints:\n1 <= ai <= 105",
    "<h5>입출력 예</h5><table><tr><th>a</th><th>result</th></tr>"
    "<tr><td>1</td><td>2</td></tr></table>",
]
PIECES = [
    *'$`{}_^\\<>|*#&\n\t :"\x00\ud800\u200b\ufdd0\ufdd3≤',
    *("$$$", "\\frac", "\\(", "```", "> ", "<pre>", "</p>", "<sub>", "<math>", "<table>", "<td>"),
    *("&#xfdd0;", "&#0;", "<blockquote>", "<hr>", "\nInput\n", "\n## Output\n", "9" * 5000, " \n"),
]


@pytest.mark.parametrize("text", STATEMENTS)
def test_a_statement_is_recognised(text):
    assert looks_like_a_statement(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# My solutions\n\nFrom https://www.acmicpc.net/problem/1001\n\n## Examples\n\n## Notes",
        "# resize\n\n## Input\n\nA picture.\n\n## Output\n\nA smaller one.\n\n## Example\n",
        (ROOT / "README.md").read_text(encoding="utf-8"),
        (ROOT / "README.ko.md").read_text(encoding="utf-8"),
    ],
    ids=["empty", "a list", "a manual", "ours", "ours in Korean"],
)
def test_another_readme_is_not(text):
    assert not looks_like_a_statement(text)


def test_recognising_imports_no_parser():
    code = "import sys, stress.problems.statements.pages.recognising; print(*sys.modules)"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"lxml", "markdown_it", "pylatexenc"} & set(ended.stdout.split())


@pytest.mark.parametrize("text", ["", "<!DOCTYPE html>", "## Description\n\nA tool.", "1 2\n3"])
def test_a_text_without_sections_is_refused_by_name(text):
    with pytest.raises(CheckError, match=r"B\.txt is not a statement"):
        parse(text, "B.txt")


@pytest.mark.parametrize(
    ("piece", "times", "reason"),
    [
        ("a", 2_000_001, "characters$"),
        ("<br>", 60_001, "tags"),
        ("<div>", 300, "levels of nested tags"),
        ("\n", 10_001, "lines"),
        ("*a", 20_001, "characters of Markdown"),
        ("<p>abcdefghi</p>", 6_001, "characters of prose"),
        ("<p>$a_{{{at}}}$</p>", 2_000, "characters of formulas"),
    ],
)
def test_too_large_a_text_is_refused_with_the_reason(piece, times, reason):
    body = piece * times
    if "{at}" in piece:
        body = "".join(piece.format(at=at) for at in range(times))
    with pytest.raises(CheckError, match=rf"B\.md is too large .* {reason}"):
        parse(f"## Input\n\n{body}", "B.md")


def test_a_large_sample_is_read():
    numbers = "1 " * 400_000 + "\n"
    page = parse(f"```input1\n{numbers}```\n```output1\n1\n```", "a")
    assert page.examples[0].given == numbers


def test_a_damaged_statement_is_read_or_refused():
    rng = random.Random(1)
    read = 0
    for _ in range(1500):
        text = rng.choice(STATEMENTS)
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(PIECES) + text[at + rng.randint(0, 2) :]
        try:
            page = parse(text, "a")
        except CheckError:
            continue
        read += 1
        for each in page.story + page.constraints + page.input + page.output:
            assert not set(each.text) & set("\ufdd0\ufdd1\ufdd2\ufdd3\u200b\xa0\t"), text
            assert each.is_a_block or "\n" not in each.text, text
    assert read > 700
