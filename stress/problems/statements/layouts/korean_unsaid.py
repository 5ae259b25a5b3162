"""What Korean statements often leave for their reader to see, such as that an edge joins 1 to N.

None of it is sure. So unless the statement has words for it, the line's sentence stays unread.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from stress.problems.statements.layouts import korean_shapes
from stress.problems.statements.layouts.korean_lines import Line, Outline
from stress.problems.statements.layouts.korean_shapes import Shapes
from stress.problems.statements.layouts.korean_values import Value
from stress.problems.statements.page import Paragraph
from stress.problems.statements.sentences import Section, Sentence, is_a_promise, split_paragraphs

_ALPHABET = re.compile(r"[대소]문자로|알파벳|[`$] ?만?으?로만? (?:이루어|이뤄|구성)")
_CHOICES = re.compile(r"[`$] ?(?:중 하나|또는|혹은)")
_A_JOURNEY = re.compile("출발|시작|도착|이동|간선|인접 ?행렬|경로")
_VERTEX = "정점|노드|도시|마을|컴퓨터"
_TELLS_OF_REPEATS = re.compile(r"중복|다[르른]|같은 [^자양정]|같을|여러 [번개]|순열|차순|≠ ?\w+_j")
_RESTRICTS = r"(?:않는|아닌|배수인?|[짝홀소]수인?|서로소인) (?:[가-힣]*수 )?"
_DIFFER = re.compile(r"서로 다른 [두세네] (?:개의 )?(?:양의 )?(?:수|정수|자연수)[^.]{0,20}주어")
_DIRECTED = re.compile("단방향|일방|(?<![양무])방향 ?(?:그래프|간선|성?이 있)|유향")
_ALL_CAN_BE_REACHED = re.compile(
    "(?:모든|임의의|어떤|어느) [^.]{0,30}(?:(?:이동할|갈|도달할|오갈) 수 있|경로가|연결되어)"
)
_AN_EDGE = re.compile(r"간선|도로|다리|통로|연결|잇는|(?<![가-힣])길[의이]|먼저")
_A_PATH = re.compile("최단|경로|도착|최소 (?:비용|시간)|순서[를가]|완[성료]")
_NO_ANSWER = re.compile("없|불가능|못|않|-1")
_BOUNDS_THE_ANSWER = re.compile(
    r"^(?!.*(?:출력|[다으하]면|경우[,에 ]))"
    r".*[은는] .*\$ ?(?:보다 작|이하|미만|이내|[을를] 넘지|범위)"
)
_A_RESTRICTION = re.compile(
    r"(?:^|^단,? |^이때,? |^여기서 |(?<=[고며], )|(?<=\()(?:단, )?)"
    r"(?P<clause>(?P<names>\$\w+\$(?:(?:, |[와과] )\$\w+\$)*)[은는] "
    r"(?:(?![고며], |[다으하이]면|경우|때)[^.()])*?"
    r"(?:[짝홀소]수|배수|약수|제곱수?|서로소|이[상하]|미만|보다 [작크]|다르|같[지다]|아니)"
    r"[가-힣 ]{0,12}?(?:다|[고며](?=[, ])|(?=\))))"
)


def bounds_on_the_answer(output: Iterable[Paragraph]) -> Iterator[Sentence]:
    """Baekjoon often says only under the output that the answer is small."""
    for sentence in split_paragraphs(output, Section.STORY):
        if _BOUNDS_THE_ANSWER.search(sentence.text) and not is_a_promise(sentence):
            yield sentence._replace(text="모름", section=Section.CONSTRAINTS)


def find_restrictions(story: str, names: Collection[str]) -> Iterator[str]:
    """The clauses of a story's sentence that restrict the input's own names.

    >>> list(find_restrictions("$N$은 홀수이고, $p$는 짝수이다.", ["N"]))
    ['$N$은 홀수이고']
    """
    for found in _A_RESTRICTION.finditer(story):
        subjects = re.findall(r"\$(\w+?)(?:_i)?\$", found["names"])
        is_conditional = re.search("[다으하이]면|경우|때", story[: found.start()])
        if set(subjects) <= set(names) and not is_conditional:
            yield found["clause"]


def usual_bounds(outline: Outline, line: Line) -> Iterator[str]:
    """What statements seldom give as bounds: the signs of a table, and the vertices of a graph."""
    about = outline.about(line)
    first = line.values[0]
    signs = korean_shapes.legend(outline, line) if len(line.values) == 1 else []
    if first.is_a_word and signs and not _ALPHABET.search(about):
        is_sure = _is_a_plain_legend(outline, line, signs)
        is_sure |= bool(_CHOICES.search(about)) and not line.repeats
        yield f"{first.name}: " + " ".join(f"`{sign}`" for sign in signs)
    elif signs and not (first.is_a_word or first.is_one_number or first.is_bounded):
        is_sure = bool(_CHOICES.search(about)) or _is_a_plain_legend(outline, line, signs)
        choices = (sign if sign[-1].isdigit() else f'"{sign}"' for sign in signs)
        yield f"{first.name}: " + " | ".join(choices)
    else:
        earlier = (each.name for each in outline.values(before=line) if each.is_one_number)
        count = next((name for name in earlier if name in ("N", "n", "V")), "")
        ends = [e for e in line.values if count and not e.is_bounded and _is_a_vertex(e, about)]
        numbering = rf"\$1\$ ?번?[가-힣 ]{{0,8}}(?:부터|에서|~) ?\${count}\$"
        # A statement that leaves out the vertices' bounds may leave out that edges differ, too.
        is_told = re.search(numbering, outline.text()) and _TELLS_OF_REPEATS.search(about)
        is_sure = not ends or (len(ends) == 2 and bool(is_told))
        if re.search(r"\$0\$ ?번?[가-힣 ]{0,8}부터 ?\$\w ?- ?1\$", outline.text()):
            yield from (f"0 <= {end.name} < {count}" for end in ends)
        yield from (f"1 <= {end.name} <= {count}" for end in ends)
    if not is_sure:
        outline.unsure.append(line.said)


def _is_a_plain_legend(outline: Outline, line: Line, signs: list[str]) -> bool:
    """Two signs seldom hide a promise, unless there is a way to be found among them."""
    about = outline.about(line)
    is_given_here = all(re.search(f"[`$]{re.escape(sign)}[`$]", about) for sign in signs)
    is_a_map = bool(line.repeats and _A_JOURNEY.search(outline.text()))
    return len(signs) == 2 and is_given_here and not is_a_map


def _is_a_vertex(value: Value, about: str) -> bool:
    name = rf"\${re.escape(value.name)}(?:_i)?\$"
    is_numbered = re.search(rf"{name} ?번(?! ?째? ?(?:줄|반복))|(?:{_VERTEX}) {name}", about)
    is_numbered = is_numbered or re.search(rf"{name}에서 \$\w+\$으?로|\$에서 {name}으?로", about)
    return bool(is_numbered or re.search(rf"(?:{_VERTEX}|번호)$", value.nouns[0]))


def trees(shapes: Shapes) -> Iterator[str]:
    """N-1 edges are a tree, if the statement has that word. Otherwise they may well be."""
    outline = shapes.outline
    for line in outline.lines:
        if not line.repeats.endswith("-1") or len(line.values) < 2:
            continue
        first, second = line.values[:2]
        is_directed = re.search("부모|자식|단방향|일방", outline.about(line))
        if is_directed or first.is_a_word:
            outline.unsure.append(line.said)
        elif "트리" in outline.text() or shapes.is_a_tree(line):
            first.is_bounded = second.is_bounded = True
            yield f"{first.name} {second.name}: tree"


def doubts(outline: Outline) -> Iterator[str]:
    """The sentences whose values are likely to keep to more than is stated."""
    yield from (line.said for line in outline.lines if _hides_a_promise(outline, line))
    names = "|".join(re.escape(value.name) for value in outline.values())
    restricts_a_name = re.compile(rf"{_RESTRICTS}\$(?:{names})\$ ?[(이가]")
    is_directed = bool(_DIRECTED.search(outline.text()))
    for sentence in outline.sentences:
        is_a_restriction = restricts_a_name.search(sentence.text) or _DIFFER.search(sentence.text)
        if sentence.section is Section.STORY and is_a_restriction:
            yield sentence.said
        elif is_directed and _ALL_CAN_BE_REACHED.search(sentence.text):
            yield sentence.said  # `connected` takes no notice of directions.


def doubt_the_paths(outline: Outline, output: str) -> Iterator[str]:
    """If a path is asked for, and nothing is said of there being none, then there surely is one."""
    text = outline.text()
    is_told = _ALL_CAN_BE_REACHED.search(text) or re.search("트리|연결 ?그래프", text)
    if is_told or _NO_ANSWER.search(output) or not _A_PATH.search(f"{text} {output}"):
        return
    for line in outline.lines:
        is_a_graph = len(line.values) > 1 and _AN_EDGE.search(outline.about(line))
        if is_a_graph and line.repeats and not line.repeats.endswith("-1"):
            yield line.said


def _hides_a_promise(outline: Outline, line: Line) -> bool:
    first = line.values[0]
    nouns = " ".join(value.nouns[0] for value in line.values)
    about = outline.about(line)
    if first.is_one_number:
        return False
    if first.is_a_word:  # A map's start and goal are free cells.
        is_a_map = line.repeats and "`" in about
        return bool(is_a_map and _A_JOURNEY.search(outline.text()))
    if not first.is_named and re.search("시작.*(?:끝|종료)", nouns):
        return True
    if first.item and re.search("하나는 |첫 ?(?:번째)? (?:수|정수|숫자)는 ", about):
        return not first.is_named  # Its values are of different kinds.
    if len(line.values) == 1:
        seldom_repeats = re.search("(?:위치|번호|까지의 숫자)$", nouns)
    else:
        seldom_repeats = re.search("관계(?! 트리)", about)
    return bool(seldom_repeats) and not _TELLS_OF_REPEATS.search(about)
