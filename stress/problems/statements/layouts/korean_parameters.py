"""Reword the Korean sentences about a function's parameters, so that the phrases can read them.

Programmers lists explanations among the limits, and often calls a parameter by a noun. The texts
here have no dollar signs.
"""

import re
from collections.abc import Iterator, Sequence

from stress.inputs.phrases import table
from stress.problems.statements.layouts.parameter_names import Shape, Shapes, all_names, any_of

_CLAUSE_END = re.compile(r"(?<=[가-힣]며),? |(?<=있고),? |(?<=이고),? |(?<=배열로), ")
_TOPIC = re.compile(r"(.{1,60}?)(?:에는|[은는](?<!하는)(?<!있는)(?<!지는)(?<!되는)| ?:) ")
_AN_ORDER = re.compile(
    r"(?:return|리턴|반환|출력|완성|작성) ?(?:합니다|해 ?주세요|하면 됩니다|해 ?주면 됩니다"
    r"|하세요|해야 ?합니다|한다|하라|하시오)\W*$"
)
_AN_EXAMPLE = re.compile("예를 ?들[어면]")
_A_FREEDOM = re.compile(r"(?:같을|중복될|않을|없을|있을|나올|주어질) 수도? 있(?:습니다|다)\W*$")
_AN_EXPLANATION = re.compile(
    r"(?:나타[냅낸내]|의미[합한하입]|뜻[합한하입]|표[현기][합한하]|무시[합한하])(?:니다|다|며)\W*$"
    r"|[A-Za-z0-9] ?[이가] (?:들어온|주어진)다\W*$"
)
_A_TRUTH = re.compile(r"^\S+ ?가 (?:참|true)(?:이라|이|라)?면 .*(?:의미합|나타냅)니다")
# These explain only if they have no number, as in "i번 학생의 점수입니다".
_A_DESCRIPTION = re.compile(
    r"(?:담고 있|담겨 ?있)(?:습니다|으며)\W*$|^\w+\[\d\] = [가-힣 ]+$"
    r"|(?:(?:번째?|i인) .{1,40}|의 [가-힣]+"
    r"|(?:담긴|담은|나타내는|들어있는) .{0,12}(?:배열|문자열))(?:입니다|이며|로)\W*$"
)
_A_NUMBER = re.compile(r"(?<![\w+\[])(?<!\+ )\d+(?!차원|[번행열])")
_A_FORM = re.compile(r"형태|꼴|이루어|구성|구분|순서(?!대로 [담들])|[<>≤≥≠]|[가-힣]만 |모든|씩|`|~")
_A_BOUND = re.compile(r"\d\S{0,3} ?(?:이상|이하|미만)|[<≤]")
_COUNTERS = "개|명|편|종류|마리|곳|대|장|권"
_UNIT = re.compile(rf"(?<=\d)(?:{_COUNTERS}|회|kg|원|초|분|일|점)(?= ?(?:이상|이하|미만))")
_A_COUNT = re.compile(rf"(?:개수|갯수|의 수|길이|크기)(?:[은는]| ?:) |\d(?:{_COUNTERS}) ?이[상하]")
_THERE_ARE = re.compile(r"(?<=이하)의 [가-힣]+[이가] (?:들어 ?|담겨 ?)?있(?=습니다|으며)")

# Each is replaced in this order. NAME is any parameter, and NOUNS some words that describe one.
_NOUNS = r"(?:[가-힣]+,? ){0,5}[가-힣]*[^\W은는을를의에과와한된인중서\da-zA-Z_],? "
_SIDE = r"([A-Za-z]\w*|\d+)"
_WORDINGS = {
    r"^NOUNS(?=NAME(?:[은는의와과,]| ?:))": "",
    r"(?<=[≤<] )(?:배열|문자열|리스트) (?=NAME)": "",
    r"(NAME) (?:배열|리스트)(?=[은는에])": r"\1",
    r" ?\(=? ?[가-힣 ]+\)(?= ?[≤<은는])": "",
    r"(NAME)의 길이 ?\(=? ?([A-Za-z])\)": r"\1의 길이 = \2이며 \1의 길이",
    r"^([^:≤<]*NAME[^:≤<]*?) ?: ": r"\1는 ",
    r"(NAME)에는 (?=\S+개 이상)": r"\1의 길이는 ",
    rf"(NAME)[은는] {_SIDE} ?[x×X*] ?{_SIDE} ?(\([^()]*\))? ?(?:크기[의인]?|(?=배열|2차원))": (
        r"\1의 길이 = \2이며 \1[i]의 길이 = \3이며 \4 \1는"
    ),
    r"(NAME)[은는] (?:2차원 )?(?:정사각형? )?배열로,? (?:배열의 )?크기는": r"\1의 길이는",
    r'"?(\d+) x \1"?(?= 이[상하])': r"\1",
    r"(?<=[은는] )크기가 (?=\d)": "길이가 ",
    r"(?<=[\w)]) x (?=\()|(?<=\d) ?[x×] ?(?=10\^)": " * ",
    r"(?<=[, ]길이)\([A-Z]\)": "",
    r"\s*_{3,}$| ?\((?:예시|ex)[^()]*\)": "",
    r"(?<=\d), (?=[A-Za-z]\w*[은는] )": "이며 ",
    r"int ?형? 범위 ?내?의": "-2^31 이상 2^31 - 1 이하의",
    r"(?<![\d,])0으로 시작하지": "영으로 시작하지",
    r"0 ?(?:~|부터) ?9 ?(?:까지)?의? 숫자": "숫자",
    r"(?<=[은는] )숫자 (?=\d, )": "",
}


def reworded(text: str, shapes: Shapes) -> str:
    """The text without the words around a name that say nothing, such as "사람의 수" before n."""
    names = any_of(all_names(shapes))
    for pattern, wording in _WORDINGS.items():
        pattern = pattern.replace("NOUNS", _NOUNS).replace("NAME", names)
        found = re.search(pattern, text)
        if found and not (wording == "" and _has_a_signal(found[0])):
            text = re.sub(pattern, wording, text)
    return text


def about_the_input(text: str) -> str:
    """A sentence of the story, without what it says of the task. Here "단," mostly adds a rule."""
    if _AN_ORDER.search(text):
        *clauses, order = _CLAUSE_END.split(text)
        text = ", ".join([*clauses, "".join(order.rpartition("주어")[:2])])
    return text if re.search("항상|주어|입력|가정", text) else re.sub("^단[, ]", "", text)


def without_explanations(text: str) -> str:
    """The clauses that may restrict the input. It is "" if none does."""
    clauses = _CLAUSE_END.split(text)
    if _AN_EXAMPLE.match(text):
        return ""
    kept = [each for each in clauses if not _explains(each)]
    topic = _TOPIC.match(text)
    if kept and topic and kept[0] != clauses[0] and not _has_a_topic(kept[0]):
        kept[0] = topic[0] + kept[0]
    return ", ".join(kept) if kept != clauses else text


def _has_a_topic(clause: str) -> bool:
    return bool(_TOPIC.match(clause)) and not clause.startswith("길이는")


def _explains(clause: str) -> bool:
    if _A_FREEDOM.search(clause):
        return not re.search("[0-9]|지만|고,? ", clause)
    if _AN_ORDER.search(clause):
        return not re.search("항상|주어지[니므고]|보장", clause)
    if _A_TRUTH.search(clause):
        return True
    if _has_a_signal(clause) or _A_FORM.search(re.sub("^`[^`]+`[은는]", "", clause)):
        return False
    if _A_DESCRIPTION.search(clause):
        return not _A_NUMBER.search(clause)
    return bool(_AN_EXPLANATION.search(clause))


def _has_a_signal(text: str) -> bool:
    return bool(table.load("korean").signals.search(text))


def with_its_subject(text: str, last: Sequence[Shape], shapes: Shapes) -> str:
    """Name the subject of "각 원소는 …", given the parameters that were named last."""
    texts = [each for each in shapes.values() if each.is_a_text]
    lists = [each for each in shapes.values() if each.depth]
    last_texts = [each for each in last if each.is_a_text and each.depth]
    last_lists = [each for each in last if each.depth] or (lists if len(lists) == 1 else [])
    unnamed = {
        r"각 (?:문자열|단어)": (last_texts or texts, "의 원소"),
        r"(?:모든 |주어지는 )?(?:문자열|단어)": (texts, "의 원소"),
        r"(?:배열의 )?(?:각 |모든 )?원소": (last_lists, "의 원소"),
        r"(?:배열|리스트)": (last_lists, ""),
    }
    if text.startswith("중복된 ") and last_lists:
        return f"{last_lists[0].name}에는 {text}"
    for noun, (meant, part) in unnamed.items():
        if meant:
            names = ", ".join(each.name for each in meant)
            text = re.sub(
                rf"(?:^|(?<=며 )|(?<=, )){noun}(?=[은는의]|에는|에 담긴)", names + part, text
            )
    return text


def with_names_for_nouns(
    texts: Sequence[str], story: Sequence[str], shapes: Shapes
) -> Iterator[str]:
    """Give a bound such as "논문의 수는 1편 이상" to the parameter that the story describes so.

    Only a length or a value that no other sentence bounds can be meant.
    """
    bounded = " ".join(each for each in texts if _A_BOUND.search(each))
    descriptions = _find_descriptions(story, shapes)
    for text in texts:
        topic = _TOPIC.match(text)
        if not topic or re.search("[A-Za-z`]", topic[1]) or not _A_BOUND.search(text):
            yield text
            continue
        is_a_count = _A_COUNT.search(text) and not re.search(r"^각 |별 |당 ", topic[1])
        scores = {}
        for shape in shapes.values():
            name = shape.size(0) if is_a_count else shape.value
            is_one = not shape.columns or (is_a_count and shape.depth > 1)
            as_a_subject = rf"(?<![\w|]){re.escape(name)}(?![A-Za-z0-9_|\[]| 이하)"
            if is_one and not re.search(as_a_subject, bounded):
                stems = (re.sub("(?<=.)[의이가에별]$", "", word) for word in topic[1].split())
                scores[name] = sum(stem in descriptions.get(shape.name, "") for stem in stems)
        best = [name for name, score in scores.items() if score == max(scores.values())]
        if len(best) == 1 and (scores[best[0]] or len(shapes) == 1):
            text = f"{best[0]}는 {text[topic.end() :]}"
            bounded += f" {text}"
        yield text


def without_units(text: str) -> str:
    """Reword "|words|는 3개 이상 50개 이하의 단어가 있습니다" as plain bounds."""
    if text.startswith("|"):
        text = _THERE_ARE.sub("이 있", text)
    elif re.search(rf"\d(?:{_COUNTERS}) ?이[상하]의", text):
        return text
    return _UNIT.sub("", text)


def _find_descriptions(story: Sequence[str], shapes: Shapes) -> dict[str, str]:
    """The words before each name, in the sentence that says what is given."""
    descriptions: dict[str, str] = {}
    for text in story:
        if "주어" in text:
            parts = re.split(f"({any_of(shapes)})", text.partition("주어")[0])
            descriptions |= dict(zip(parts[1::2], parts[::2], strict=False))
    return descriptions


def letters_in_the_story(story: Sequence[str], shapes: Shapes) -> Iterator[str]:
    """Turn "소문자로 이루어진 문자열 s가 주어질 때" into a sentence about s."""
    for name, words in _find_descriptions(story, shapes).items():
        if found := re.fullmatch(
            r"(?:[와과,] )?(.*로만? 이루어)진 (?:문자열|단어)(?: 배열)? ", words
        ):
            yield f"{name}는 {found[1]}져 있습니다."
