"""Every message has its Korean, and none reaches a Korean report in English."""

import ast
import gettext
import json
import pickle
import re
import runpy
import shutil
from pathlib import Path
from string import Formatter
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import stress
from stress.model.message import Counted, Message, joined
from stress.reports import language

ROOT = Path(__file__).parent.parent
TOOL = SimpleNamespace(**runpy.run_path(ROOT / "tools/translations.py"))
KOREAN = language.FOLDER / "ko/LC_MESSAGES/sullae.po"


@pytest.fixture(scope="module")
def wanted():
    return TOOL.in_the_source()


@pytest.fixture
def _korean(monkeypatch):
    monkeypatch.setenv("SULLAE_LANG", "ko")


def test_no_translation_is_missing_or_stale(wanted):
    assert list(TOOL.faults(TOOL.read(KOREAN), wanted)) == [], "run tools/translations.py"


def test_no_message_is_made_inside_an_f_string():
    """Before Python 3.12, Babel would not find it there."""
    for file in (ROOT / "stress").rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text("utf-8")))
        inner = (each for node in nodes if type(node) is ast.JoinedStr for each in ast.walk(node))
        assert not {getattr(each, "id", "") for each in inner} & {"say", "Message", "Counted"}, file


def test_each_kind_of_fault_is_noticed(wanted):
    catalogue = TOOL.read(KOREAN)
    catalogue.add("gone from the source", "없음")
    catalogue["pass"].string = ""
    catalogue["wrong answer"].flags.add("fuzzy")
    catalogue["exit status {status}"].string = "종료 코드 {code}"
    kinds = [fault.partition(":")[0] for fault in TOOL.faults(catalogue, wanted)]
    assert sorted(kinds) == ["missing", "missing", "other fields", "stale"]


def test_the_compiled_catalogue_is_current_and_fits_cp949():
    compiled = gettext.translation("sullae", language.FOLDER, ["ko"])
    for entry in filter(lambda entry: entry.id, TOOL.read(KOREAN)):
        [text] = entry.string if entry.pluralizable else [entry.string]
        shown = (
            compiled.ngettext(*entry.id, 2) if entry.pluralizable else compiled.gettext(entry.id)
        )
        assert shown == text, "run tools/translations.py"
        assert re.sub("[−✗]", "", text).encode("cp949")


@pytest.mark.parametrize(
    ("variables", "chosen"),
    [
        ("", "en"),
        ("LANG=ko_KR.UTF-8", "ko"),
        ("LANG=kok_IN", "en"),
        ("LANG=ko_KR.EUC-KR LC_ALL=C", "en"),
        ("LANG=en_US LC_MESSAGES=ko_KR", "ko"),
        ("LANG=en_US LANGUAGE=ja:ko:en", "ko"),
        ("LANG=ko_KR LANGUAGE=en_US:ko", "en"),
        ("LANG=C.UTF-8 LANGUAGE=ko", "en"),
        ("LANG=ko_KR SULLAE_LANG=en", "en"),
        ("LANG=ko_KR SULLAE_LANG=", "ko"),
        ("LANG=en_US SULLAE_LANG=KO", "ko"),
    ],
)
def test_the_language_follows_the_locale(variables, chosen, monkeypatch):
    # On Windows, the display's language would count too.
    monkeypatch.setattr(language, "sys", SimpleNamespace(platform="linux", stdout=None))
    for name in "SULLAE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(name, raising=False)
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    assert language.chosen() == chosen


def test_windows_tells_its_display_language(monkeypatch):
    monkeypatch.delenv("SULLAE_LANG")
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0412)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    output = SimpleNamespace(encoding="cp949")
    monkeypatch.setattr(language, "sys", SimpleNamespace(platform="win32", stdout=output))
    assert language.chosen() == "ko"
    output.encoding = "cp1252"
    assert language.chosen() == "en"


@pytest.mark.usefixtures("_korean")
def test_a_message_travels_and_users_text_is_never_a_template():
    size = Counted("{count:,} byte", "{count:,} bytes", count=1200)
    error = stress.CheckError(joined(": ", ["{0} pass", Message("pass"), "pass", size]))
    arrived = str(pickle.loads(pickle.dumps(error)))
    assert arrived == "{0} pass: pass: pass: 1,200 bytes"
    assert language.translated(arrived) == "{0} pass: 통과: pass: 1,200바이트"


@pytest.fixture
def files(save, programs, examples, tmp_path):
    shutil.copytree(examples / "largest_sum", tmp_path / "sum")
    save("study/13549.py", programs["short swapped_order.py"])
    save("study/13913.py", "print(0, 9)")
    save("study/1697.py", "import random\nprint(0)")
    save("study/3278.py", "exit(3)")
    save("study/12851.py", "")
    save("study/1697.hs", "x")
    save("study/1000.py", "x")
    save("first.py", "input()\nprint(input())")
    save("picky.py", "assert input() != '1'")
    save("bad.toml", "range = [9, 0]\nmoves = [{ b = 1 }]")


@pytest.mark.usefixtures("_korean", "files")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("study --max 6 --html a.html", "건너뛰었습니다"),
        ("study/1697.py --max 0", "1번째 줄에서 random 모듈을"),
        ("--solver plus-first --explain", "틀렸습니다"),
        ("--solver dp --problem 1697 --mode exhaustive --cases 9", "미완료"),
        ("first.py --problem sum --validator picky.py --explain", "검증기 picky.py에서"),
        ("first.py --problem sum --generator study/3278.py", "생성기 study/3278.py: 실행에"),
        ("first.py --reference first.py", "--generator 옵션을 지정하세요"),
        ("first.py --problem bad.toml", "bad.toml: `range`는"),
        ("study/1000.py", "문제 모음을 받은 뒤"),
        ("--budget soon", "숫자를 지정하세요"),
        ("--help", "사용법"),
        ("--list", "숨바꼭질 3"),
    ],
)
def test_nothing_of_ours_stays_in_english(arguments, words, wanted, sullae, tmp_path):
    ended = sullae(*arguments.split())
    pages = (re.sub("<[^>]*>", "", page.read_text("utf-8")) for page in tmp_path.glob("*.html"))
    shown = "".join([ended.stdout, ended.stderr, *pages]).replace("\\", "/")
    assert words in shown
    templates = (each if isinstance(each, str) else each[-1] for each in wanted)
    parts = {part.strip() for each in templates for part, *_ in Formatter().parse(each)}
    assert [part for part in parts if re.search("[a-z] [a-z]", part) and part in shown] == []


@pytest.mark.usefixtures("files")
@pytest.mark.without("hints")
def test_what_programs_read_is_the_same_in_both_languages(sullae, monkeypatch, tmp_path):
    def read(name):
        monkeypatch.setenv("SULLAE_LANG", name)
        ended = sullae("study", "--max=6", "--seed=1", "--json", "--junit=a.xml")
        suite = ElementTree.parse(tmp_path / "a.xml").find("testsuite")
        names = [(c.get("name"), c.get("classname"), c[0].tag, c[0].get("type")) for c in suite]
        report = json.loads(re.sub(r', "seconds": [\d.]+', "", ended.stdout))
        return ended.returncode, report, names

    assert read("ko") == read("en")


@pytest.mark.usefixtures("_korean")
def test_the_api_gives_english_values_and_a_korean_report(save):
    result = stress.check(save("1697.py", "exit(3)"), case=(1, 2))
    assert (result.verdict, result.counterexample.reason) == ("runtime-error", "exit status 3")
    assert "런타임 에러: 종료 코드 3" in str(result)
    assert {type(result.counterexample.reason), type(result.message)} == {str}
    unchecked = stress.check(save("a.py", ""), generator=save("g.py", "exit(1)"))
    assert (unchecked.verdict, type(unchecked.message)) == ("error", str)


@pytest.mark.usefixtures("_korean")
def test_a_failure_from_a_checkpoint_is_in_korean_too(save, tmp_path):
    file, sweep = save("1697.py", "exit(3)"), {"mode": "exhaustive", "checkpoint": tmp_path / "db"}
    for _ in "first", "resumed":
        assert "종료 코드 3" in str(stress.check(file, max=1, keep_going=True, **sweep))


def test_a_cp949_console_loses_nothing(sullae):
    settings = {"PYTHONIOENCODING": "cp949", "SULLAE_LANG": "", "LC_ALL": "ko_KR", "LANGUAGE": ""}
    shown = sullae("--problem=1697", "--max=2", env=settings, encoding="cp949").stdout
    assert "o  bfs    1697  통과" in shown
    shown += sullae("--solver=plus-first", "--explain", env=settings, encoding="cp949").stdout
    assert "4 ─(-1)→ 3 ─(×2, 0초)→ 6" in shown
    assert "?" not in shown
