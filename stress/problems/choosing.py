"""Choose the problem for what a user points at. Frontends know no problem but through this."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from stress.model.limits import MAX_MEGABYTES, MB
from stress.model.message import Message, joined
from stress.model.options import Options
from stress.model.result import Skipped
from stress.model.run import trimmed
from stress.model.thin import Thin
from stress.model.verdict import CheckError
from stress.model.words import both, clauses
from stress.problems import assembly, collection
from stress.problems.hide_and_seek import bundled, recognise, variants
from stress.problems.hide_and_seek import targets as hide_and_seek
from stress.problems.hide_and_seek.variants import VariantName as ProblemName
from stress.problems.parts import Parts, of_folder
from stress.problems.target import Statement, Target
from stress.programs.solution import Function
from stress.programs.tool import Code, File
from stress.storage import inputs, text

What = Path | Callable[..., object] | None  # With None, --run is the program.

of_solvers_named, of_main_solvers = hide_and_seek.of_solvers_named, hide_and_seek.of_main_solvers
is_a_solver, listed_solvers = bundled.has, bundled.listed
is_built_in, listed_variants = variants.is_built_in, variants.listed


class Choice(NamedTuple):
    """The problem that a file names, or why it has none that can be checked."""

    problem: str | Path | None  # One of ours, or a folder of the collection.
    reason: str = ""
    advice: str = Message("give --problem, or --generator and --reference")
    is_notable: bool = False  # It looks like a solution that could have been checked.
    is_ambiguous: bool = False
    needs_a_collection: bool = False


def is_generated(problem: ProblemName | None, options: Options) -> bool:
    """Whether the options settle on one problem that is not hide-and-seek."""
    if problem is None:
        if options.collection:  # It has what the options leave out.
            return bool(options.reference and (options.generator or options.input))
        return bool(options.generator or options.reference)
    return _folder_of(problem, options) is not None


def of(what: What, problem: ProblemName | None, options: Options) -> Target:
    """With no problem, it is the one that the file names."""
    if is_generated(problem, options):
        return _of_parts(what, None if problem is None else _folder_of(problem, options), options)
    if problem is not None:
        return hide_and_seek.of(what, problem, options)
    if isinstance(what, Path):
        return _of_its_own_problem(what, options)
    raise CheckError("a function needs a variant, such as variant=13549, or a generator")


def require_a_range(problem: ProblemName | None, options: Options) -> None:
    """What is out of range for one file is so for all, and is said once."""
    if problem and not is_generated(problem, options):
        hide_and_seek.space(variants.named(problem), options.max, options.case, None)


def _of_parts(
    what: What, folder: Path | None, options: Options, is_guessed: bool = False
) -> Target:
    for name in "max", "case", "checkpoint":
        if getattr(options, name) is not None:
            refusal = Message("--{option} is for hide-and-seek problems only", option=name)
            advice = Message("give the input with --input") if name == "case" else ""
            raise CheckError(clauses([refusal, advice]))
    if callable(options.validator) or callable(options.checker):
        raise CheckError("a validator or a checker must be a file")
    parts = of_folder(folder) if folder else Parts()
    parts = (parts.guessed() if is_guessed else parts).with_options(options)
    if lack := parts.lack(options):
        whose, (it, option) = folder or Message("the problem"), lack
        raise CheckError("{problem} {lack}; give {option}", problem=whose, lack=it, option=option)
    only = inputs.read(options.input, MAX_MEGABYTES * MB) if options.input else None
    is_itself = all(_is_the_same(what, each) for each in parts.references)
    load = partial(
        assembly.load, parts, options, weakness=Thin.OWN_REFERENCE if is_itself else None
    )
    statement = Statement(parts.name, parts.limits, load, _arguments(folder, options), parts.paths)
    return Target.of(Function(what) if callable(what) else what, statement, options, only)


def _arguments(folder: Path | None, options: Options) -> tuple[str, ...] | None:
    if any(map(callable, options.reference)):
        return None
    named = [("problem", folder), *(("reference", each) for each in options.reference)]
    named += ((name, getattr(options, name)) for name in ("validator", "checker", "tolerance"))
    return tuple(w for name, value in named if value is not None for w in (f"--{name}", str(value)))


def _is_the_same(what: What, reference: Code) -> bool:
    if isinstance(what, Path) and isinstance(reference, File):
        with suppress(CheckError):  # --run takes any file.
            return trimmed(text.read(what)) == trimmed(text.read(reference.path))
    return what == reference


def _folder_of(problem: ProblemName, options: Options) -> Path | None:
    if variants.is_built_in(problem):  # A folder of solutions is often called 1697 too.
        return None
    path = Path(str(problem))
    if options.collection and str(problem).isdigit():
        path = collection.problems_in(Path(options.collection)) / path
        if not path.is_dir():
            raise CheckError("the collection has no problem {problem}", problem=problem)
    return path if path.is_dir() else None


def _of_its_own_problem(path: Path, options: Options) -> Target:
    choice = choose(path, options)
    if isinstance(choice.problem, str):
        return hide_and_seek.of(path, choice.problem, options)
    reason: str = joined(": ", [path, clauses([choice.reason, choice.advice])])
    if choice.problem:
        try:
            return _of_parts(path, choice.problem, options, is_guessed=True)
        except CheckError as error:
            reason = error.message

    def refuse(_: object) -> NoReturn:
        """One such file must not stop a whole folder."""
        raise CheckError(reason)

    return Target.of(path, Statement("", Parts.limits, refuse), options, None)


def choose(path: Path, options: Options) -> Choice:
    """Our own problems come first, since their oracle is the surer."""
    ours, doubt = recognise.recognise(path)
    problems = collection.problems_in(Path(options.collection)) if options.collection else None
    numbers, other_doubt = (ours, "") if ours else collection.recognise(path, problems)
    if len(numbers) > 1:
        several = Message("it names {problems}", problems=both(numbers))
        return Choice(None, several, Message("give --variant"), True, is_ambiguous=bool(ours))
    if ours:
        return Choice(ours[0])
    if not numbers:
        reason = doubt or other_doubt or Message("names no problem")
        return Choice(
            None, reason, Message("give --variant, or --generator and --reference"), bool(doubt)
        )
    if not problems:
        return Choice(
            None,
            Message("its problem needs --collection"),
            collection.HOW_TO_GET_ONE,
            bool(doubt),
            needs_a_collection=True,
        )
    if not (problems / numbers[0]).is_dir():
        return Choice(None, Message("the collection does not have its problem"))
    try:
        lack = of_folder(problems / numbers[0]).with_options(options).lack(options)
    except (CheckError, OSError) as error:
        return Choice(None, str(error), is_notable=True)
    if lack:
        return Choice(
            None,
            Message("its problem {lack}", lack=lack.what),
            Message(
                "give --problem {problem}, and {option}", problem=numbers[0], option=lack.option
            ),
        )
    return Choice(problems / numbers[0])


def left_out(problem: str | None, options: Options) -> Callable[[Path], Skipped | None]:
    """Tells why a file in a folder is not checked, if it is for another problem or none."""
    is_for_all = is_generated(problem, options)
    variant = variants.named(problem).name if problem and not is_for_all else None

    def why(path: Path) -> Skipped | None:
        another = Message("is not for {problem}", problem=variant or problem)
        if variant:
            names, doubt = recognise.recognise(path, variant)
            return None if variant in names else Skipped(str(path), doubt or another, bool(doubt))
        # A problem that is given by its number in the collection picks out its own files.
        if is_for_all and not (options.collection and problem and problem.isdigit()):
            return None
        choice = choose(path, options)
        if is_for_all:
            is_its_own = choice.problem and Path(choice.problem).name == problem
            return None if is_its_own else Skipped(str(path), another)
        if choice.problem or choice.is_ambiguous:  # That is an error, and is reported as one.
            return None
        return Skipped(str(path), choice.reason, choice.is_notable, choice.needs_a_collection)

    return why
