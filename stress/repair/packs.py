"""Put many edits into one program, called a pack, so that they need only one build.

The pack's argument is the number of the edit to run, and edit 0 changes nothing. A pack only
screens edits, so it need not behave exactly like the edited file.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from stress.programs.builds.build import SourceCode
from stress.programs.functions import drivers
from stress.programs.languages import syntax
from stress.programs.languages.syntax import Change, Insertion, Node
from stress.repair.edits.edit import Edit, make_edit

Numbered = Mapping[int, Edit]


class Packer(NamedTuple):
    size: int  # The number of edits in one pack.
    pack: Callable[[SourceCode, Node, Numbered], SourceCode]
    takes: Callable[[Node, Edit], bool] = lambda root, each: True
    # The numbers of the edits that failed to compile, given the pack's text and the errors.
    blamed: Callable[[str, str], set[int]] = lambda text, errors: set()
    # Nonzero if the pack stops itself on a timeout: the extra seconds to wait before killing it.
    # The timeout in milliseconds then follows the edit's number in the argument.
    slack: float = 0


def _texts(source: SourceCode, edits: Numbered) -> dict[int, str]:
    """The text of the whole program for each edit, by the edit's number."""
    texts = {0: source.text}
    for number, each in edits.items():
        texts[number] = syntax.applied(source.text, each.changes)
    if not source.entry:
        return texts
    return {number: drivers.with_its_call(source.entry, text) for number, text in texts.items()}


def _with_pack_text(source: SourceCode, text: str) -> SourceCode:
    """The source with a pack's text. No driver is added, since `_texts` has added the calls."""
    entry = replace(source.entry, needs_a_call=False, trials=()) if source.entry else None
    return replace(source, text=text, entry=entry)


def _python(source: SourceCode, root: Node, edits: Numbered) -> SourceCode:
    text = f"import sys\nexec({_texts(source, edits)!r}[int(sys.argv.pop())])"
    # The warm engine reads the files beside a program to find what it imports.
    return replace(source, text=text, files=(("unedited.py", root.source),))


def _javascript(source: SourceCode, root: Node, edits: Numbered) -> SourceCode:
    texts = json.dumps({n: re.sub("^#!", "//", text) for n, text in _texts(source, edits).items()})
    return _with_pack_text(
        source, f'eval("(function () {{" + {texts}[process.argv.pop()] + "\\n}})()")'
    )


_JAVAS_HEADER = re.compile(r"(?:^|(?<=;))\s*(?:package|import)\s[^;]*;", re.MULTILINE)
_ALL_ERRORS_AT_ONCE = "-Xmaxerrs", "9999", "-XDshould-stop.ifError=FLOW"
# Each loop checks the deadline itself. Killing the JVM would make the next run start a new one.
_JAVAS_MAIN = """class SullaeTurns {
    static long count, deadline;
    static void take() { if (++count % 1024 == 0 && System.nanoTime() > deadline) System.exit(1); }
}
public class Main {
    public static void main(String[] arguments) throws Exception {
        String[] words = arguments[0].split(" "), none = {};
        SullaeTurns.deadline = System.nanoTime() + Long.parseLong(words[1]) * 1000000;
        switch (words[0]) { CALLS }
    }
}"""


def _with_deadline_checks(root: Node, edits: Numbered) -> dict[int, Edit]:
    """The edits, each with a check of the deadline added at the start of every loop body."""
    bodies = (node.part("body") for node in root.walk() if node.kind in syntax.LOOPS)
    starts = [body.start + 1 for body in bodies if body and body.kind in syntax.BLOCKS]
    checked = {0: _add_checks((), starts)}
    for number, each in edits.items():
        checked[number] = _add_checks(each.changes, starts)
    return checked


def _add_checks(changes: tuple[Change, ...], starts: list[int]) -> Edit:
    """An edit with these changes, and a check at each start that they leave alone."""
    checks = []
    for at in starts:
        if not any(change.start <= at <= change.end for change in changes):
            checks.append(Change(at, at, " SullaeTurns.take();"))
    return make_edit(0, *changes, *checks)


def _java(source: SourceCode, root: Node, edits: Numbered) -> SourceCode:
    """Copy the program once for each edit, inside an interface, which makes its classes static."""
    main = "SullaeCall" if source.entry else _class_of_main(root)
    calls = []
    copies = []
    for number, text in _texts(source, _with_deadline_checks(root, edits)).items():
        calls.append(f'case "{number}": Edit{number}.{main}.main(none); break;')
        copies.append(f"interface Edit{number} {{ {_JAVAS_HEADER.sub('', text)}\n}}")
    imports = [line for line in _JAVAS_HEADER.findall(root.source) if "import" in line]
    chooser = _JAVAS_MAIN.replace("CALLS", " ".join(calls))
    pack = _with_pack_text(source, "\n".join([*imports, chooser, *copies]))
    return replace(pack, flags=_ALL_ERRORS_AT_ONCE)


def _class_of_main(root: Node) -> str:
    """The name of the class that holds `main`, such as `Main` or `Outer.Inner`."""
    mains = (node for node in root.walk() if node.role == "name" and node.text == "main")
    main = next(mains, root)
    names = [each.part("name") for each in main.ancestors() if "class" in each.kind]
    return ".".join(name.text for name in reversed(names) if name)


def _blamed_by_javac(text: str, errors: str) -> set[int]:
    owners = []  # For each line, the number of the edit whose copy it is in.
    owner = 0
    for line in text.split("\n"):
        if found := re.match(r"interface Edit(\d+) ", line):
            owner = int(found[1])
        owners.append(owner)
    return {owners[int(line) - 1] for line in re.findall(r":(\d+): error: ", errors)}


# A copy of a whole C++ program for each edit would compile too slowly, so each edit becomes a
# branch at the place that it changes. glibc and macOS pass argc and argv to a constructor.
_C_PRELUDE = """
static int sullae_edit, sullae_place;
#ifdef _WIN32
#include <stdlib.h>
#endif
__attribute__((constructor)) static void sullae_choose(int count, char **words) {
    static const int places[] = {PLACES};
#ifdef _WIN32
    words = __argv;
#endif
    for (char *digit = words[1]; *digit; digit++) sullae_edit = 10 * sullae_edit + *digit - '0';
    sullae_place = places[sullae_edit];
}
"""


class _Place(NamedTuple):
    start: int
    end: int
    is_an_expression: bool = False


def _place(root: Node, each: Edit) -> _Place | None:
    """The smallest expression or statements around an edit that can be put in a branch.

    None if the edit is not inside one function.
    """
    innermost = root.innermost(each.start, each.end)
    for node in innermost, *innermost.ancestors():
        if not node.within(syntax.FUNCTIONS):
            return None
        if _is_a_test_or_a_first_value(node):
            return _Place(node.start, node.end, is_an_expression=True)
        if node.is_a_statement and node.kind not in syntax.DECLARATIONS:
            return _Place(node.start, node.end)
        if node.kind == "compound_statement" and node.parent.kind != "switch_statement":
            # Take the rest of the block too, since it may use what the edit declares.
            first = next((part for part in node.parts if part.end > each.start), node.children[-1])
            return _Place(min(first.start, each.start), node.end - 1)
    return None


def _is_a_test_or_a_first_value(node: Node) -> bool:
    """Whether a node is a whole condition, or the one value that a declaration gives."""
    if not node.is_named or node.kind in syntax.LISTS | syntax.ARGUMENTS | {"lambda_expression"}:
        return False
    parent = node.parent
    is_a_test = parent.role == "condition" and parent.operator == "("
    is_the_test_of_a_for = node.role == "condition" and parent.kind == "for_statement"
    is_a_first_value = node.role == "value" and parent.kind == "init_declarator"
    return is_a_test or is_the_test_of_a_for or is_a_first_value


def _c(source: SourceCode, root: Node, edits: Numbered) -> SourceCode:
    by_place: dict[_Place, dict[int, str]] = defaultdict(dict)  # Each edit's code, by its number.
    for number, each in edits.items():
        if place := _place(root, each):
            code = syntax.applied(root.source, each.changes, place.start, place.end)
            by_place[place][number] = f'\n#line 1 "edit{number}"\n{code}\n#line 1 "base"\n'
    place_of_edit = [0] * (max(edits, default=0) + 1)
    insertions = []  # At one offset, places close from the inside, and then open from the outside.
    for index, (place, variants) in enumerate(by_place.items(), 1):
        for number in variants:
            place_of_edit[number] = index
        before, after = _branch(place, index, variants)
        closing_phase = 0 if place.start < place.end else 2
        insertions.append(Insertion(place.start, 1, -place.end, before))
        insertions.append(Insertion(place.end, closing_phase, -place.start, after))
    prelude = _C_PRELUDE.replace("PLACES", ", ".join(map(str, place_of_edit)))
    insertions.append(Insertion(syntax.start_of_the_code(root), 0, 0, prelude))
    return replace(source, text=syntax.inserted(root.source, insertions), flags=("-Og", "-w"))


def _branch(place: _Place, index: int, variants: dict[int, str]) -> tuple[str, str]:
    """The code to put before and after a place, so that the chosen edit runs in its stead."""
    if place.is_an_expression:
        (_, first), *others = variants.items()
        choices = "".join(f"sullae_edit == {number} ? ({code}) : " for number, code in others)
        return f"(sullae_place == {index} ? ({choices}({first})) : (", "))"
    branches = (f"if (sullae_edit == {number}) {{{code}}}" for number, code in variants.items())
    return f"{{ if (sullae_place == {index}) {{ {' else '.join(branches)} }} else {{", "}}"


def _blamed_by_gcc(text: str, errors: str) -> set[int]:
    return set(map(int, re.findall(r"^edit(\d+):", errors, re.MULTILINE)))


_C = Packer(200, _c, lambda root, each: bool(_place(root, each)), _blamed_by_gcc)
BY_GRAMMAR = {
    "python": Packer(200, _python),
    "javascript": Packer(200, _javascript),
    "java": Packer(80, _java, blamed=_blamed_by_javac, slack=0.5),
    "c": _C,
    "cpp": _C,
}
