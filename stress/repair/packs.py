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
from stress.programs.languages.syntax import Change, Node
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
    texts = {number: syntax.applied(source.text, each.changes) for number, each in edits.items()}
    texts, entry = {0: source.text} | texts, source.entry
    return {n: drivers.with_its_call(entry, text) for n, text in texts.items()} if entry else texts


def _with_pack_text(source: SourceCode, text: str) -> SourceCode:
    """The source with a pack's text. No driver is added, since `_texts` has added the calls."""
    entry = source.entry and replace(source.entry, needs_a_call=False, trials=())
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

    def counting(changes: tuple[Change, ...]) -> Edit:
        free = (at for at in starts if not any(each.start <= at <= each.end for each in changes))
        return make_edit(0, *changes, *(Change(at, at, " SullaeTurns.take();") for at in free))

    return {0: counting(())} | {number: counting(each.changes) for number, each in edits.items()}


def _java(source: SourceCode, root: Node, edits: Numbered) -> SourceCode:
    """Copy the program once for each edit, inside an interface, which makes its classes static."""
    mains = (node for node in root.walk() if node.role == "name" and node.text == "main")
    classes = [each.part("name") for each in next(mains, root).ancestors() if "class" in each.kind]
    main = ".".join(name.text for name in reversed(classes) if name)
    main = "SullaeCall" if source.entry else main
    texts = _texts(source, _with_deadline_checks(root, edits))
    imports = (line for line in _JAVAS_HEADER.findall(root.source) if "import" in line)
    calls = (f'case "{number}": Edit{number}.{main}.main(none); break;' for number in texts)
    lines = [
        *imports,
        _JAVAS_MAIN.replace("CALLS", " ".join(calls)),
        *(f"interface Edit{n} {{ {_JAVAS_HEADER.sub('', text)}\n}}" for n, text in texts.items()),
    ]
    return replace(_with_pack_text(source, "\n".join(lines)), flags=_ALL_ERRORS_AT_ONCE)


def _blamed_by_javac(text: str, errors: str) -> set[int]:
    owners, owner = [], 0
    for line in text.split("\n"):
        found = re.match(r"interface Edit(\d+) ", line)
        owners.append(owner := int(found[1]) if found else owner)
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
        is_a_test = node.parent.role == "condition" and node.parent.operator == "("
        is_a_test |= node.role == "condition" and node.parent.kind == "for_statement"
        is_a_value = node.role == "value" and node.parent.kind == "init_declarator"
        is_one_value = node.kind not in syntax.LISTS | syntax.ARGUMENTS | {"lambda_expression"}
        if node.is_named and is_one_value and (is_a_test or is_a_value):
            return _Place(node.start, node.end, is_an_expression=True)
        if node.is_a_statement and node.kind not in syntax.DECLARATIONS:
            return _Place(node.start, node.end)
        if node.kind == "compound_statement" and node.parent.kind != "switch_statement":
            # Take the rest of the block too, since it may use what the edit declares.
            first = next((part for part in node.parts if part.end > each.start), node.children[-1])
            return _Place(min(first.start, each.start), node.end - 1)
    return None


def _c(source: SourceCode, root: Node, edits: Numbered) -> SourceCode:
    by_place, places = defaultdict(list), [0] * (max(edits, default=0) + 1)
    for number, each in edits.items():
        if place := _place(root, each):
            code = syntax.applied(root.source, each.changes, place.start, place.end)
            by_place[place].append((number, f'\n#line 1 "edit{number}"\n{code}\n#line 1 "base"\n'))
    insertions: list[tuple[int, int, int, str]] = []
    for index, (place, variants) in enumerate(by_place.items(), 1):
        for number, _ in variants:
            places[number] = index
        if place.is_an_expression:
            choices = "".join(f"sullae_edit == {n} ? ({code}) : " for n, code in variants[1:])
            before, after = f"(sullae_place == {index} ? ({choices}({variants[0][1]})) : (", "))"
        else:
            choices = " else ".join(f"if (sullae_edit == {n}) {{{code}}}" for n, code in variants)
            before, after = f"{{ if (sullae_place == {index}) {{ {choices} }} else {{", "}}"
        # At one offset, places close from the inside out, and then open from the outside in.
        closing = place.end, 0 if place.start < place.end else 2, -place.start, after
        insertions += (place.start, 1, -place.end, before), closing
    prelude = _C_PRELUDE.replace("PLACES", ", ".join(map(str, places)))
    insertions.append((syntax.start_of_the_code(root), 0, 0, prelude))
    changes = (Change(at, at, text) for at, _, _, text in sorted(insertions))
    return replace(source, text=syntax.applied(root.source, changes), flags=("-Og", "-w"))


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
