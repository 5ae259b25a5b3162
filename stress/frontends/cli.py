"""Where the command starts. Nothing heavy is imported until it is needed, so --help is quick."""

import gc
import os
import sys
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

import click

from stress.frontends import help, options
from stress.model.message import Message
from stress.model.verdict import INTERRUPTED, BadOption, CheckError
from stress.model.words import refused
from stress.reports import console

if TYPE_CHECKING:
    from stress.frontends.command import Command

# A search holds thousands of objects for a moment, and would start a collection at every 700.
_OBJECTS_FOR_A_COLLECTION = 20_000
_PARSER = click.Command(
    "sullae",
    params=[click.Argument(["paths"], nargs=-1, type=options.PATH), *options.ALL],
    add_help_option=False,
)


def parsed(words: list[str]) -> dict[str, Any]:
    # A file called -1.py is a file, not an option.
    words = [f"./{w}" if w.startswith("-") and os.path.isfile(w) else w for w in words]  # noqa: PTH113
    arguments = _PARSER.make_context("sullae", words.copy()).params  # click empties the list.
    if arguments["listing"] and len(words) > 1:
        raise BadOption("give --list alone, since it checks nothing")
    return arguments


def main(prog_name: str = "sullae") -> None:
    status = 2
    try:
        status = _run(prog_name)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except click.UsageError as error:
        console.error(help.complaint(error))
    except CheckError as error:
        console.error(error.message)
    except OSError as error:
        console.error(refused(error))
    sys.exit(status)


def _run(prog_name: str) -> int:
    try:
        arguments = parsed(sys.argv[1:])
    except options.Asked as asked:
        if asked.args == ("help",):
            console.show(help.text(prog_name, console.screen().width))
        else:
            console.write(help.version())
        return 0
    # numpy's thread pool takes longer to start than all the linear algebra that we do not use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = _import_the_command().from_arguments(arguments).execute()
    if status != INTERRUPTED:
        _finish_precompiling()
    return status


def _finish_precompiling() -> None:
    from stress.programs.languages import precompiled
    from stress.reports import progress

    if precompiled.is_busy():
        doing = Message("precompiling a C++ header for later checks; Ctrl-C skips that")
        with suppress(KeyboardInterrupt), progress.while_waiting(doing):
            precompiled.finish()


@cache
def _import_the_command() -> type["Command"]:
    """What is imported lives until the end, so the garbage collector need never look at it."""
    gc.disable()
    try:
        from stress.frontends.command import Command
    finally:
        gc.freeze()
        gc.enable()
        gc.set_threshold(_OBJECTS_FOR_A_COLLECTION)
    return Command
