"""The options that repeat a check, for the command under `again`."""

from pathlib import Path

from stress.model.results.statement import AsRead
from stress.model.settings.options import Options
from stress.problems.finding.parts import Parts
from stress.problems.setups.answers import Answers, Tokens, Unjudged


def name_the_problem(place: Path | None, parts: Parts, options: Options) -> tuple[str, ...] | None:
    """The options that name this problem in the command under `again`."""
    if any(map(callable, options.reference)):
        return None
    words: list[str] = []

    def add(option: str, value: object) -> None:
        if value is not None and not callable(value):
            words.extend([option, str(value)])

    add("--problem", place)
    for reference in options.reference:
        add("--reference", reference)
    # Without these, the statement would describe the input, or the file's name choose a problem.
    if parts.statement or not (place or options.reference):
        for generator in options.generator:
            add("--generator", generator)
        add("--constraints", options.constraints)
    if parts.statement and parts.statement.is_named:
        add("--statement", parts.statement.path)
    add("--validator", options.validator)
    add("--checker", options.checker)
    add("--interactor", options.interactor)
    add("--entry", options.entry)
    if options.files:
        words += "--files", *options.files
    return tuple(words)


def name_the_statement(as_read: AsRead | None) -> tuple[str, ...]:
    """Name a statement that was found. Files that it makes inputs for can then be compared."""
    if as_read and as_read.makes_inputs and not as_read.is_named:
        return "--statement", str(as_read.path)
    return ()


def say_how_to_compare(answers: Answers, options: Options) -> tuple[str, ...]:
    """These are given for a whole run, and are repeated only where they were used."""
    if isinstance(answers, Unjudged) or not isinstance(answers.comparing, Tokens):
        return ()
    return Tokens.from_options(options).arguments
