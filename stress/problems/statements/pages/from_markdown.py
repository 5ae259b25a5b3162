"""The blocks of a statement in Markdown, which may hold raw HTML and LaTeX."""

import html
import re
from functools import cache
from itertools import islice, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from stress.problems.statements.pages import dollars, from_html, sizes
from stress.problems.statements.pages.blocks import Block, as_code, as_formula
from stress.problems.statements.pages.headings import Section, section_of

_FRONT_MATTER = re.compile(r"\A---\n\w+:.*\n(?:.*\n){0,50}?---\n")
_HEADING = re.compile(
    r"(?m)^ {0,3}(?:#{1,6} |\*\*)(.{1,60})$|^(.{1,60})\n[-=]{3}|<(?:h[1-6]|strong)>([^<]{1,60})<"
)
_SAMPLE = re.compile(r"(?:in|out)put[0-9]+")
_FENCE_OR_TAG = re.compile(
    r"(?m)^ {0,3}(?P<fence>```|~~~)|<(?P<end>/?)(?P<name>p|pre|ul|ol|table|blockquote)(?=[ >])"
)


def is_markdown(text: str) -> bool:
    """Whether a text marks its headings. A row such as `# . #` in a copied sample is no heading."""
    if text.lstrip().startswith("<") or "```input" in text:
        return True
    headings = islice(_HEADING.finditer(text), sizes.LINES.most)
    return any(section_of("".join(found.groups(""))) for found in headings)


def blocks(text: str) -> list[Block]:
    text = _with_elements_on_one_line(_FRONT_MATTER.sub("", text))
    sizes.LINES.check(text.count("\n"))
    return from_html.blocks(_parser().render(text))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 12}).enable("table")
    # The plugin for formulas knows neither `$$$` nor prices, and raw HTML needs the same rule.
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.core.ruler.before("inline", "prepare", _prepare)
    parser.core.ruler.before("inline", "samples", _label_the_samples)
    parser.core.ruler.before("inline", "bare_samples", _keep_bare_samples)
    return parser


def _with_elements_on_one_line(text: str) -> str:
    """Hide the line breaks inside elements, since Markdown would end the HTML at an empty line."""
    pieces: list[str] = []
    done = start = depth = 0
    name = fence = ""
    sizes.TAGS.check(text.count("<"))
    for found in _FENCE_OR_TAG.finditer(text):
        if found["fence"]:
            depth = 0
            if not fence:
                fence = found["fence"]
            elif fence == found["fence"]:
                fence = ""
        elif fence:
            continue
        elif depth == 0 and not found["end"]:
            name, start, depth = found["name"], found.start(), 1
        elif depth and found["name"] == name:
            depth += -1 if found["end"] else 1
            if depth == 0:
                pieces += [text[done:start], _on_one_line(text[start : found.start()])]
                done = found.start()
    return "".join(pieces) + text[done:]


def _on_one_line(element: str) -> str:
    element = re.sub(r"<[a-z][^<>]*>", lambda tag: tag[0].replace("\n", " "), element)
    return element.replace("\n", "&#10;")


def _prepare(state: StateCore) -> None:
    """Mark the lines of quotations, before the inline text is parsed."""
    sizes.MARKDOWN.check(
        sum(len(each.content) + 5 for each in state.tokens if each.type == "inline")
    )
    # Where an empty line parts the lines of a format, two formats stand with none between them.
    line_break = "<hr>" if re.search(r"(?m)^> ?$", state.src) else "<br>"
    depth = 0
    for token in state.tokens:
        if token.tag == "blockquote":
            depth += token.nesting
        elif token.type == "inline" and depth:
            token.content = re.sub(r"(?:  |<br>)\n", "<br>", token.content)
            token.content = token.content.replace("\n", line_break)


def _label_the_samples(state: StateCore) -> None:
    """Give a heading to each fence that is named as a sample, such as `input1`."""
    fences = [token for token in state.tokens if token.type == "fence"]
    samples = [fence for fence in fences if _SAMPLE.match(fence.info)]
    # An empty last line can be a part of an input, but not of every input and output.
    is_padded = all(sample.content.endswith("\n\n") for sample in samples)
    for sample in samples:
        text = sample.content[:-1] if is_padded else sample.content
        if not re.search("[<>]|&(?!(?:lt|gt|amp|nbsp);)", text):  # It was cut out of HTML.
            text = html.unescape(text)
        label = sample.info.partition("|")[0]
        sample.type = "html_block"
        sample.content = f"<h6>{html.escape(label)}</h6><pre>\n{html.escape(text)}</pre>"


def _keep_bare_samples(state: StateCore) -> None:
    """Where a sample under its heading is a plain paragraph, keep its lines as they are."""
    is_awaited = False
    for at, (opening, token) in enumerate(pairwise(state.tokens)):
        if opening.type == "heading_open":
            is_awaited = section_of(token.content) in (Section.SAMPLE_INPUT, Section.SAMPLE_OUTPUT)
        elif token.type in ("fence", "code_block", "html_block"):
            is_awaited = False
        elif is_awaited and token.type == "inline" and token.content not in ("Copy", "복사"):
            if not any(each.type == "fence" for each in state.tokens[at + 3 : at + 4]):
                token.type = "html_block"
                token.content = f"<pre>{html.escape(token.content)}</pre>"
            is_awaited = False


def _formula(state: StateInline, silent: bool) -> bool:
    """Take a formula as it is, so that its `_`, `*` and `\\` are not read as Markdown."""
    if state.src.startswith("\\$", state.pos):
        text, end = as_code("$"), state.pos + 2
    else:
        found = dollars.DELIMITED.match(state.src, state.pos, state.posMax)
        latex = found and dollars.latex_of(found)
        if not found or not latex or found[0].startswith("\\["):  # That is Markdown's bracket.
            return False
        text, end = (
            as_formula(html.unescape(latex.replace("<hr>", " ").replace("<br>", " "))),
            found.end(),
        )
    if not silent:
        state.pending += text
    state.pos = end
    return True
