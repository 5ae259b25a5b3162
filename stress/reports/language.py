"""The user's language, and text in it. The catalogues are in `stress/locale`."""

import gettext
import locale
import os
import re
import sys
from functools import cache
from pathlib import Path

from stress.model import message
from stress.model.message import Message

VARIABLE = "SULLAE_LANG"
FOLDER = Path(__file__).parent.with_name("locale")
ENGLISH, KOREAN = "en", "ko"


def chosen() -> str:
    if asked := os.environ.get(VARIABLE):
        return KOREAN if _code(asked) in (KOREAN, "korean") else ENGLISH
    is_wanted = KOREAN in (_read_the_locale(), _ask_the_display())
    return KOREAN if is_wanted and _can_show("가") else ENGLISH


def translated(text: str) -> str:
    return message.translated(text, _catalogue(chosen())) if isinstance(text, Message) else text


def say(template: str, /, **values: object) -> str:
    """Translate a message now, so that it can go in an f-string."""
    return translated(Message(template, **values))


def _code(name: str) -> str:
    return re.split(r"[_.@-]", name.strip().lower())[0]


def _read_the_locale() -> str:
    """The locale's language. As in GNU programs, LANGUAGE comes first unless the locale is C."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    own = _code(next(filter(None, names), "C"))
    wishes = [] if own in ("c", "posix") else os.environ.get("LANGUAGE", "").split(":")
    return next((code for code in map(_code, wishes) if code in (ENGLISH, KOREAN)), own)


def _ask_the_display() -> str:
    if sys.platform == "win32":
        import ctypes

        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return _code(locale.windows_locale.get(number, ""))
    return ""


def _can_show(letter: str) -> bool:
    return bool(letter.encode(getattr(sys.stdout, "encoding", None) or "utf-8", errors="ignore"))


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("sullae", FOLDER, [language], fallback=True)
