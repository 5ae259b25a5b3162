"""Each has two validators: a function, and the body of one in C++ for testlib."""

import collections
import itertools
import random
import sys

from bugs.writing import ints


class Window:
    """Adds up each window anew. That is slow only where K is near N / 2."""

    testlib = """int n = number(1, 100000, "N", ' '); number(1, n, "K", '\\n');
        inf.readInts(n, -100, 100, "a"); inf.readEoln();"""

    def generator():
        n = random.randint(1, 10)
        print(n, random.randint(1, n))
        print(*(random.randint(-9, 9) for _ in range(n)))

    def validator():
        (n, k), a = ints(), ints()
        assert 1 <= k <= n == len(a) <= 100_000
        assert max(map(abs, a)) <= 100

    def correct():
        (n, k), sums = ints(), [0, *itertools.accumulate(ints())]
        print(max(sums[i + k] - sums[i] for i in range(n - k + 1)))

    def wrong():
        (n, k), a = ints(), ints()
        print(max(sum(a[i : i + k]) for i in range(n - k + 1)))


class Depth:
    """Walks a tree by recursion, which fails only on a deep one."""

    testlib = """int n = number(2, 50000, "N", '\\n');
        for (int i = 2; i <= n; i++) number(1, i - 1, "parent", '\\n');"""

    def generator():
        n = random.randint(2, 10)
        print(n)
        for vertex in range(2, n + 1):
            print(random.randint(1, vertex - 1))

    def validator():
        [n] = ints()
        assert 2 <= n <= 50_000
        assert all(1 <= int(input()) < vertex for vertex in range(2, n + 1))

    def correct():
        depths = [0, 0]
        for _ in range(int(input()) - 1):
            depths.append(depths[int(input())] + 1)
        print(depths[-1])

    def wrong():
        parents = [0, 0, *(int(input()) for _ in range(int(input()) - 1))]

        def depth(vertex):
            return 0 if vertex == 1 else depth(parents[vertex]) + 1

        print(depth(len(parents) - 1))


class Different:
    """Looks each number up in a list. That is slow only where many differ."""

    testlib = """int n = number(1, 100000, "N", '\\n');
        inf.readInts(n, 1, 1000000000, "a"); inf.readEoln();"""

    def generator():
        n = random.randint(1, 10)
        print(n)
        print(*(random.randint(1, 9) for _ in range(n)))

    def validator():
        [n], a = ints(), ints()
        assert 1 <= n == len(a) <= 100_000
        assert 1 <= min(a) <= max(a) <= 10**9

    def correct():
        input()
        print(len(set(ints())))

    def wrong():
        _, met = input(), []
        for number in ints():
            if number not in met:
                met.append(number)
        print(len(met))


class Ranges:
    """Adds up each range anew. That is slow only where they are wide."""

    testlib = """int n = number(1, 50000, "N", ' '), q = number(1, 50000, "Q", '\\n');
        inf.readInts(n, 1, 1000, "a"); inf.readEoln();
        while (q--) { int l = number(1, n, "l", ' '); ensure(l <= number(1, n, "r", '\\n')); }"""

    def generator():
        n = random.randint(1, 8)
        q = random.randint(1, 8)
        print(n, q)
        print(*(random.randint(1, 9) for _ in range(n)))
        for _ in range(q):
            left = random.randint(1, n)
            print(left, random.randint(left, n))

    def validator():
        (n, q), a = ints(), ints()
        assert 1 <= n == len(a) <= 50_000
        assert 1 <= q <= 50_000
        assert 1 <= min(a) <= max(a) <= 1000
        assert all(1 <= left <= right <= n for left, right in (ints() for _ in range(q)))

    def correct():
        (_, q), sums = ints(), [0, *itertools.accumulate(ints())]
        for left, right in (ints() for _ in range(q)):
            print(sums[right] - sums[left - 1])

    def wrong():
        (_, q), a = ints(), ints()
        for left, right in (ints() for _ in range(q)):
            print(sum(a[left - 1 : right]))


class Inversions:
    """Sorts by insertion to count them. That is quick on rising numbers."""

    testlib = """int n = number(1, 30000, "N", '\\n');
        vector<int> a = inf.readInts(n, 1, n, "p"); inf.readEoln();
        ensure((int) set<int>(a.begin(), a.end()).size() == n);"""

    def generator():
        n = random.randint(1, 10)
        print(n)
        print(*random.sample(range(1, n + 1), n))

    def validator():
        [n] = ints()
        assert 1 <= n <= 30_000
        assert sorted(ints()) == list(range(1, n + 1))

    def correct():
        tree, total = [0] * (int(input()) + 1), 0
        for number in reversed(ints()):
            at = number
            while at:
                total, at = total + tree[at], at & at - 1
            while number < len(tree):
                tree[number] += 1
                number += number & -number
        print(total)

    def wrong():
        _, a, total = input(), ints(), 0
        for at in range(len(a)):
            while at and a[at - 1] > a[at]:
                a[at - 1], a[at] = a[at], a[at - 1]
                at, total = at - 1, total + 1
        print(total)


class Neighbours:
    """Keeps a graph as a table, which takes too much memory."""

    testlib = """int n = number(2, 20000, "N", ' '), m = number(1, 50000, "M", '\\n');
        while (m--) { int u = number(1, n, "u", ' '); ensure(u != number(1, n, "v", '\\n')); }"""

    def generator():
        n = random.randint(2, 8)
        m = random.randint(1, 8)
        print(n, m)
        for _ in range(m):
            print(*random.sample(range(1, n + 1), 2))

    def validator():
        n, m = ints()
        assert 2 <= n <= 20_000
        assert 1 <= m <= 50_000
        assert all(1 <= min(edge) < max(edge) <= n for edge in (ints() for _ in range(m)))

    def correct():
        _, m = ints()
        print(len({max(edge) for edge in (ints() for _ in range(m)) if min(edge) == 1}))

    def wrong():
        n, m = ints()
        table = [[0] * (n + 1) for _ in range(n + 1)]
        for u, v in (ints() for _ in range(m)):
            table[u][v] = table[v][u] = 1
        print(sum(table[1]))


class Pairs:
    """Removes equal neighbours again and again. That is slow only on deep nesting."""

    testlib = """inf.readToken("[a-z]{1,200000}", "S"); inf.readEoln();"""

    def generator():
        length = random.randint(1, 10)
        print("".join(random.choice("ab") for _ in range(length)))

    def validator():
        word = input()
        assert 1 <= len(word) <= 200_000
        assert word.isalpha()

    def correct():
        stack = []
        for letter in input():
            stack.pop() if stack and stack[-1] == letter else stack.append(letter)
        print(len(stack))

    def wrong():
        word = input()
        while pair := next((a + b for a, b in itertools.pairwise(word) if a == b), ""):
            word = word.replace(pair, "")
        print(len(word))


class Counts:
    """Counts a number anew for each question. That is slow only if there are both kinds."""

    testlib = """for (int q = number(1, 100000, "Q", '\\n'); q; q--)
        number(0, 1, "kind", ' '), number(1, 1000, "x", '\\n');"""

    def generator():
        q = random.randint(1, 10)
        print(q)
        for _ in range(q):
            print(random.randint(0, 1), random.randint(1, 9))

    def validator():
        [q] = ints()
        assert 1 <= q <= 100_000
        assert all(kind in (0, 1) and 1 <= x <= 1000 for kind, x in (ints() for _ in range(q)))

    def correct():
        counts = collections.Counter()
        for kind, x in (map(int, line.split()) for line in sys.stdin.readlines()[1:]):
            print(counts[x]) if kind else counts.update([x])

    def wrong():
        numbers = []
        for kind, x in (map(int, line.split()) for line in sys.stdin.readlines()[1:]):
            print(numbers.count(x)) if kind else numbers.append(x)
