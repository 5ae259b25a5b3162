"""The languages, as data: how to compile and run each, and what the judge adds to its limits."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from oracle.variant import Variant
from stress.candidates.processes.watchdog import MB, Limits
from stress.options import Options
from stress.verdict import CheckError

SHIMS = Path(__file__).with_name("shims")

# In a command, {folder} is where the build is, {memory} the limit in MB, {main} Java's main class.
Command = tuple[str, ...]
Scale = tuple[float, float]  # The problem's limit is multiplied by one, and the other is added.


def limits(
    variant: Variant, options: Options, time: Scale = (1, 0), memory: Scale = (1, 0)
) -> Limits:
    # A path can visit every position, and a right program may put blanks after each.
    longest = (variant.high + 1) * (len(str(variant.high)) + 2) if variant.asks == "path" else 0
    return Limits(
        options.time_limit or variant.time_limit * time[0] + time[1],
        options.memory_limit or variant.memory_limit * memory[0] + memory[1],
        max(Limits.output_megabytes, 2 * longest // MB + 1),
    )


@dataclass(frozen=True, kw_only=True)
class Language:
    name: str
    extensions: tuple[str, ...]
    install: str  # What to install when the tools are missing.
    version: Command
    source: str  # The name that the user's file is copied to.
    compile: tuple[Command, ...]  # Tried in order. The first one's errors are shown.
    run: Command = ("{folder}/main.exe",)
    idle: Command = ()  # Starts the runtime and does nothing, to see that it fits in the limits.
    time: Scale = (1, 0)
    memory: Scale = (1, 0)
    environment: tuple[tuple[str, str], ...] = ()
    prepare: Callable[[str], str] = str
    sanitizers: Command = ()

    def limits(self, variant: Variant, options: Options) -> Limits:
        return limits(variant, options, self.time, self.memory)

    def sanitized(self) -> "Language":
        commands = tuple(command + self.sanitizers for command in self.compile)
        return replace(self, compile=commands, sanitizers=())


def _declare_utf8(source: str) -> str:
    """The copy is UTF-8 whatever the original said of itself."""
    cookie = r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+"
    return re.sub(cookie, r"\1utf-8", source)


def _python(name: str, program: str, extensions: tuple[str, ...], spare_mb: int) -> Language:
    python = (program, "-s", "-X", "utf8", "-W", "ignore")
    return Language(
        name=name,
        extensions=extensions,
        install="PyPy 3" if name == "pypy" else "Python 3",
        version=(program, "-VV"),
        source="main.py",
        compile=((*python, "-I", "-S", str(SHIMS / "syntax.py"), "main.py"),),
        run=(*python, "{folder}/main.py"),
        idle=(*python, "-c", ""),
        time=(3, 2),
        memory=(2, spare_mb),
        environment=(("PYTHONPATH", str(SHIMS / "standard_library_only")),),
        prepare=_declare_utf8,
    )


def _gcc(name: str, program: str, extensions: tuple[str, ...], *standards: str) -> Language:
    source = f"main{extensions[0]}"
    flags = ("-O2", "-DONLINE_JUDGE", "-DBOJ", "-idirafter", str(SHIMS), "-o", "main.exe")
    stack = ("-Wl,--stack,536870912",) if sys.platform == "win32" else ()
    return Language(
        name=name,
        extensions=extensions,
        install=f"{program} (GCC, or Apple's command line tools)",
        version=(program, "--version"),
        source=source,
        compile=tuple((program, f"-std={std}", *flags, *stack, source, "-lm") for std in standards),
        # Contest programs never free, and the leak check costs more than most of them do.
        environment=(("ASAN_OPTIONS", "detect_leaks=0"),),
        sanitizers=("-O0", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    )


# Without UsePerfData the JVM leaves no file of its own in the temporary folder.
JVM = (
    *("java", "-Xss512m", "-Xmx{memory}m", "-XX:+UseSerialGC", "-XX:-UsePerfData"),
    *("-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1"),
)
JAVAC = (
    *("javac", "-J-Duser.language=en", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"),
    *("-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", "classes", "-d", "classes"),
)
NODE = ("node", "--stack-size=65536")

PYTHON = _python("python", sys.executable, (".py",), spare_mb=32)
PYPY = _python("pypy", "pypy3", (), spare_mb=128)
C = _gcc("c", "gcc", (".c",), "gnu11")
CPP = _gcc("c++", "g++", (".cpp", ".cc", ".cxx", ".c++"), "gnu++17", "gnu++20")
JAVA = Language(
    name="java",
    extensions=(".java",),
    install="a JDK, version 11 or later",
    version=("javac", "-version"),
    source="Main.java",
    compile=((*JAVAC, "Main.java"),),
    run=(*JVM, "-cp", "{folder}/classes", "{main}"),
    idle=(*JVM, "-version"),
    time=(2, 1),
    memory=(2, 16),
)
KOTLIN = Language(
    name="kotlin",
    extensions=(".kt",),
    install="the Kotlin compiler and a JDK",
    version=("kotlinc", "-version"),
    source="Main.kt",
    compile=(("kotlinc", "-nowarn", "-include-runtime", "-d", "main.jar", "Main.kt"),),
    run=(*JVM, "-jar", "{folder}/main.jar"),
    idle=(*JVM, "-version"),
    time=(2, 1),
    memory=(2, 16),
)
JAVASCRIPT = Language(
    name="javascript",
    extensions=(".js", ".cjs"),
    install="Node.js",
    version=("node", "--version"),
    source="main.cjs",
    compile=(("node", "--check", "main.cjs"),),
    run=(*NODE, "--require", str(SHIMS / "like_linux.cjs"), "{folder}/main.cjs"),
    idle=(*NODE, "-e", ""),
    time=(3, 2),
    memory=(2, 0),
)
RUST = Language(
    name="rust",
    extensions=(".rs",),
    install="Rust",
    version=("rustc", "--version"),
    source="main.rs",
    compile=tuple(
        ("rustc", "-O", "-Awarnings", f"--edition={edition}", "-o", "main.exe", "main.rs")
        for edition in (2021, 2015)
    ),
)
GO = Language(
    name="go",
    extensions=(".go",),
    install="Go",
    version=("go", "version"),
    source="main.go",
    compile=(("go", "build", "-buildmode=exe", "-o", "main.exe", "main.go"),),
    time=(1, 2),
    memory=(1, 512),
)

ALL = {
    language.name: language
    for language in (PYTHON, PYPY, C, CPP, JAVA, KOTLIN, JAVASCRIPT, RUST, GO)
}
BY_EXTENSION = {suffix: language for language in ALL.values() for suffix in language.extensions}


def named(name: str) -> Language:
    language = ALL.get(name.lower()) or BY_EXTENSION.get(f".{name.lower()}")
    if language is None:
        raise CheckError(f"unknown language '{name}': use one of {', '.join(ALL)}, or --run")
    return language


def of_file(path: Path) -> Language:
    if path.suffix.lower() not in BY_EXTENSION:
        raise CheckError(f"{path}: the name does not tell the language; give --language or --run")
    return BY_EXTENSION[path.suffix.lower()]
