"""A native program that is restored in place starts each run as a new process would."""

import sys
from contextlib import closing

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stress.model.limits import Limits
from stress.model.run import Request
from stress.model.settings.tuning import ProcessTuning
from stress.model.verdict import Verdict
from stress.programs.builds.build import SourceCode
from stress.programs.engines import warm
from stress.programs.engines.fresh import Fresh

pytestmark = [
    pytest.mark.needs("c++"),
    pytest.mark.skipif(sys.platform != "linux", reason="the engine is for Linux"),
]
# A warm engine otherwise leaves a run of more than half a second to a fresh process.
PATIENT = ProcessTuning(warm_seconds=60, batch_seconds=60)
LIMITS = Limits(20, 1024, tuning=PATIENT)

# Each of these shows some state, and then changes it.
UNDONE = {
    "data": "show(initialised++)",
    "zeros": "show(zeros[n * 999983L % 50000000]++)",
    "many zeros": "for (int i = 0; i < 2000000; i += 1000) sum += zeros[i]++; show(sum)",
    "a large table": "show(table[0]++ + table[n * 99991L % 4000000]++)",
    "a static local": "static std::map<int, int> seen; show(seen[0]++)",
    "thread-local": "thread_local int runs = 5; show(runs++)",
    "a leak": "int *p = (int *) malloc(4000); show(p[500]); p[500] = 7",
    "a large leak": "int *p = (int *) malloc(3 << 20); show(p[n]); p[n] = 7",
    "a grown heap": "for (int i = 0; i < 300; i++) { int *p = new int[9999]; sum += p[999]++; }"
    "show(sum)",
    "the heap's end": "char *end = (char *) sbrk(0); show(sbrk(8192) == end); show(end[5000]++)",
    "a trimmed heap": "malloc_trim(0); show(mallinfo2().keepcost < 9000)",
    "a mapping": "auto p = (char *) mmap(0, 1L << 32, 3, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE,"
    "-1, 0); show(p[n]++)",
    "the stack": "show(deep(n % 3 * 200))",
    "qsort": "qsort(zeros, 300, 4, [](const void *, const void *) { return 0; })",
    "rand": "show(rand()); show(lrand48()); srand(n)",
    "strtok": 'static char words[] = "a b"; show(strlen(words)); strtok(words, " ")',
    "errno": "show(before); errno = n",
    "cout's format": "std::cout << 2.5 << 17 << std::fixed << std::hex",
    "cout's state": 'std::cout << "x"; std::cout.setstate(std::ios::badbit)',
    "no sync": "show(std::ios::sync_with_stdio(false))",
    "a buffer": 'static char own[99]; setvbuf(stdout, own, _IOFBF, 99); printf("own")',
    "unread input": "ungetc('1', stdin)",
    "a closed stdin": "show(close(0))",
    "a closed stdout": "fflush(stdout); close(1)",
    "a written stdin": 'show(lseek(0, 0, SEEK_END) < 999); if (write(0, "", 0)) {}',
    "a seek": 'printf("ab"); fseek(stdout, 0, SEEK_SET); printf("c")',
    "a table that is read": "for (int i = 0; i < 4000000; i += 999) sum += table[i]; show(sum)",
    "stderr": 'show(fprintf(stderr, "%9999d", n))',
    "exit handlers": 'atexit([] { puts("bye"); })',
    "the environment": 'show(!!getenv("SEEN")); setenv("SEEN", "1", 1)',
    "the arguments": "show(count); show(words[0][0]++)",
    "rounding": "show(fegetround()); show(fetestexcept(FE_DIVBYZERO)); fesetround(FE_UPWARD);"
    "feraiseexcept(FE_DIVBYZERO)",
    "the locale": "puts(setlocale(LC_ALL, 0))",
    "a blocked signal": "sigset_t old, all = {}; sigaddset(&all, SIGUSR1);"
    "sigprocmask(SIG_BLOCK, &all, &old); show(sigismember(&old, SIGUSR1))",
    "SIGPIPE": "show(signal(SIGPIPE, SIG_IGN) == SIG_IGN)",
    "an exception": "try { throw n; } catch (int thrown) { show(thrown); }",
    "exit": "exit(0)",
    "_exit": "_exit(0)",
    "exit in a catch": "show(!!std::current_exception()); try { throw 1; } catch (...) {exit(0);}",
}
NOT_UNDONE = {
    "a thread": "std::thread([] { show(1); }).join()",
    "a child": "if (!fork()) _exit(0)",
    "a file": 'show(!!fopen("left", "r")); fopen("left", "w")',
    "a descriptor": "show(dup(1))",
    "a handler": "signal(SIGUSR1, [](int) {})",
    "a timer": "alarm(100)",
    "the CPU clock": "show(clock() >= 0)",
    "its number": "show(getpid() > 0)",
    "a folder": 'show(chdir("/"))',
    "a limit": "rlimit none = {}; setrlimit(RLIMIT_CORE, &none)",
    "protection": "mprotect((char *) ((long) (zeros + 9999) & -65536L) + 65536, 65536, 0)",
    "a crash": "*(volatile int *) 0 = 1",
    "abort": "abort()",
    "a status": "exit(3)",
    "an overflow": "show(deep(1 << 30))",
}
ACTS = UNDONE | NOT_UNDONE
HEADERS = """cerrno cfenv clocale csignal cstring iostream malloc.h map sys/mman.h sys/resource.h
    thread unistd.h"""
PROGRAM = (
    "".join(f"#include <{header}>\n" for header in HEADERS.split())
    + """int initialised = 3, zeros[50000000], table[4000000] = {1};
void show(long value) { printf("%ld ", value); }
int deep(int depth) { volatile char a[9999]; a[0] = 1; return depth ? deep(depth - 1) + a[0] : 0; }
struct Last { ~Last() { puts("destroyed"); } } last;
int main(int count, char **words) {
    int before = errno, acts[9], length, n;
    scanf("%d %d", &n, &length);
    for (int i = 0; i < length; i++) scanf("%d", acts + i);
    for (long i = 0, sum = 0; i < length; i++) switch (acts[i]) {"""
    + "".join(f"\ncase {at}: {{ {code}; }} break;" for at, code in enumerate(ACTS.values()))
    + "}}"
)


def doing(*names, n=1):
    return " ".join(map(str, [n, len(names), *map(list(ACTS).index, names)])) + "\n"


@pytest.fixture(scope="module")
def source():
    return SourceCode("program", PROGRAM, "c++")


@pytest.fixture(scope="module")
def fresh(source):
    with closing(Fresh.of_source(source, LIMITS, {})) as engine:
        yield engine


@pytest.fixture(scope="module")
def restored(source):
    with closing(warm.recipe(source, LIMITS).start({})) as engine:
        yield engine


@pytest.mark.parametrize("name", UNDONE)
def test_each_kind_of_state_is_undone(fresh, restored, name):
    text = doing(name)
    outcomes = restored.run_some([Request(text)] * 3)
    assert [each.output for each in outcomes] == [fresh.run(text).output] * 3


@pytest.mark.parametrize("name", NOT_UNDONE)
def test_what_cannot_be_undone_gives_no_output(fresh, restored, name):
    texts = doing("data"), doing("data", name), doing("data", "zeros")
    before, during, after = restored.run_some(list(map(Request, texts)))
    is_a_crash = name in ("a crash", "abort", "a status", "an overflow")
    assert (during and during.verdict) == ("runtime-error" if is_a_crash else None)
    assert [before, after] == [fresh.run(texts[0]), fresh.run(texts[2])]


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.lists(st.sampled_from(list(UNDONE)), max_size=6), st.integers(0, 99)),
        min_size=2,
        max_size=6,
    )
)
def test_any_runs_equal_fresh_ones(fresh, restored, runs):
    for names, n in runs:
        expected, outcome = fresh.run(doing(*names, n=n)), restored.run(doing(*names, n=n))
        assert (outcome and outcome.output) == (None if expected.fault else expected.output)


def test_large_arrays_cost_only_the_pages_that_were_touched(source):
    with closing(warm.recipe(source, Limits(20, 12, tuning=PATIENT)).start({})) as engine:
        assert all(engine.run(doing("zeros", "a large table", n=n)) for n in range(50))


def memory_after(engine, *names):
    assert all(engine.run(doing(name)) for name in names)
    return psutil.Process(engine._server._process.pid).memory_info()


def test_one_large_run_does_not_slow_all_that_follow(source):
    with closing(warm.recipe(source, LIMITS).start({})) as engine:
        large = memory_after(engine, "many zeros").rss
        assert memory_after(engine, *["data"] * 100).rss < large - 7_000_000


def test_what_a_run_maps_is_unmapped(restored):
    assert memory_after(restored, "data").vms == memory_after(restored, "a mapping").vms


@pytest.mark.parametrize("large", ["many zeros", "a table that is read"])
def test_the_memory_of_a_short_run_is_held_to_the_limit(source, large):
    with closing(warm.recipe(source, Limits(20, 10, tuning=PATIENT)).start({})) as engine:
        answered = [bool(engine.run(doing(name))) for name in ("data", large, "data")]
    assert answered == [True, False, True]


def test_an_index_far_past_a_small_vector_still_crashes():
    text = "#include <vector>\nint main() { std::vector<int> v(9); return v[900000]; }"
    source = SourceCode("program", text, "c++")
    with (
        closing(Fresh.of_source(source, LIMITS, {})) as fresh,
        closing(warm.recipe(source, LIMITS).start({})) as engine,
    ):
        assert fresh.run("").verdict is Verdict.RUNTIME_ERROR
        assert "SIGSEGV" in engine.run("").fault.words


def test_the_replies_before_a_hang_are_not_lost():
    text = (
        '#include <stdio.h>\nint main() { for (volatile int c = getchar(); c == 48;); puts("ok"); }'
    )
    with closing(
        warm.recipe(SourceCode("program", text, "c"), Limits(1, 64, tuning=PATIENT)).start({})
    ) as engine:
        outcomes = engine.run_some([Request(text) for text in "11101"])
    assert [each and each.output for each in outcomes] == ["ok\n"] * 3 + [None]
