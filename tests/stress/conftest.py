import shutil
from pathlib import Path

import pytest

import stress

# The problem is the largest of some numbers.
READ = "input()\na = list(map(int, input().split()))\n"
PROGRAMS = {
    "generator": "import random\nn = random.randint(1, 30)\nprint(n)\n"
    "print(*[random.randint(-500, 500) for _ in range(n)])",
    "correct": READ + "print(sorted(a)[-1])",
    "wrong": READ + "print(max(a) + (len(a) > 2 and sorted(a)[-2] > 70))",
}


class Largest:
    least = "3\n0 71 71\n"
    right, wrong, read = READ + "print(max(a))", PROGRAMS["wrong"], READ

    def __init__(self, save):
        self._save = save
        self.files = {name: save(f"{name}.py", text) for name, text in PROGRAMS.items()}
        self.arguments = "--generator=generator.py", "--reference=correct.py"

    def check(self, mine=PROGRAMS["wrong"], **options):
        """A program is a path, or the text of a Python file."""
        options = {
            "generator": self.files["generator"],
            "reference": self.files["correct"],
        } | options
        for role in {"generator", "reference", "validator", "checker"} & options.keys():
            if isinstance(options[role], str):
                options[role] = self._save(f"my {role}.py", options[role])
        mine = self._save("mine.py", mine) if isinstance(mine, str) else mine
        return stress.check(mine, **{"cases": 200, "seed": 1} | options)


@pytest.fixture
def largest(save, tune):
    # These last resorts take most of the time to shrink, and this problem needs neither.
    tune("sources", most_mutations=20, runs_after_shrinking=40)
    return Largest(save)


@pytest.fixture
def short_opening(tune):
    """A generator's whole opening is made even for a few `cases`, and that can be slow."""
    tune("sources", opening_runs=16, smallest_runs=5, uniform_runs=5)


@pytest.fixture
def judges(tmp_path):
    """Solutions as people bring them, with whatever they have, in the test's folder."""
    saved = Path(__file__).parents[1] / "submissions/judges"
    return shutil.copytree(saved, tmp_path, dirs_exist_ok=True)


class Statement:
    """A statement of the same problem as `largest`, in which each part can be replaced."""

    numbers = (
        "The second line contains $n$ integers $a_1, a_2, \\ldots, a_n$ ($1 \\le a_i \\le 99$)."
    )
    unread = "It is guaranteed that the old king likes these numbers."

    def __call__(self, more="", output="Print the largest.", samples=None, numbers=numbers):
        samples = [("4\n5 9 2 7", "9"), ("3\n8 1 4", "8")] if samples is None else samples
        text = (
            "# Largest\n\nTime limit: 3 seconds\n\nMemory limit: 128 MB\n\nFind the largest.\n\n"
            "## Input\n\nThe first line contains one integer $n$ ($1 \\le n \\le 50$).\n\n"
            f"{numbers} {more}\n\n## Output\n\n{output}\n"
        )
        for number, (given, answer) in enumerate(samples, 1):
            text += f"\n## Sample Input {number}\n\n```\n{given}\n```\n"
            text += f"\n## Sample Output {number}\n\n```\n{answer}\n```\n"
        return text


@pytest.fixture
def statement():
    return Statement()
