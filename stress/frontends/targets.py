"""Choose the problem for what a user points at."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from stress.model.case import Input
from stress.model.figures import Steps
from stress.model.limits import Limits
from stress.model.message import Message, joined
from stress.model.options import Options
from stress.model.verdict import CheckError
from stress.model.words import both, clauses
from stress.problems.generated import collection
from stress.problems.generated import targets as generated
from stress.problems.generated.parts import of_folder
from stress.problems.hide_and_seek import recognise, variants
from stress.problems.hide_and_seek import targets as hide_and_seek
from stress.problems.hide_and_seek.variants import VariantName
from stress.problems.target import Target, program_of
from stress.programs import languages
from stress.programs.languages.python import PYPY, PYTHON
from stress.storage import inputs

NEEDS_A_COLLECTION = Message("its problem needs --collection")
_PAIR_BYTES = 2**20


class Choice(NamedTuple):
    """The problem that a file names, or why it has none that can be checked."""

    problem: str | Path | None  # One of ours, or a folder of the collection.
    reason: str = ""
    advice: str = Message("give --problem, or --generator and --reference")
    is_notable: bool = False  # It looks like a solution that could have been checked.
    is_ambiguous: bool = False


def is_generated(problem: VariantName | None, options: Options) -> bool:
    """Whether the options settle on one problem that is not hide-and-seek."""
    if problem is None:
        if options.collection:  # It has what the options leave out.
            return bool(options.reference and (options.generator or options.input))
        return bool(options.generator or options.reference)
    return _folder_of(problem, options) is not None


def of(
    what: Path | Callable[..., object] | None, problem: VariantName | None, options: Options
) -> Target:
    """With no problem, it is the one that the file names. With no `what`, --run is the program."""
    target = replace(_of(what, problem, options), with_options=partial(of, what, problem))
    if not isinstance(what, Path) or options.run is not None:
        return target
    if languages.find(what, options.language) not in (PYTHON, PYPY):
        return target
    return replace(target, steps=partial(_own_steps, what, options))


def _own_steps(path: Path, options: Options, given: Input | None) -> list[Steps]:
    from stress.explain import watched

    source = program_of(path, Limits(2, 512), options).source
    return [watched.steps(source, given.text)] if source and given else []


def _of(
    what: Path | Callable[..., object] | None, problem: VariantName | None, options: Options
) -> Target:
    if is_generated(problem, options):
        return generated.of(
            what, None if problem is None else _folder_of(problem, options), options
        )
    if problem is None:
        if isinstance(what, Path):
            return _of_its_own_problem(what, options)
        raise CheckError(
            Message("a function needs a variant, such as variant=13549, or a generator")
        )
    if callable(what):
        return hide_and_seek.of_function(what, problem, for_pairs(options))
    return hide_and_seek.of_file(what, problem, for_pairs(options))


def _folder_of(problem: VariantName, options: Options) -> Path | None:
    if variants.is_built_in(problem):  # A folder of solutions is often called 1697 too.
        return None
    path = Path(str(problem))
    if options.collection and str(problem).isdigit():
        path = collection.problems_in(Path(options.collection)) / path
        if not path.is_dir():
            raise CheckError(Message("the collection has no problem {problem}", problem=problem))
    return path if path.is_dir() else None


def _of_its_own_problem(path: Path, options: Options) -> Target:
    choice = choose(path, options)
    if isinstance(choice.problem, str):
        return hide_and_seek.of_file(path, choice.problem, for_pairs(options))
    reason = joined(": ", [path, clauses([choice.reason, choice.advice])])
    if choice.problem:
        try:
            return generated.of(path, choice.problem, options, is_guessed=True)
        except CheckError as error:
            reason = error.message

    def refuse(seed: int) -> NoReturn:
        """One such file must not stop a whole folder."""
        raise CheckError(reason)

    return Target(name=str(path), problem_name="", options=options, load=refuse, path=path)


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
        return Choice(None, NEEDS_A_COLLECTION, collection.HOW_TO_GET_ONE, bool(doubt))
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


def for_pairs(options: Options) -> Options:
    """The options for a hide-and-seek problem, whose --input is a --case."""
    for name in "generator", "reference", "validator", "checker", "tolerance":
        if getattr(options, name) not in (None, ()):
            raise CheckError(
                Message(
                    "--{option} has no meaning for a hide-and-seek problem; for any other, "
                    "give --generator and --reference, and no --variant",
                    option=name,
                )
            )
    if not options.input:
        return options
    try:
        n, k = map(int, inputs.read(options.input, _PAIR_BYTES).split())
    except ValueError:
        raise CheckError(
            Message("--input {path}: this problem's input is N and K", path=options.input)
        ) from None
    return replace(options, case=(n, k), input=None)
