import pytest

from stress.model import online_judges
from stress.problems.statements.page import Example, Paragraph
from stress.problems.statements.pages.parsing import parse

LANTERNS = r"""Score : $300$ points

## Problem Statement

There are $N$ **lanterns**.<br>
Each is lit or
dark.

## Notes

A lantern is a lamp.

## Constraints

- $1 \leq A_i &lt; B_i \leq 10^{9}$
- $S_{i}*T_{i}*U$ is `on`.
    - It costs \$5.

## Input

The format is:

> $N$ $Q$
>
> $S_{1,1}$$S_{1,2}$ ... `end`
>
> :
>
> Lamp $\mathrm{query}_Q$

A query is one of:

> $1$ $x$
> $2$ $x$ $y$

## Output

Print the count.

```input1
1 *2*  $a$

```

```output1
&lt;
```

It is the only one.
"""


def texts(paragraphs):
    return [each.text for each in paragraphs]


def of_the_input(html):
    return texts(parse(f"### 입력\n\n{html}\n", "a").input)


def test_markdown_is_sorted_into_sections():
    page = parse(LANTERNS, "a")
    assert texts(page.story) == ["There are $N$ lanterns.", "Each is lit or dark."]
    assert texts(page.constraints) == [
        "$1 ≤ A_i < B_i ≤ 10^9$",
        "$S_i*T_i*U$ is `on`.",
        "It costs `$`5.",
    ]
    assert texts(page.output) == ["Print the count."]
    assert page.examples == (Example("1 *2*  $a$\n\n", "<\n"),)
    assert (page.title, page.site, page.is_interactive) == ("", online_judges.CONTEST_SITE, False)


def test_each_format_is_one_block():
    assert parse(LANTERNS, "a").input == (
        Paragraph("The format is:"),
        Paragraph("N Q\nS_{1,1}S_{1,2} … `end`\n⋮\n`Lamp` query_Q", is_a_block=True),
        Paragraph("A query is one of:"),
        Paragraph("1 x", is_a_block=True),
        Paragraph("2 x y", is_a_block=True),
    )


def test_a_format_may_have_no_empty_lines_and_a_quotation_may_be_prose():
    page = parse("## Input\n> $N$\n> $A_1$\n\nAnd:\n\n> All $A_i$ are the same.", "a")
    assert page.input[0] == Paragraph("N\nA_1", is_a_block=True)
    assert page.input[2] == Paragraph("All $A_i$ are the same.")


def test_line_ends_and_a_byte_order_mark_change_nothing():
    assert parse("\ufeff" + LANTERNS.replace("\n", "\r\n"), "a") == parse(LANTERNS, "a")


def test_a_repeated_section_is_taken_once_and_samples_may_be_listed_apart():
    given, output = "<p>One number $$$n$$$.</p>", "<p>Its half.</p>"
    fences = [("input1", 2), ("input2", 4), ("output1", 1), ("output2", 2)]
    page = parse(
        f'## Description\n\n<div><p>Halve it.</p></div><div class="input-specification">{given}'
        f'</div><div class="output-specification">{output}</div>\n\n'
        f"## Input\n\n{given}\n\n## Output\n\n{output}\n\n"
        + "".join(f"```{name}\n{number}\n\n```\n" for name, number in fences),
        "a",
    )
    assert texts(page.story + page.input + page.output) == [
        "Halve it.",
        "One number $n$.",
        "Its half.",
    ]
    assert page.examples == (Example("2\n", "1\n"), Example("4\n", "2\n"))


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>A<sub>i+1 </sub>&le;&nbsp;10<sup>9</sup>\u200b</p>", ["A_{i+1} ≤ 10^9"]),
        ("<p>p<i이고 a<b and c>d</p>", ["p<i이고 a<b and c>d"]),
        ('<p>"<span class="tex-font-style-tt">YES</span>" 또는</p>', ["`YES` 또는"]),
        (
            '<p><span class="tex-span">{<i>a</i><sub>1</sub>} ≤ 5\u2009000</span></p>',
            ["${a_1} ≤ 5000$"],
        ),
        ("<p>$5 or $6, and $x$</p>", ["`$`5 or `$`6, and $x$"]),
        (r"<p>\(n \le 3\)</p>", ["$n ≤ 3$"]),
        ("<ul>\n\t<li>a\n\n\t<ul>\n\t\t<li>b_c_</li></ul></li></ul>", ["a", "b_c_"]),
        ("<table><tr><td>x</td><td>1</td></tr><tr><td>y</td></tr></table>", ["x 1", "y"]),
        ("<h4>Unheard of</h4><p>N ≤ 105</p>", ["Unheard of", "N ≤ 105"]),
    ],
)
def test_raw_html_becomes_plain_text(html, expected):
    assert of_the_input(html) == expected


def test_the_cost_of_a_run_is_no_limit():
    page = parse(
        "# [Gold I] 등불 - 101 \n\n[문제 링크](https://www.acmicpc.net/problem/101) \n\n"
        "### 성능 요약\n\n메모리: 2020 KB, 시간: 4 ms\n\n### 문제 설명\n\n<p>등불을 센다.</p>\n\n"
        "### 입력 \n\n <p>N이 주어진다.</p>\n",
        "a",
    )
    assert (page.title, page.seconds, page.megabytes) == ("101 등불", None, None)
    assert (page.site, texts(page.story)) == (online_judges.BAEKJOON, ["등불을 센다."])


def test_samples_need_no_fence():
    page = parse("### Sample Input 1\n\nCopy\n\n2\n*a*\n\n### Sample Output 1\n\n1\n\nWhy.", "a")
    assert page.examples == (Example("2\n*a*\n", "1\n"),)


def test_a_function_has_its_parameters_and_one_line_for_each():
    page = parse(
        "---\ntags: a\n---\n# [7. Lanterns](https://leetcode.com/problems/a)\n\n## Description\n\n"
        "<p>Count them.</p>\n<p><strong>Example 1:</strong></p>\n"
        '<pre>\n<b>Input:</b> lit = [1,\n2], s = "a, b = c"\n<b>Output:</b> [3]\n'
        "<b>Explanation:</b> x = 1\n</pre>\n<p><strong>Example 2:</strong></p>\n"
        '<div><p><b>Input:</b> lit = [], s = ""</p>\n\n<p><b>Output:</b> 6</p></div>\n'
        "<p><strong>Constraints:</strong></p>\n"
        "<ul><li><code>n &lt;= 10<sup>4</sup></code></li></ul>"
        "\n<p><b>Follow-up:</b> Be quick.</p>\n\n## Solutions\n\nAdd them.",
        "a",
    )
    assert (page.title, page.site) == ("7. Lanterns", online_judges.FUNCTION_SITE)
    assert page.parameters == ("lit", "s")
    assert page.examples == (Example('[1, 2]\n"a, b = c"\n', "[3]"), Example('[]\n""\n', "6"))
    assert texts(page.story + page.constraints) == ["Count them.", "`n <= 10^4`"]


def test_the_input_of_a_function_is_among_its_constraints():
    page = parse(
        "<h3>입력 형식</h3><p>n은 9 이하다.</p><h3>출력 형식</h3><p>반을 구한다.</p>"
        "<h3>예제 입출력</h3><table><tr><th>n</th><th>answer</th></tr>"
        "<tr><td>2,000</td><td>반</td></tr></table>",
        "a",
    )
    assert (texts(page.constraints), texts(page.story)) == (["n은 9 이하다."], ["반을 구한다."])
    assert (page.input, page.examples) == ((), (Example("2000\n", '"반"'),))


@pytest.mark.parametrize(
    "text", ["## Interaction\n\nAsk.", "This is an interactive problem.\n\n## Input\n\nNone."]
)
def test_an_interactive_problem_is_known(text):
    assert parse(text, "a").is_interactive


def test_a_second_output_for_one_input_is_no_example():
    fences = [("input1", 2), ("output1", 1), ("output1", "1 <- 2"), ("input2", 4), ("output2", 2)]
    text = "".join(f"```{name}\n{content}\n```\n" for name, content in fences)

    assert parse(text, "a").examples == (Example("2\n", "1\n"), Example("4\n", "2\n"))


def test_a_sign_that_was_escaped_twice_is_that_sign():
    page = parse("## Constraints\n\n- $c$ is `&amp;lt;` or `&gt;`.", "a")

    assert texts(page.constraints) == ["$c$ is `<` or `>`."]
