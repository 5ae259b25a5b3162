"""The inputs that constraints make, and whole checks with them."""

import networkx as nx
import pytest

import stress

ARRAY = "N; A[N]; 1 <= N <= 3000; -500 <= A <= 500"
GRAPH = "N M; M lines: u v; 2 <= N <= 300; 0 <= M <= 600; 1 <= u, v <= N; u v: "


def is_simple(graph):
    return not nx.number_of_selfloops(graph) and len(nx.Graph(graph).edges) == len(graph.edges)


@pytest.mark.parametrize(
    ("properties", "holds"),
    [
        ("simple", is_simple),
        ("connected", nx.is_weakly_connected),
        ("simple, connected", lambda graph: is_simple(graph) and nx.is_weakly_connected(graph)),
        ("acyclic", nx.is_directed_acyclic_graph),
        ("tree; M = N - 1", nx.is_tree),
    ],
)
def test_networkx_agrees_about_graphs(properties, holds, described):
    def judged(text):
        (count, _), *edges = (tuple(map(int, line.split())) for line in text.splitlines())
        graph = nx.empty_graph(range(1, count + 1), nx.MultiDiGraph)
        graph.add_edges_from(edges)
        return holds(graph)

    found = described(GRAPH + properties)
    small, large = found.inputs(), found.at_the_limits()
    assert (len(small) > 100, len(large) > 2) == (True, True)
    assert all(map(judged, small + large))
    unruly = described(GRAPH.removesuffix("; u v: ")).inputs()
    assert list(map(found.accepts, unruly)) == list(map(judged, unruly))


def test_each_size_that_shares_a_sum_is_the_greatest_once(described):
    found = described("T tests:; N; A[N]; 1 <= T <= 500; 1 <= N <= 900; sum N <= 900; 0 <= A <= 9")
    sizes = [list(map(int, text.split("\n")[1:-1:2])) for text in found.at_the_limits()]
    assert (max(map(len, sizes)), max(map(max, sizes)), max(map(sum, sizes))) == (500, 900, 900)


def test_a_failure_is_found_and_shrunk(largest):
    found = largest.check(generator=None, constraints=ARRAY, cases=2000).counterexample
    assert (found.input, found.minimal) == (largest.least, "local")


def test_a_pass_goes_on_to_the_limits(largest):
    result = largest.check(largest.right, generator=None, constraints=ARRAY, large=0.01)
    assert (result.passed, result.thin, result.large.sizes) == (True, False, (("N", 3000),))


@pytest.mark.without("the line")
def test_a_bug_at_the_limits_is_shrunk_to_its_size(largest):
    mine = largest.read + "assert len(a) <= 1000\nprint(max(a))"
    found = largest.check(mine, generator=None, constraints=ARRAY).counterexample
    assert (found.verdict, found.input.split()[0]) == ("runtime-error", "1001")


def test_few_inputs_all_run(largest):
    few = "N; A[N]; 1 <= N <= 3; 70 <= A <= 73"
    result = largest.check(largest.right, generator=None, constraints=few, cases=None, large=0)
    assert result.cases == 4 + 4**2 + 4**3
    found = largest.check(generator=None, constraints=few).counterexample
    assert (found.input, found.minimal) == ("3\n70 71 71\n", "proved")


def test_a_generators_input_that_breaks_them_is_not_the_users_fault(largest):
    mine = largest.read + "print(max(a) + (max(a) == 500))"
    assert not largest.check(mine).passed
    result = largest.check(mine, constraints="N; A[N]; 1 <= N <= 30; -500 <= A < 500", large=0)
    assert (result.passed, bool(result.ran.dropped)) == (True, True)


def test_a_sample_that_breaks_them_names_both_lines(largest, save, sullae):
    save("p/constraints.txt", "N\nA[N]\n1 <= N <= 9\n1 <= A <= 10\n")
    save("p/sample1.in", "2\n5 100\n")
    ended = sullae(save("mine.py", largest.right), "--problem=p", "--reference=correct.py")
    said = " ".join((ended.stdout + ended.stderr).split())
    assert ended.returncode == 2
    assert "constraints.txt, line 4: line 2 of sample1.in does not fit: A is 100" in said


def test_with_no_judge_they_still_find_a_crash(save):
    mine = save("mine.py", "a, b = map(int, input().split())\nprint(a // b)")
    found = stress.check(mine, constraints="a b; |a|, |b| <= 10^9").counterexample
    assert (found.verdict, found.input) == ("runtime-error", "0 0\n")


def test_some_large_graph_has_the_longest_path_that_there_can_be(described):
    def farthest(text):
        edges = (map(int, line.split()) for line in text.splitlines()[1:])
        graph = nx.Graph((u, v, {"weight": w}) for u, v, w in edges)
        return max(nx.single_source_dijkstra_path_length(graph, 1).values())

    graph = GRAPH.replace("lines: u v", "lines: u v w") + "simple, connected; 1 <= w <= 1000"
    assert max(map(farthest, described(graph).at_the_limits())) == 299 * 1000


def test_a_pass_says_that_a_slow_reference_kept_the_numbers_small(save):
    mine = save("a.py", "print(int(input()))")
    slow = save("b.py", "print(sum(1 for _ in range(int(input()))))")
    result = stress.check(mine, reference=slow, constraints="N; 1 <= N <= 1e12", cases=200, large=0)
    assert "too slow for great numbers" in str(result)


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("N M; M lines: u v; 1 <= N <= 2; 0 <= M <= 1; 1 <= u < v <= N", "1 0, 2 0, 2 1 1 2"),
        ("M N; M lines: u v; 1 <= N <= 2; 0 <= M <= 1; 1 <= u < v <= N", "0 1, 0 2, 1 2 1 2"),
        ("N; N-1 lines: u v; 1 <= N <= 2; 1 <= u < v <= N; u v: tree", "1, 2 1 2"),
        ("N; A[N-1]; 1 <= N <= 2; 2 <= A; A <= N", "1, 2 2"),
        ("N; A[N]; 0 <= N <= 1; 1 <= A <= N", "0, 1 1"),
        ("N K; A[N-1]; 1 <= K <= N <= 2; 1 <= A < N", "1 1, 2 1 1, 2 2 1"),
    ],
)
def test_the_bounds_of_absent_values_rule_out_no_input(described, text, valid):
    found = described(text)
    made = list(filter(None, found.every_run()))
    assert {" ".join(each.split()) for each in made} == set(valid.split(", "))
    assert all(map(found.accepts, made))


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("N; A[N]; 1 <= A <= N <= 1", "1 1"),
        ("N M; A[M]; N <= 2; 0 <= M <= 1; 1 <= A < N", "2 0, 2 1 1"),
        ("N K M; A[M]; 1 <= N <= 2; 1 <= K <= M <= 1; 1 <= A < N", "2 1 1 1"),
    ],
)
def test_the_bounds_of_values_still_narrow_a_name_that_needs_them(described, text, valid):
    made = [" ".join(each.split()) if each else None for each in described(text).every_run()]
    assert set(made) == set(valid.split(", "))


@pytest.mark.parametrize(
    ("bounds", "valid"),
    [("1 <= A_i <= 2i - 1", "1 2, 1 3"), ("i <= A_i <= 3", "1 2, 1 3, 2 3, 3 2")],
)
def test_distinct_values_may_be_bounded_only_by_their_index(described, bounds, valid):
    made = filter(None, described(f"A[2]; {bounds}; A: distinct").every_run())
    assert set(map(str.strip, made)) == set(valid.split(", "))
