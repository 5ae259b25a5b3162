"""Decide which problem a solution is for. Frontends reach problems only through this module."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import NamedTuple, NoReturn

from stress.hide_and_seek import bundled, variants
from stress.hide_and_seek.variants import VariantName as ProblemName
from stress.judges.interactor import Interactor
from stress.model import gaps
from stress.model.limits import MAX_MEGABYTES, MB
from stress.model.message import Message, joined
from stress.model.results.result import Skipped
from stress.model.run import trimmed
from stress.model.settings.options import Options
from stress.model.verdict import CheckError
from stress.model.words import both, clauses, no_such_file
from stress.problems import (
    assembly,
    collection,
    functions,
    neighbours,
    next_step,
    recognise,
    samples,
)
from stress.problems import candidates as hide_and_seek
from stress.problems.folder import of_folder
from stress.problems.parts import Parts
from stress.problems.target import Statement, Target
from stress.programs import allowance, languages
from stress.programs.solution import Function
from stress.programs.tool import Code, File
from stress.storage import inputs, text

What = Path | Callable[..., object] | None  # With None, --run is the program.

of_solvers_named, of_main_solvers = hide_and_seek.of_solvers_named, hide_and_seek.of_main_solvers
is_a_solver, listed_solvers = bundled.has, bundled.listed
is_built_in, listed_variants = variants.is_built_in, variants.listed


class Choice(NamedTuple):
    """The problem that a file names, or why it has none that can be checked."""

    problem: str | Path | None  # A hide-and-seek variant, or a folder of the collection.
    reason: str = ""
    advice: str = ""  # Without any, the user is told how to check it against a brute force.
    is_notable: bool = False  # It looks like a solution that could have been checked.
    is_ambiguous: bool = False
    needs_a_collection: bool = False
    lacks_a_number: bool = False


def is_described(problem: ProblemName | None, options: Options) -> bool:
    """Whether the options themselves describe the problem, which is then not hide-and-seek."""
    if problem is not None:
        return _place_of(problem, options) is not None
    if options.collection and not options.interactor:  # It fills in what the options leave out.
        return bool(options.reference and (options.makes_inputs or options.input))
    return bool(options.makes_inputs or options.reference or options.interactor)


def of(what: What, problem: ProblemName | None, options: Options) -> Target:
    """The target for a solution. If no problem is given, the file's path or comment tells it."""
    if is_described(problem, options):
        return _of_parts(what, None if problem is None else _place_of(problem, options), options)
    if problem is not None:
        if isinstance(what, Path) and str(problem).isdigit() and not is_built_in(problem):
            lack = Message("problem {problem} needs --collection", problem=problem)
            steps = next_step.with_the_collection(what, "--problem", str(problem))
            raise CheckError(joined("\n", [lack, steps]))
        return _of_hide_and_seek(what, problem, options)
    if isinstance(what, Path):
        return _of_its_own_problem(what, options)
    if _has_inputs(options):
        return _of_parts(what, None, options)
    raise CheckError("a function needs a variant, such as variant=13549, or a generator")


def with_their_peers(targets: list[Target]) -> list[Target]:
    """Tell each target of the other files for its problem, which can confirm a failure."""
    files: defaultdict[object, list[Path]] = defaultdict(list)
    for target in targets:
        files[target.statement.arguments] += [target.path] if target.path else []
    return [replace(each, peers=tuple(files[each.statement.arguments])) for each in targets]


def _has_inputs(options: Options) -> bool:
    return bool(options.makes_inputs or options.validator or options.input)


def _of_hide_and_seek(what: What, problem: ProblemName, options: Options) -> Target:
    """A hide-and-seek target. The samples beside its file run first, judged by the oracle."""
    target = hide_and_seek.of(what, problem, options)
    with suppress(CheckError):
        if isinstance(what, Path) and (found := samples.beside(what)):
            texts = (each.text for each in samples.read(found.path).saved)
            return replace(target, first=tuple(filter(hide_and_seek.is_a_pair, texts)))
    return target


def require_a_range(problem: ProblemName | None, options: Options) -> None:
    """Refuse a bad --max or --case once, and not once for each file."""
    if problem and not is_described(problem, options):
        hide_and_seek.space(variants.named(problem), options.max, options.case, None)


def _of_parts(what: What, place: Path | None, options: Options, is_guessed: bool = False) -> Target:
    """A target for any other problem. `place` is its folder or its file of samples, if any."""
    for name in "max", "case", "checkpoint":
        if getattr(options, name) is not None:
            refusal = Message("--{option} is for hide-and-seek problems only", option=name)
            advice = Message("give the input with --input") if name == "case" else ""
            raise CheckError(clauses([refusal, advice]))
    if any(map(callable, (options.validator, options.checker, options.interactor))):
        raise CheckError("a validator, a checker or an interactor must be a file")
    try:
        parts = _parts(what, place, options, is_guessed)
    except functions.NoEntry as refusal:
        return _refused(Path(str(what)), joined(": ", [what, refusal.message]), options)
    if lack := parts.lack(options):
        whose, (it, option) = place or Message("the problem"), lack
        error = Message("{problem} {lack}; give {option}", problem=whose, lack=it, option=option)
        raise CheckError(error if parts.has_inputs(options) else _with_a_draft(error, what, parts))
    only = inputs.read(options.input, MAX_MEGABYTES * MB) if options.input else None
    interactor = parts.interactor and Interactor.of(
        parts.interactor, allowance.of_a_tool(parts.limits), options.engine != "fresh"
    )
    is_itself = parts.references and all(_is_the_same(what, each) for each in parts.references)
    weakness = gaps.OWN_REFERENCE if is_itself and not interactor else None
    own: Code | None = (
        what
        if not isinstance(what, Path)
        else File(what, options.language, wiring=parts.files, entry=parts.entry)
    )
    constraints = None
    if parts.constraints is not None:
        from stress.problems.constraints import read  # lark is slow to import.

        constraints = read(parts.constraints, partial(functions.signature, parts))
    own = None if options.run else own
    order = assembly.Order(parts, options, interactor, own, weakness, constraints)
    is_unanswered = only is not None or parts.makes_inputs or not all(e.answer for e in parts.fixed)
    has_a_judge = parts.references or interactor
    statement = Statement(
        parts.name,
        parts.limits,
        partial(assembly.load, order),
        _arguments(place, options),
        parts.paths,
        wiring=interactor or parts.files,
        entry=parts.entry,
        signature=next(iter(parts.signatures), None) if parts.entry or callable(what) else None,
        draft=str if parts.makes_inputs or interactor else partial(samples.draft, what, parts),
        invites_a_cross_check=is_unanswered and parts.can_compare and not has_a_judge,
    )
    return Target.of(
        Function(what, parts.caller) if callable(what) else what, statement, options, only
    )


def _with_a_draft(error: str, what: What, parts: Parts) -> str:
    if not (draft := samples.draft(what, parts)):
        return error
    return joined(
        "\n",
        [
            error,
            Message("For --constraints, check this draft and fill in each ?:"),
            indent(draft, "  "),
        ],
    )


def _parts(what: What, place: Path | None, options: Options, is_guessed: bool) -> Parts:
    parts = (of_folder(place) if place.is_dir() else samples.read(place)) if place else Parts()
    if place and options.collection and place.name.isdigit():
        parts = parts.as_installed()
    if place and collection.holds(place, options.collection):
        parts = replace(parts, is_from_a_collection=True).on_baekjoon()
    parts = (parts.guessed() if is_guessed else parts).with_options(options)
    if not isinstance(what, Path):
        return functions.with_entries(parts, what, options)
    parts = samples.joined_by_those_beside(parts, what, place)
    parts = parts.on_baekjoon() if neighbours.was_accepted(what) else parts
    if not (parts.files or parts.references or is_guessed):
        parts = replace(parts, files=samples.files_for(what, parts))
    return functions.with_entries(
        parts, File(what, options.language) if options.run is None else None, options
    )


def _arguments(place: Path | None, options: Options) -> tuple[str, ...] | None:
    """The options that name this problem in the command under `again`."""
    if any(map(callable, options.reference)):
        return None
    named = [("problem", place), *(("reference", each) for each in options.reference)]
    if not (place or options.reference):  # Without them, the file's name would choose one.
        named += (("generator", each) for each in options.generator if not callable(each))
        named.append(("constraints", options.constraints))
    names = "validator", "checker", "interactor", "tolerance", "entry"
    named += ((name, getattr(options, name)) for name in names)
    words = [w for name, value in named if value is not None for w in (f"--{name}", str(value))]
    words += ["--ignore-case"] if options.ignore_case else []
    return (*words, "--files", *options.files) if options.files else tuple(words)


def _is_the_same(what: What, reference: Code) -> bool:
    if isinstance(what, Path) and isinstance(reference, File):
        with suppress(CheckError):  # --run takes any file.
            return trimmed(text.read(what)) == trimmed(text.read(reference.path))
    return what == reference


def _place_of(problem: ProblemName, options: Options) -> Path | None:
    if variants.is_built_in(problem):  # A folder of solutions is often called 1697 too.
        return None
    path = Path(str(problem))
    if options.collection and str(problem).isdigit():
        path = collection.problems_in(Path(options.collection)) / path
        if not path.is_dir():
            raise CheckError("the collection has no problem {problem}", problem=problem)
    return path if path.is_dir() or samples.is_a_file_of_them(path) else None


def _of_its_own_problem(path: Path, options: Options) -> Target:
    choice = choose(path, options)
    if isinstance(choice.problem, str):
        return _of_hide_and_seek(path, choice.problem, options)
    if choice.problem or (
        not choice.is_ambiguous and (_has_inputs(options) or samples.beside(path))
    ):
        try:
            return _of_parts(path, choice.problem, options, is_guessed=bool(choice.problem))
        except CheckError as error:
            return _refused(path, error.message, options)
    reason = joined(": ", [path, clauses([choice.reason, choice.advice])])
    if not (choice.advice or path.exists()):
        reason = no_such_file(path)
    elif choice.needs_a_collection:
        reason = joined("\n", [reason, next_step.with_the_collection(path)])
    elif not choice.advice:
        parts = Parts()
        with suppress(CheckError):
            parts = functions.with_entries(parts, File(path, options.language), options)
        steps = [reason, next_step.with_a_brute_force(path, samples.draft(path, parts))]
        if choice.lacks_a_number and not parts.entry:
            steps.append(Message("For a Baekjoon problem, just give its number with --problem."))
        reason = joined("\n", steps)
    return _refused(path, reason, options)


def _refused(path: Path, reason: str, options: Options) -> Target:
    """A target that fails when it is loaded, so that one bad file does not stop a folder."""

    def refuse(_: object) -> NoReturn:
        raise CheckError(reason)

    return Target.of(path, Statement("", Parts.limits, refuse), options, None)


def choose(path: Path, options: Options) -> Choice:
    """The problem that a file names. Hide-and-seek comes before the collection's copy of it."""
    if samples.readme_beside(path):  # Its number is not Baekjoon's.
        return Choice(None, Message("it is filed under {judge}", judge="Programmers"))
    ours, doubt = recognise.recognise(path)
    problems = collection.problems_in(Path(options.collection)) if options.collection else None
    numbers, other_doubt = (ours, "") if ours else collection.recognise(path, problems)
    if len(numbers) > 1:
        several = Message("it names {problems}", problems=both(numbers))
        return Choice(None, several, Message("give --problem"), True, is_ambiguous=bool(ours))
    if ours:
        return Choice(ours[0])
    if not numbers:
        reason = doubt or other_doubt or Message("the name does not tell which problem it is for")
        return Choice(None, reason, is_notable=bool(doubt), lacks_a_number=True)
    if not problems:
        return Choice(
            None,
            Message("its problem needs --collection"),
            is_notable=bool(doubt),
            needs_a_collection=True,
        )
    if not (problems / numbers[0]).is_dir():
        return Choice(None, Message("the collection does not have its problem"))
    try:
        lack = _parts(None, problems / numbers[0], options, is_guessed=True).lack(options)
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
    """A function that says why a file in a folder is skipped, or gives None to check it."""
    is_for_all = is_described(problem, options)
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
        if options.makes_inputs or options.validator:
            return None
        if samples.readme_beside(path):
            return _if_it_cannot_be_called(path, options)
        if found := samples.beside(path):
            shared = Message("shares its folder's samples with other programs; name the file")
            return Skipped(str(path), shared) if found.is_shared else None
        return Skipped(str(path), choice.reason, choice.is_notable, choice.needs_a_collection)

    return why


def _if_it_cannot_be_called(path: Path, options: Options) -> Skipped | None:
    try:
        if languages.find(path):  # Otherwise the reason is its language.
            _parts(path, None, options, is_guessed=False)
    except CheckError as error:
        return Skipped(str(path), error.message, notable=True)
    return None
