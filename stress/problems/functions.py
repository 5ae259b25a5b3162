"""A problem whose programs are functions, as on Programmers and LeetCode (docs/functions.md)."""

import inspect
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from stress.model import values
from stress.model.input import Input, of_text
from stress.model.message import joined
from stress.model.settings.options import Options
from stress.model.signature import Base, Parameter, Signature, at_depth, kind_of
from stress.model.verdict import CheckError
from stress.problems.parts import SITES_LIMITS, Parts
from stress.programs.function_server import name_of
from stress.programs.functions.entry import Entry
from stress.programs.tool import Code, File
from stress.storage import text

_MAY_BE_A_FUNCTION = re.compile(r"\b[sS]olution\b|@param")
_USED_AS_A_LIST = (
    r"\b{0}[\[.]|\b(?:(?:in|of) |(?:len|sum|sorted|set|zip|enumerate|deque|Counter)\(){0}\b"
    r"|\b(?:max|min)\({0}\)"
)


class NoEntry(CheckError):
    """The solution's function cannot be found or called. The problem itself is fine."""


def with_entries(parts: Parts, solution: Code | None, options: Options) -> Parts:
    """Find the function to call in the solution and in each reference, where there is one.

    `solution` is None with --run.
    """
    if parts.is_guessed or parts.interactor or parts.files or parts.has_no_input:
        return parts
    wanted = options.entry or ("" if parts.columns else None)
    # If a file has several functions, prefer the name that another file uses.
    preferred = None
    with suppress(CheckError):
        theirs = (_entry(each, None, None) for each in parts.references if isinstance(each, File))
        preferred = next((each.signature.name for each in theirs if each), None)
    try:
        if entry := _entry(solution, wanted, preferred) if isinstance(solution, File) else None:
            preferred, parts = entry.signature.name, _in_parameter_order(parts, entry)
    except CheckError as error:
        raise NoEntry(error.message) from None

    def reference(code: Code) -> Code:
        if not isinstance(code, File):
            return code
        try:
            return code._replace(entry=_entry(code, None, preferred))
        except CheckError as error:
            raise CheckError(joined(": ", [code.path, error.message])) from None

    references = tuple(map(reference, parts.references))
    spares = tuple(map(reference, parts.spare_references))
    solution = solution._replace(entry=entry) if isinstance(solution, File) else solution
    codes = [each for each in (solution, *references) if each]
    if not (signatures := tuple(filter(None, map(_signature_of, codes)))):
        return parts
    if not any(isinstance(each, File) and each.entry for each in codes) and _takes_text(
        signatures, parts
    ):
        return parts
    return replace(
        parts,
        entry=entry,
        signatures=signatures,
        references=references,
        spare_references=spares,
        limits=SITES_LIMITS if parts.limits == Parts.limits else parts.limits,
    )


def _signature_of(code: Code) -> Signature | None:
    if isinstance(code, File):
        return code.entry.signature if code.entry else None
    with suppress(ValueError):  # Some built-in functions have no signature.
        given = inspect.signature(code).parameters.values()
        plain = [e for e in given if e.kind in (e.POSITIONAL_ONLY, e.POSITIONAL_OR_KEYWORD)]
        parameters = (Parameter(e.name, is_optional=e.default is not e.empty) for e in plain)
        takes_more = any(each.kind is each.VAR_POSITIONAL for each in given)
        return Signature(name_of(code), tuple(parameters), takes_more)
    return None


def _takes_text(signatures: Iterable[Signature], parts: Parts) -> bool:
    """Whether the functions given to the API get the input as one text, and not as values.

    They do if each can be called with one argument, unless a table of examples or constraints with
    no layout describe the input as values.
    """
    if any(len(each.parameters) > 1 and not each.takes(1) for each in signatures) or parts.columns:
        return False
    if parts.constraints is None:
        return True
    from stress.problems.constraints import has_a_layout  # The parser is slow to import.

    return has_a_layout(parts.constraints)


def _in_parameter_order(parts: Parts, entry: Entry) -> Parts:
    """Put each sample's values in the parameters' order, which a few tables do not follow."""
    if not parts.columns:
        return parts
    names = [each.name for each in entry.signature.parameters]
    if not entry.signature.takes(len(parts.columns)):
        raise CheckError(
            "{function} does not take the examples, which give {columns}",
            function=str(entry.signature),
            columns=", ".join(parts.columns),
        )
    if sorted(names) != sorted(parts.columns):
        return parts

    def reordered(sample: Input) -> Input:
        lines = dict(zip(parts.columns, values.lines_of(sample.text), strict=True))
        return of_text("".join(f"{lines[name]}\n" for name in names), sample.origin, sample.answer)

    return replace(parts, saved=tuple(map(reordered, parts.saved)))


def _entry(file: File, wanted: str | None, preferred: str | None) -> Entry | None:
    try:
        code = text.read(file.path)
    except CheckError:  # Building the file will report this error.
        return None
    if wanted is None and not preferred and not _MAY_BE_A_FUNCTION.search(code):
        return None
    from stress.programs.functions import finding  # The parser is slow to import.

    return finding.find_entry(file.path, code, file.language, wanted, preferred)


def signature(parts: Parts, constraints: str = "") -> Signature | None:
    """The signature that describes the input, or None if no solution is a function.

    Its parameter names are those that the constraints use. Its types come from any file or sample.
    """
    if not parts.signatures:
        return None
    words = set(re.findall(r"[^\W의은는]+", constraints))
    named = max(parts.signatures, key=lambda own: sum(e.name in words for e in own.parameters))
    samples = [values.lines_of(each.text) for each in parts.saved]

    def typed(at: int, parameter: Parameter) -> Parameter:
        declared = (each.kind for own in parts.signatures for each in own.parameters[at:][:1])
        seen = (kind_of(values.or_a_string(line)) for lines in samples for line in lines[at:][:1])
        return parameter._replace(kind=next(filter(None, [*declared, *seen]), None))

    given = [each for each in named.parameters if not each.is_optional or each.name in words]
    return named._replace(parameters=tuple(typed(*each) for each in enumerate(given)))


def draft(parts: Parts, code: str) -> str:
    """A draft of constraints for the parameters, with a `?` for each bound.

    `code` is the solution's source, which shows whether a parameter is a list.
    """
    own = signature(parts)
    return (
        "\n".join(line for each in own.parameters for line in _draft_lines(each, code))
        if own
        else ""
    )


def _draft_lines(parameter: Parameter, code: str) -> Iterator[str]:
    is_a_list = re.search(_USED_AS_A_LIST.format(re.escape(parameter.name)), code)
    name, (base, depth) = parameter.name, parameter.kind or (Base.LONG, int(bool(is_a_list)))
    levels = [at_depth(name, at) for at in range(depth + 1)]
    yield from (f"? <= |{each}| <= ?" for each in levels[: depth + (base is Base.STRING)])
    if base in (Base.STRING, Base.CHARACTER):
        yield f"{name}: ?"
    elif base is not Base.BOOLEAN:
        yield f"? <= {levels[-1]} <= ?"
