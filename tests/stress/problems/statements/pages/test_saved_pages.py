import pytest

from stress.model import online_judges
from stress.problems.statements.page import Example, Paragraph
from stress.problems.statements.pages.parsing import parse

MATHML = (
    "<math><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo><msup><mn>10</mn><mn>18</mn></msup></math>"
)
LATEX = r"a_i \le 10^{18}"


def saved(body):
    head = "<head><meta charset='euc-kr'><title>Input</title><script>let a = '<p>'</script></head>"
    return parse(f"<!DOCTYPE html>\n<html>{head}<body>{body}</body></html>", "a.html")


@pytest.mark.parametrize(
    "formula",
    [
        f"<var>{LATEX}</var>",
        f"$$${LATEX}$$$",
        '<var><span><span class="katex"><span class="katex-mathml"><math><semantics><mi>a</mi>'
        f'<annotation encoding="application/x-tex">{LATEX}</annotation></semantics></math></span>'
        '<span class="katex-html">ai≤1018</span></span></span></var>',
        '<span class="MathJax_Preview"></span><span class="MathJax"><nobr>ai≤1018</nobr>'
        f'{MATHML}</span><script type="math/tex">{LATEX}</script>',
        f'<mjx-container class="MathJax"><mjx-math></mjx-math>{MATHML}</mjx-container>',
        '<mjx-container class="MathJax"><math><mi>a</mi></math>'
        f'<span class="no-mathjax mjx-copytext">${LATEX}$</span></mjx-container>',
    ],
)
def test_a_formula_is_the_same_however_it_was_rendered(formula):
    page = saved(f"<h2>입력</h2><p>수 ({formula})</p>")
    assert page.input == (Paragraph("수 ($a_i ≤ 10^{18}$)"),)


def test_of_two_languages_the_english_is_taken():
    button = '<span class="btn btn-copy">Copy</span>'
    page = saved(
        '<span class="h2">C - Lanterns <a class="btn">Editorial</a></span>'
        "<p>Time Limit: 2.5 sec / Memory Limit: 1024 MiB</p>"
        '<span class="lang-ja"><p>配点</p><h3>問題文</h3><p>灯</p><h3>入力例 1</h3><pre>2</pre>'
        "<h3>出力例 1</h3><pre>1</pre></span>"
        '<span class="lang-en"><h3>Problem Statement</h3><p>Count.</p><h3>Input</h3>'
        "<pre><var>N</var>\n<var>A_1</var> <var>\\dots</var> <var>A_N</var>\n</pre>"
        f"<h3>Sample Input 1 {button}</h3><pre>2\n</pre>"
        f"<h3>Sample Output 1 {button}</h3><pre>1\n</pre><p>So:</p><pre>0</pre></span>"
    )
    assert (page.title, page.seconds, page.megabytes) == ("C - Lanterns", 2.5, 1024)
    assert page.story == (Paragraph("Count."),)
    assert page.input == (Paragraph("N\nA_1 … A_N", is_a_block=True),)
    assert page.examples == (Example("2\n", "1\n"),)


def test_menus_and_the_names_of_streams_are_no_headings():
    page = saved(
        "<ul><li>Problem</li><li>Editorial</li></ul><div>B. Lanterns</div>"
        "<div><div>time limit per test</div>1 second</div>"
        "<div><div>memory limit per test</div>256 megabytes</div>"
        "<div><div>input</div>standard input</div><div><div>output</div>standard output</div>"
        "<p>Count.</p><div>Input</div><p>Two lines.</p><div>Output</div><p>Two more.</p>"
        '<div>Example</div><div>Input<div class="input-output-copier">Copy</div></div>'
        "<pre><div>1</div><div>2 3</div></pre><div>Output</div><pre>\n4<br>5<br></pre>"
        "<div>Note</div><p>Easy.</p>"
    )
    assert (page.title, page.seconds, page.megabytes) == ("B. Lanterns", 1, 256)
    sections = page.story + page.input + page.output
    assert [each.text for each in sections] == ["Count.", "Two lines.", "Two more."]
    assert page.examples == (Example("1\n2 3\n", "4\n5\n"),)


def test_limits_may_stand_in_a_table():
    page = saved(
        "<a href='https://www.acmicpc.net/'>문제</a><h1>등불</h1><table><tr><th>시간 제한</th>"
        "<th>메모리 제한</th></tr><tr><td>0.5 초 (추가 시간 없음)</td><td>128 MB</td></tr></table>"
        "<h2>문제</h2><p>센다.</p><h2>제한</h2><ul><li>N ≤ 109</li></ul>"
    )
    assert (page.title, page.seconds, page.megabytes) == ("등불", 0.5, 128)
    assert (page.site, page.constraints) == (online_judges.BAEKJOON, (Paragraph("N ≤ 109"),))
