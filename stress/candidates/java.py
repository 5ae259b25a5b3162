"""Compile Java whatever its classes are called, by asking the JDK's own tools."""

import re
from pathlib import Path

from stress.candidates import toolchain
from stress.candidates.languages import Command
from stress.verdict import CompileError

MAIN_CLASS_FILE = "main-class"


def compile(command: Command, folder: Path) -> None:
    (folder / "classes").mkdir(exist_ok=True)
    *javac, source = command
    try:
        toolchain.call(command, folder)
    except CompileError as error:
        wanted = re.search(r"should be declared in a file named (\S+\.java)", str(error))
        if not wanted:
            raise
        (folder / source).rename(folder / wanted[1])
        toolchain.call((*javac, wanted[1]), folder)
    (folder / MAIN_CLASS_FILE).write_text(_main_class(folder / "classes"), encoding="utf-8")


def _main_class(classes: Path) -> str:
    files = sorted(str(file.relative_to(classes)) for file in classes.rglob("*.class"))
    listing = toolchain.call(("javap", "-J-Dfile.encoding=UTF-8", *files), classes) if files else ""
    declared = r"^(.*?)\b(?:class|interface|enum) ([^\s<]+)[^{]*\{[^}]*?\bstatic [\w ]*void main\("
    mains = re.findall(declared, listing, re.MULTILINE)
    # The judge started Main; a file kept under another name starts with its public class.
    for chosen in (
        [name for _, name in mains if name.rpartition(".")[2] == "Main"],
        [name for modifiers, name in mains if "public" in modifiers and "$" not in name],
        [name for _, name in mains],
    ):
        if len(chosen) == 1:
            return str(chosen[0])
    if mains:
        names = ", ".join(name for _, name in mains)
        raise CompileError(f"several classes have a main method ({names}), and none is called Main")
    raise CompileError("no class has the method `public static void main(String[] args)`")
