import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from stress.limits.shapes.large_inputs import LargeInputs
from stress.model.settings.options import Options
from stress.problems.resolving import targets


class Planned:
    """A problem's large inputs, and their words."""

    def __init__(self, problem):
        self.inputs = LargeInputs(problem.known_bounds)
        self.made = list(filter(None, map(self.inputs.make, self.inputs.standard())))
        self.words = [each.text.split() for each in self.made]
        self.descriptions = [self.inputs.described(each)[1] for each in self.made]

    @property
    def is_at_the_limits(self):
        return bool(self.inputs.families) and self.inputs.families[0].is_at_the_limits


@pytest.fixture
def planned(save, tmp_path, programs):
    problems = []

    def planned(files):
        shutil.rmtree(tmp_path / "problem", ignore_errors=True)
        usual = {"testlib.h": programs["testlib.h"], "correct.py": "print(len(open(0).read()) % 7)"}
        for name, text in (usual | files).items():
            save(f"problem/{name}", text)
        target = targets.resolve(None, tmp_path / "problem", Options())
        with ThreadPoolExecutor(1) as threads:
            problems.append(target.setup.build(target.effort, threads))
        return Planned(problems[-1])

    yield planned
    for problem in problems:
        problem.close()
