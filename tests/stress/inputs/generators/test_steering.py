"""Generators as people write them."""

import runpy
import sys
from pathlib import Path

import pytest

import stress
from stress.inputs.generators.generator import Generator
from stress.inputs.generators.shims import steer
from stress.inputs.generators.steering import Steering
from stress.model.limits import Limits
from stress.programs.languages.definition import SHIMS
from stress.programs.tool import File

SHOW = "\nprint(len(a))\nprint(*a)"
CPP = """#include "testlib.h"
#include <iostream>
int main(int argc, char *argv[]) {
    registerGen(argc, argv, 1);
    std::ios::sync_with_stdio(false);
    int n = SIZE;
    std::cout << n << "\\n";
    while (n--) std::cout << VALUE << " \\n"[!n];
}"""


@pytest.mark.parametrize(
    "code",
    [
        "from random import *\na = [randint(-500, 500) for _ in range(randrange(1, 30))]",
        "import random, sys\nr = random.Random(int(sys.argv[1]))\n"
        "a = [r.choice(range(500)) for _ in range(r.randint(1, 30))]",
        "import random, sys\nrandom.seed(sys.argv[1])\n"
        "a = random.choices(range(500), k=random.randint(1, 30))",
        "import random as r\na = [int(r.random() * 500) for _ in range(1 + int(30 * r.random()))]",
        "import random\na = [random.getrandbits(9) for _ in range(1 + random.getrandbits(5))]",
        "import secrets\na = [secrets.randbelow(500) for _ in range(1 + secrets.randbelow(30))]",
        "from random import *\na = [randint(0, 500) for _ in range(randint(1, 30))]\n"
        "with open(1, 'w') as out: print(len(a), file=out); print(*a, file=out); exit()",
    ],
    ids=["star", "instance", "choices", "floats", "bits", "secrets", "closes"],
)
def test_every_form_of_random_is_shrunk(code, largest):
    found = largest.check(generator=code + SHOW).counterexample
    assert len(found.input) == len(largest.least)
    assert (found.minimal, found.pair) == ("local", None)


@pytest.mark.parametrize(
    "code",
    [
        "a = random.sample(range(500), n)",
        "a = list(range(60, 60 + n))\nrandom.shuffle(a)",
        "a = set()\nwhile len(a) < n: a.add(random.randint(0, 500))",
    ],
    ids=["sample", "shuffle", "until-new"],
)
def test_a_shrunk_input_is_one_that_the_generator_can_make(code, largest):
    found = largest.check(generator=f"import random\nn = random.randint(1, 16)\n{code}{SHOW}")
    _, *numbers = found.counterexample.input.split()
    assert len(set(numbers)) == len(numbers) == (13 if "shuffle" in code else 3)


@pytest.mark.needs("c++")
@pytest.mark.parametrize(
    ("size", "value"),
    [
        ("rnd.next(1, 30)", "rnd.next(-500, 500)"),
        ("1 + rnd.next(30) + !argv[1]", "int(500 * rnd.next())"),
    ],
    ids=["plain", "arguments"],
)
def test_testlib_is_steered(size, value, largest, save, programs):
    save("testlib.h", programs["testlib.h"])
    generator = save("gen.cpp", CPP.replace("SIZE", size).replace("VALUE", value))
    assert len(largest.check(generator=generator).counterexample.input) == len(largest.least)


@pytest.mark.needs("c")
def test_any_other_generator_runs_by_its_seed(largest, save):
    code = """#include <stdio.h>
#include <stdlib.h>
int main(int c, char **v) {
    srand48(atoi(v[1]));
    int n = 3 + lrand48() % 30;
    for (printf("%d\\n", n); n--;) printf("%ld ", lrand48() % 500);
}"""
    result = largest.check(generator=save("gen.c", code))
    assert (result.counterexample.input[:2], result.counterexample.minimal) == ("3\n", None)
    assert "gen.c cannot be shrunk: only the usual draws" in str(result)
    assert "cannot walk" in largest.check(generator=save("gen.c", code), mode="exhaustive").message


def test_a_generator_that_cannot_repeat_itself_still_replays(largest, tune):
    tune("sources", unsteered_runs_after_shrinking=10)
    code = "import os, random\na = [random.randint(80, 99), *os.urandom(9)]"
    result = largest.check(generator=code + SHOW)
    assert "randomness that we cannot reach" in str(result)
    again = largest.check(input=result.counterexample.file).counterexample
    assert again.input == result.counterexample.input


def test_a_generator_may_use_packages_and_the_files_beside_it(largest, save, tmp_path):
    save("sizes.py", "MOST = 4")
    code = "import click, random, sizes\na = [random.randint(0, 99) for _ in range(sizes.MOST)]"
    assert largest.check(largest.right, generator=code + SHOW, cases=3, mode="random").cases == 3
    assert not list(tmp_path.glob("__pycache__"))


@pytest.mark.parametrize("mode", ["auto", "exhaustive"])
def test_a_generator_with_few_inputs_is_run_to_its_end(mode, largest):
    code = "from random import *\nimport sys\nfirst = int(sys.argv[1])\nseed(first)\n"
    code += "a = [randint(69, 72) for _ in range(randint(1, 4))]" + SHOW
    result = largest.check(largest.right, generator=code, mode=mode, cases=10**6)
    assert (result.cases, result.thin) == (4 + 4**2 + 4**3 + 4**4, False)
    assert "all that the generator can make" in str(result)
    found = largest.check(generator=code, mode=mode).counterexample
    assert (found.input, found.minimal) == ("3\n69 71 71\n", "proved")


@pytest.mark.parametrize(
    "code",
    [
        "import random, sys\nseed = int(sys.argv[1])\na = [random.randrange(6), int(seed == -1)]",
        "import random\na = [0, 0]\nwhile a[0] == a[1]: a = random.choices([0, 1, 2], k=2)",
    ],
    ids=["seed", "endless draws"],
)
def test_a_walk_that_may_miss_inputs_claims_nothing(code, largest, tune):
    tune("sources", stale_origins=50, walk_runs=50)
    result = largest.check(largest.right, generator=code + SHOW, cases=10**6)
    assert (result.verdict, result.cases) == ("pass", 6)
    assert "all that" not in str(result)


@pytest.mark.parametrize(
    "rare",
    ["len(a) > 9 and len(set(a)) == 1", "len(a) > 9 and max(a) < 0", "a == [500] * 30", "a == [0]"],
)
@pytest.mark.without("shrinking")
def test_the_opening_meets_what_uniform_draws_miss(rare, largest):
    mine = f"{largest.read}print(max(a) + ({rare}))"
    assert largest.check(mine, cases=None, budget=None).verdict == "wrong-answer"
    assert largest.check(mine, mode="random", cases=150).passed


@pytest.mark.parametrize(
    "language", ["python", pytest.param("c++", marks=pytest.mark.needs("c++"))]
)
@pytest.mark.without("shrinking")
def test_every_draw_of_a_long_input_is_steered(language, largest, save, programs, tune):
    tune("sources", opening_runs=4, smallest_runs=2, uniform_runs=2)
    generator = "from random import *\na = [randint(0, 99) for _ in range(randint(1, 9000))]" + SHOW
    if language == "c++":
        save("testlib.h", programs["testlib.h"])
        code = CPP.replace("SIZE", "rnd.next(1, 9000)").replace("VALUE", "rnd.next(100)")
        generator = save("gen.cpp", code)
    mine = largest.read + "print(max(a) + (a == [99] * 9000))"
    assert not largest.check(mine, generator=generator, cases=5).passed


@pytest.mark.needs("c++")
@pytest.mark.without("shrinking")
def test_testlib_is_told_that_lines_end_as_on_linux(largest, save, programs):
    """On Windows, its validators otherwise demand CRLF."""
    save("testlib.h", programs["testlib.h"])
    code = '#include "testlib.h"\nint main() {\n#ifndef FOR_LINUX\nreturn 3;\n#endif\n}'
    assert largest.check(validator=save("validator.cpp", code)).verdict == "wrong-answer"


def test_the_smallest_needs_every_smaller_input_to_have_run(largest):
    """The walk meets the whole generator, but one small input cannot be judged."""
    generator = "import random\nprint(1)\nprint(random.randint(1, 9))"
    mine = largest.read + "print(a[0] % 7)"
    assert largest.check(mine, generator=generator).counterexample.minimal == "proved"
    reference = largest.read + "assert a != [3]\nprint(a[0])"
    found = largest.check(mine, generator=generator, reference=reference).counterexample
    assert (found.input, found.minimal) == ("1\n7\n", "local")


def test_functions_from_text_to_text():
    import random

    def generator(seed):
        return " ".join(str(random.randint(1, 99)) for _ in range(random.randint(1, 20)))

    result = stress.check(
        lambda text: max(text.split()),
        generator=generator,
        reference=lambda text: max(map(int, text.split())),
    )
    assert (result.counterexample.input, result.counterexample.actual) == ("10 2", "2")
    assert "again      <lambda>('10 2')" in str(result)


def test_a_walk_that_finds_nothing_new_does_not_hold_up_the_search(largest, save):
    log = str(save("runs", ""))
    code = f"import random\nopen({log!r}, 'a').write('x')\na = [random.getrandbits(60) >> 40]"
    assert largest.check(largest.right, generator=code + SHOW, cases=200).cases == 200
    assert len(Path(log).read_text()) < 2000


@pytest.mark.needs("c++")
@pytest.mark.skipif(sys.platform != "linux", reason="the engine is for Linux")
def test_steering_makes_no_system_call_that_needs_a_fresh_process(save, programs):
    save("testlib.h", programs["testlib.h"])
    code = CPP.replace("SIZE", "rnd.next(1, 9)").replace("VALUE", "rnd.next(9)")
    tool = Generator.from_code(File(save("gen.cpp", code)), Limits(10, 512)).tool
    outcomes = [tool.run(Steering(seed).request(recorded=9)) for seed in (1, 2)]
    tool.close()
    assert not outcomes[1].fresh
    assert "\0" in outcomes[1].output


@pytest.mark.needs("c++")
@pytest.mark.parametrize(
    ("name", "seed"),
    [("gen.cpp", "(long) new char >> 12"), ("gen.cpp", "time(0)"), ("gen.c", "time(NULL)")],
)
def test_a_generator_that_ignores_its_seed_still_varies(name, seed, largest, save):
    headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
    code = f'{headers}int main() {{ srand({seed}); printf("1\\n%d", rand()); }}'
    assert largest.check(largest.right, generator=save(name, code), cases=50).cases == 50


@pytest.mark.skipif("sys.platform != 'linux'")
def test_steering_lets_a_plain_generator_run_without_a_fork(monkeypatch, save, largest):
    monkeypatch.setenv("SULLAE_OUTPUT_LIMIT", "1")
    server = runpy.run_path(str(SHIMS / "python_server.py"))
    save("build/generator.py", largest.files["generator"].read_text())
    folder = save("build/main.py", Path(steer.__file__).read_text(encoding="utf-8")).parent
    imports, words = server["_imports_and_words"](str(folder))
    assert imports <= set(server["_PLAIN"].split())
    assert server["_holders"](list(map(__import__, {*imports, "builtins"})), words)
