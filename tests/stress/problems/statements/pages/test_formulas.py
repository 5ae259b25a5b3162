import pytest

from stress.problems.statements.pages.formulas import written


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"1\leq N\leqq2\times10^{5}", "1 ≤ N ≤ 2 × 10^5"),
        (r"a_{{i, 1}} \lt 10^{18}", "a_{i,1} < 10^{18}"),
        (r"a_1,a_2,\ldots,a_{n}", "a_1, a_2, …, a_n"),
        (r"a_1 + \cdots + a_n \not= ...", "a_1 + … + a_n ≠ …"),
        (r"\lvert S \rvert \ne \left| T \right|", "|S| ≠ |T|"),
        (r"x\in\lbrace0,1\}", "x ∈ {0, 1}"),
        (r"\displaystyle\sum\limits_{i=1}^{N+1}A_i", "∑_{i=1}^{N+1} A_i"),
        (r"\dfrac{N(N-1)}{2}", "(N(N-1))/(2)"),
        (r"\left\lfloor \frac n2 \right\rfloor", "⌊(n)/(2)⌋"),
        (r"\min{(a, b)} \bmod 2", "min(a, b) % 2"),
        (r"\mathrm{query}_1\ {\rm case}_{T}", "query_1 case_T"),
        (r"10\,000 + 100\ 000 + 1{,}000", "10000 + 100000 + 1,000"),
        (r"1\ 100", "1 100"),
        (r"S_{1,1}S_{1,2}\dots S_{1,W}", "S_{1,1}S_{1,2}…S_{1,W}"),
        (r"A_1 \hspace{5pt} \dots \quad A_N", "A_1 … A_N"),
        (r"s = \texttt{a\_b,\{...}", "s = `a_b,{...`"),
        (r"\color{red}{\alpha} \oplus \sqrt{n}", "\u03b1 ⊕ √(n)"),
        ("\U0001d441 ≦ 10⁹", "N ≤ 10^9"),
        (r"50\% \le p", "50% ≤ p"),
    ],
)
def test_a_formula_is_written_as_a_reader_sees_it(latex, text):
    assert written(latex) == text


@pytest.mark.parametrize("latex", [r"n \frac{", "}n{", r"\sqrt[" * 400 + "n", r"n \end{a}"])
def test_broken_latex_keeps_its_letters(latex):
    assert "n" in written(latex)


def test_an_unknown_command_does_not_vanish():
    assert written(r"a \unheardof b") == "a unheardof b"
