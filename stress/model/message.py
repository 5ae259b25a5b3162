"""Text for a user, which a report can show in another language.

A Message is a `str` that holds the English text, so JSON, checkpoints and comparisons are the same
in every locale. An f-string or `str.join` loses the template. To keep text translatable, put a
Message inside another, or use `joined`.
"""

from collections.abc import Iterable
from gettext import NullTranslations
from os import PathLike
from typing import Any, Self


class Message(str):
    """English text that keeps its template and values.

    >>> Message("{path}: no such file", path="a.py")
    'a.py: no such file'
    """

    templates: tuple[str, ...]
    values: dict[str, Any]

    def __new__(cls, *templates: str, **values: object) -> Self:
        kept = {name: _kept(value) for name, value in values.items()}
        english = templates[0] if kept.get("count") == 1 else templates[-1]
        message = super().__new__(cls, english.format(**kept))
        message.templates, message.values = templates, kept
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], dict[str, Any]]:
        return self.templates, self.values

    def __str__(self) -> Self:
        """Return the Message itself, so that `str(error)` can still be translated."""
        return self

    def template_in(self, catalogue: NullTranslations) -> str:
        return self.templates[0] and catalogue.gettext(self.templates[0])


class Counted(Message):
    """A singular and a plural, chosen by `count`.

    >>> [Counted("{count:,} line", "{count:,} lines", count=count) for count in (1, 2000)]
    ['1 line', '2,000 lines']
    """

    def template_in(self, catalogue: NullTranslations) -> str:
        singular, plural = self.templates
        return catalogue.ngettext(singular, plural, self.values["count"])


def _kept(value: object) -> int | float | str:
    if isinstance(value, PathLike):
        return one_line(value)
    return value if isinstance(value, int | float) else str(value)


def one_line(name: object) -> str:
    r"""Escape the line breaks in a name, so that it stays on one line of a report.

    >>> print(one_line("a\nb.py"))
    a\nb.py
    """
    return str(name).replace("\n", r"\n")


def joined(separator: str, parts: Iterable[object]) -> Message:
    """Join the parts that are not empty, keeping each one translatable.

    >>> joined(": ", ["{a}", "", "b"])
    '{a}: b'
    """
    values = {f"part{index}": part for index, part in enumerate(parts) if part != ""}
    template = "{separator}".join(f"{{{name}}}" for name in values)
    return Message(template, separator=separator, **values)


def translated(text: str, catalogue: NullTranslations) -> str:
    """Translate a Message. Any other text, such as a compiler's, is returned unchanged."""
    if not isinstance(text, Message):
        return text
    values = {name: translated(value, catalogue) for name, value in text.values.items()}
    return text.template_in(catalogue).format(**values)


def plain(text: str) -> str:
    """The text as an exact `str`, for libraries that do not accept a subclass."""
    return str.__str__(text)


def as_data(text: str) -> Any:
    """Convert a Message to JSON data, which `read_data` reads. `Counted` is not supported."""
    if not isinstance(text, Message):
        return text
    return [text.templates[0], {name: as_data(value) for name, value in text.values.items()}]


def read_data(data: Any) -> Any:
    if not isinstance(data, list):
        return data
    template, values = data
    return Message(template, **{name: read_data(value) for name, value in values.items()})
