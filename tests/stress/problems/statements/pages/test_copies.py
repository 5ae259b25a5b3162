import unicodedata

import pytest

from stress.problems.statements.page import Example, Paragraph
from stress.problems.statements.pages.parsing import parse

# Each formula as Chromium copies it from KaTeX: the tokens of its MathML, and what is seen.
KATEX = {
    "N": ("N", "N"),
    "A_1": ("A\n1", "A \n1\n\u200b\n "),
    "A_N": ("A\nN", "A \nN\n\u200b\n "),
    "dots": ("…", "…"),
    "bound": ("1\n≤\nA\ni\n≤\n10\n10", "1≤A \ni\n\u200b\n ≤10 \n10\n "),
    "differ": ("A\ni\n≠\nA\nj", "A \ni\n\u200b\n \n\ue020\n=A \nj\n\u200b\n "),
    "pairs": ("M\n≤\nN\n(\nN\n−\n1\n)\n2", "M≤ \n2\nN(N−1)\n\u200b\n "),
    "half": ("N\n2\n≤\n105", "2\nN\n\u200b\n ≤105"),
    "sum": ("∑\ni\n=\n1\nN\nA\n2\ni", "∑ \ni=1\nN\n\u200b\n A \n2 \ni\n \n\u200b\n "),
}
LANTERNS = (
    "Top\nEditorial\nC - Lanterns  / \nTime Limit: 2 sec / Memory Limit: 1024 MiB\n\n"
    "Problem Statement\nThere are \n{N} lanterns.\n\n"
    "Constraints\n{bound}\n{half}\n{differ}\n{pairs}\n{sum} is even.\n"
    "Input\nIt comes from Standard Input in this format:\n\n{N}END\n{A_1} \n{dots} \n{A_N}\n"
    "Output\nPrint them.\n\n"
    "Sample Input 1\nCopy\n2\n1 1\nSample Output 1\nCopy\n1\n1\n{A_1} is lit.\n\n"
    "Sample Input 2\nCopy\n1\n5\nSample Output 2\nCopy\n"
    "No lantern is lit, and so there is nothing to print.\n"
)


def texts(paragraphs):
    return [each.text for each in paragraphs]


@pytest.mark.parametrize("end", ["", " "], ids=["plain", "a blank ends the first line"])
@pytest.mark.parametrize("has_tokens", [True, False])
def test_formulas_of_katex_are_put_together(has_tokens, end):
    copies = {name: "\n".join(copy[not has_tokens :]) for name, copy in KATEX.items()}
    page = parse(LANTERNS.format(**copies).replace("END", end), "a")
    assert (page.title, page.seconds, page.megabytes) == ("C - Lanterns", 2, 1024)
    assert texts(page.story) == ["There are N lanterns."]
    assert texts(page.constraints) == [
        "1≤A_i≤10^{10}",
        "(N)/(2)≤105",
        "A_i≠A_j",
        "M≤ (N(N-1))/(2)",
        "∑_{i=1}^N A_{2^i} is even.",
    ]
    assert page.input[1:] == (Paragraph("N\nA_1 … A_N", is_a_block=True),)
    assert page.examples == (Example("2\n1 1\n", "1\n1\n"), Example("1\n5\n", ""))
    assert page.restored_powers == ()


def test_formulas_of_mathjax_get_their_scripts_back():
    page = parse(
        "Problem\nB. Lanterns\ntime limit per test1 second\nmemory limit per test256 megabytes\n"
        "inputstandard input\noutputstandard output\nRoom 105 has an array a\n.\n\n"
        "Input\nIt has n\n (1≤n≤2⋅105\n) and a1,a2,…,an\n (−109≤ai≤ai+1\n).\n\n"
        "Output\nPrint it.\n\nExample\nInputCopy\n105\nnote\n# ai\nOutputCopy\nit is a word\n109\n"
        "Codeforces (c) Copyright\nContests",
        "a",
    )
    assert (page.title, page.seconds, page.megabytes) == ("B. Lanterns", 1, 256)
    assert texts(page.story) == ["Room 105 has an array a."]
    assert texts(page.input) == ["It has n (1≤n≤2·10^5) and a_1, a_2, …, a_n (-10^9≤a_i≤a_{i+1})."]
    assert page.restored_powers == (("105", "10^5"), ("109", "10^9"))
    assert page.examples == (Example("105\nnote\n# ai\n", "it is a word\n109\n"),)


@pytest.mark.parametrize(
    ("copied", "read"),
    [
        ("n≤105 and m≤10^9", "n≤105 and m≤10^9"),
        ("n≤105 and m≤10⁹", "n≤105 and m≤10^9"),
        ("There are 105 rooms, n≤100", "There are 105 rooms, n≤100"),
        ("n≤250, m≤1018, x<230", "n≤250, m≤10^{18}, x<2^{30}"),
        ("n≤1,105 and m≤105.5 and k≤109", "n≤1,105 and m≤105.5 and k≤10^9"),
        ("N은 105 이하이다.", "N은 10^5 이하이다."),
        ("m≤n(n−1)2", "m≤n(n-1)/2"),
        ("an error of 10−6", "an error of 10^{-6}"),
        ("1≤ci,j≤ai+1", "1≤c_{i,j}≤a_i+1"),
    ],
)
def test_a_power_is_restored_only_on_evidence(copied, read):
    assert texts(parse(f"Input\n{copied}", "a").input) == [read]


def test_baekjoon_copies_its_latex_and_explains_right_after_a_sample():
    page = parse(
        "문제\n등불\n시간 제한\t메모리 제한\t맞힌 사람\n1 초\t128 MB\t9\n문제\n등불을 센다.\n\n"
        "입력\n첫째 줄에 \n$N$이 있다. (\n$1 \\le N \\le 100\\,000$)\n\n출력\n수를 쓴다.\n\n"
        "예제 입력 1 복사\n3\n예제 출력 1 \n1 2 \n\n3 \n세 개가 있다.\n\n출처\n누군가",
        "a",
    )
    assert (page.title, page.seconds, page.megabytes) == ("등불", 1, 128)
    assert texts(page.input) == ["첫째 줄에 $N$이 있다. ($1 ≤ N ≤ 100000$)"]
    assert page.examples == (Example("3\n", "1 2 \n\n3 \n"),)


def test_a_copied_function_keeps_the_names_of_its_parameters():
    page = parse(
        "Description\nEditorial\n7. Lanterns\nEasy\nTopics\nHint\nCount them.\n\nExample 1:\n\n"
        "Input: xi = [1,2], hi = 105\nOutput: 6\nExplanation: So.\n \n\nConstraints:\n\n"
        "1 <= starti <= hi <= 105\nSeen this question in a real interview before?\nYes",
        "a",
    )
    assert (page.title, texts(page.story)) == ("7. Lanterns", ["Count them."])
    assert texts(page.constraints) == ["1 <= start_i <= hi <= 10^5"]
    assert (page.parameters, page.examples) == (("xi", "hi"), (Example("[1, 2]\n105\n", "6"),))


def test_a_copied_table_has_tabs():
    page = parse(
        "연습\n등불\n문제 설명\n센다.\n제한사항\nn은 9 이하다.\n입출력 예\nn\ts\tresult\n"
        '1\t"a b"\t[2]\n입출력 예 설명\nx\ty\tz\n1\t2\t3',
        "a",
    )
    assert (page.title, texts(page.constraints)) == ("등불", ["n은 9 이하다."])
    assert (page.parameters, page.examples) == (("n", "s"), (Example('1\n"a b"\n', "[2]"),))


def test_an_output_keeps_a_last_line_that_equals_the_end_of_its_explanation():
    page = parse(
        "Constraints\nA\n1\nA \n1\n\u200b\n  is odd.\nSample Input 1\n3\n"
        "Sample Output 1\n2\n1\nB\n×\n1\nB×1 is the cost.",
        "a",
    )
    assert texts(page.constraints) == ["A_1 is odd."]
    assert page.examples == (Example("3\n", "2\n1\n"),)


def test_a_sample_that_repeats_a_line_does_not_make_a_subscript_a_token():
    page = parse(
        "Constraints\nS \ni\n\u200b\n  is odd.\n"
        "Sample Input 1\n3\nSample Output 1\n1\n1 is the cost.",
        "a",
    )
    assert texts(page.constraints) == ["S_i is odd."]


def test_a_story_above_the_limits_is_kept():
    page = parse("Lanterns\nAll of them differ.\nTime limit: 500 ms\nInput\nTwo numbers.", "a")
    assert (page.seconds, texts(page.story)) == (0.5, ["All of them differ."])


def test_a_blank_at_the_end_of_a_line_is_not_always_before_a_formula():
    page = parse(
        "Output\nOutput \nA \n1\n\u200b\n  lines.\nSample Input 1\n3\nSample Output 1\n1\n2 3 \n4",
        "a",
    )
    assert texts(page.output) == ["Output A_1 lines."]
    assert page.examples == (Example("3\n", "1\n2 3 \n4\n"),)


@pytest.mark.parametrize(
    ("copied", "read"),
    [
        ("1 ≤ n ≤ 4 000", "1 ≤ n ≤ 4000"),
        ("n ≤ 2\xa0500 and at most 1 000 000", "n ≤ 2500 and at most 1000000"),
        ("such as 1 200 or `5 000`", "such as 1 200 or `5 000`"),
    ],
)
def test_blanks_within_a_number_are_dropped(copied, read):
    assert texts(parse(f"Input\n{copied}\nOutput\nIt.", "a").input) == [read]


def test_hangul_in_parts_is_put_together():
    text = "입력\n첫째 줄에 N이 주어진다.\n출력\nN을 출력한다."
    assert parse(unicodedata.normalize("NFD", text), "a") == parse(text, "a")
