"""Put a value's name in the place of its noun: "가중치는 10 이하이다" becomes "w는 10 이하이다"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from stress.problems.statements.layouts.korean_values import Value

_NOUN = r"[가-힣][가-힣 ]{0,40}"
# The words from the start of a clause to its last 은 or 는. An earlier one may end the topic.
_START = re.compile(
    r"(?:^|(?<=, )|(?<=[고며] )|(?<=\())(?:[가-힣 ]|\$\w+\$(?=[의에개번을를 ])){1,60}[은는]"
    r"(?= ?[$`]|[ ,])"
)
_MEASURE = re.compile(r"(?:의| ) ?(길이|절[댓대]값|범위|값|크기)$")
_IN_A_BOUND = re.compile(rf"\$([^$]+)\$ ?([<≤]) ?({_NOUN}) ?([<≤]) ?\$([^$]+)\$")
_POINTERS = re.compile(
    r"이|그|각|각각의?|모든|주어지는|주어진|입력되는|입력으로|입력에서|입력된|여기서|단|또|또한"
    r"|이때|그리고|두|세|네|총|\$\w+\$개의"
)
_ANY_NUMBER = {"수", "정수", "값", "숫자", "자연수", "원소", "둘", "입력", "입력값", "성분"}
_ANY_WORD = {"문자열", "단어"}
_SAME_NOUNS = {"갯수": "수", "개수": "수", "크기": "길이", "좌표값": "좌표"}
_COUNTERS = re.compile(
    r"(?<=\$) ?(?:개|명|번|회|마리|자)(?= ?이[하상내다]|[을를] 넘|보다| ?미만|까지)"
)
_A_BOUND = re.compile(
    r"[^.]{0,20}\$ ?(?:이[하상]|보다|[을를] 넘|미만)|[^.]{0,12}(?:알파벳|[대소]문자)"
)
_LACKS_A_TOPIC = re.compile(r"\$[\d,^{}-]+\$ ?(?:이[하상]|보다)")
_DIFFER = re.compile("다[르른]|중복|같지")
_NO_SAME_PLACE = re.compile(
    r"^(?:단, )?(?:[가-힣]+ ){0,4}?(?:(?:같은|동일한) (?:위치|좌표)|(?:위치|좌표)가 같은)"
    r"[가-힣 ]{1,24}?(?:없다|없으며|않는다|않으며)"
    r"|^(?:단, )?(?:[가-힣]+ ){0,3}(?:위치|좌표)들?[은는] (?:모두 |서로 )+다르(?:다|며)"
)
_NO_VALUE = re.compile(r"합|답|결과|개수|의 수|횟수|[한된] 값|경우")


def stems(noun: str) -> list[str]:
    """The words of a noun phrase that tell it from others, without their particles.

    >>> stems("각 간선들의 개수"), stems("입력으로 주어지는 수")
    (['간선', '수'], ['수'])
    """
    words = [word for word in noun.split() if not _POINTERS.fullmatch(word) and "$" not in word]
    words = [re.sub(r"(?<=.)들?(?:의|[을를]|에)$|(?<=.)들$", "", word) for word in words]
    return [_SAME_NOUNS.get(word, word) for word in words]


@dataclass
class Nouns:
    """The values that a sentence's nouns may mean."""

    values: Sequence[Value]
    latest: Sequence[Value] = ()  # Those of the last line that was described.
    guessed: list[str] = field(default_factory=list)  # The nouns that were not quite theirs.

    def with_names(self, text: str) -> str:
        if len(self.latest) == 1 and _LACKS_A_TOPIC.match(text):
            text = f"{_listed(self.latest)}는 {text}"
        text = _NO_SAME_PLACE.sub(self._as_distinct_places, text)
        text = _START.sub(self._as_a_topic, _IN_A_BOUND.sub(self._as_a_bound, text))
        counts = "|".join(re.escape(value.name) for value in self.values if value.is_a_count)
        return _COUNTERS.sub("", text) if re.match(rf"\$(?:{counts})\$[은는,과와]", text) else text

    def _as_a_bound(self, found: re.Match[str]) -> str:
        low, first, noun, second, high = found.groups()
        names = ", ".join(value.name for value in self._find_all(noun))
        return f"${low} {first} {names} {second} {high}$" if names else found[0]

    def _as_a_topic(self, found: re.Match[str]) -> str:
        ends = [each.start() for each in re.finditer(r"[은는](?= |$)", found[0])]
        tries = [(self._find_the_topic, end) for end in reversed(ends)]
        for find, end in [*tries, (self._guess_the_topic, ends[-1])]:
            rest = found.string[found.start() + end + 1 :]
            if topic := find(found[0][:end].strip(), rest):
                return f"{topic}는{found[0][end + 1 :]}"
        return found[0]

    def _as_distinct_places(self, found: re.Match[str]) -> str:
        names = [value.name for value in self.latest if not value.is_one_number]
        if [name.lower() for name in names[:2]] == ["x", "y"]:
            return f"$({names[0]}, {names[1]})$는 서로 다르다"
        return f"${names[0]}$는 서로 다르다" if len(names) == 1 else found[0]

    def _find_the_topic(self, noun: str, rest: str) -> str:
        if _COUNTERS.search(rest[:24]) and (counts := self._find_all(f"{noun} 개수")):
            return _listed(counts)
        if meant := self._find_all(noun):
            # "좌표는 서로 다르다" does not say that x ≠ y.
            is_of_rows = len(meant) > 1 and not all(each.is_one_number for each in meant)
            return "" if is_of_rows and _DIFFER.search(rest) else _listed(meant)
        measure = _MEASURE.search(noun)
        owner = noun[: measure.start()] if measure else ""
        if measure and (meant := self._find_all("문자열" if owner == "각각" else owner)):
            is_a_length = measure[1] == "크기" and meant[0].is_a_word
            if is_a_length or measure[1] == "길이":
                return f"{_listed(meant)}의 길이" if not meant[0].item else ""
            if measure[1] == "크기" and not meant[0].nouns[0].endswith("수"):
                return ""
            return _listed(meant) + "의 절댓값" * measure[1].startswith("절")
        return ""

    def _guess_the_topic(self, noun: str, rest: str) -> str:
        """A bound that follows one value with no name and no bounds is likely to be its own."""
        if len(self.latest) != 1 or not _A_BOUND.match(rest) or _NO_VALUE.search(noun):
            return ""
        [value] = self.latest
        last = "".join(stems(noun)[-1:])
        if value.is_bounded or not last or (value.is_named and last not in _ANY_NUMBER):
            return ""
        if last not in (*_ANY_NUMBER, "길이", "절댓값"):
            self.guessed.append(last)
        if last == "길이" and "길이" not in value.nouns[0] and not value.item:
            return f"{_listed([value])}의 길이"
        return _listed([value]) + "의 절댓값" * last.startswith("절")

    def _find_all(self, nouns: str) -> list[Value]:
        """The values that some nouns mean, or none unless each noun is known."""
        found = [self._find(noun) for noun in re.split(r"(?<=..)[와과] ", nouns)]
        return [value for each in found for value in each] if all(found) else []

    def _find(self, noun: str) -> list[Value]:
        wanted = stems(noun)
        if len(wanted) == 1 and wanted[0] in _ANY_WORD and self.latest:
            so_far = self.values[: self.values.index(self.latest[-1]) + 1]
            words = [value for value in so_far if value.is_a_word]
            is_of_all = bool(re.search("두|세|모든", noun))
            return [e for e in words if is_of_all or e in self.latest or not e.is_bounded]
        if len(wanted) == 1 and wanted[0] in _ANY_NUMBER:
            is_of_all = bool(self.latest and re.search("모든|입력", noun))
            others = [each for each in self.values if is_of_all and not each.is_bounded]
            latest = [e for e in self.latest if is_of_all or not (e.is_bounded and e.is_a_count)]
            return [value for value in [*latest, *others] if not value.is_a_word]
        if not wanted:
            return []
        return [value for value in self.values if _is_called(value, wanted)]


def _listed(values: Sequence[Value]) -> str:
    return ", ".join(dict.fromkeys(f"${value.name}$" for value in values))


def _is_called(value: Value, wanted: list[str]) -> bool:
    for noun in value.nouns:
        known = stems(noun)
        if known[-1:] == wanted[-1:] and set(wanted) <= set(known):
            return True
        if len(wanted) > 1 and "".join(known).endswith("".join(wanted)):
            return True
    return False
