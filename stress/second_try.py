"""Two failures say little about a program's logic, so it is checked again with one change."""

from dataclasses import replace

from stress.model.message import Message
from stress.model.result import Result
from stress.model.run import Cause
from stress.model.verdict import Verdict
from stress.problems.target import Target
from stress.programs import languages
from stress.programs.languages.python import PYPY, PYTHON


def after(target: Target, result: Result) -> tuple[str, Target | None] | None:
    """The change in words, and the target with it if that can be tried."""
    failure, options, path = result.counterexample, target.options, target.path
    if not failure or not path or not target.with_options or result.interrupted:
        return None
    if options.checkpoint or options.run is not None:
        return None
    is_plain_python = languages.find(path, text=result.source) is PYTHON and not options.language
    is_slow = failure.verdict is Verdict.TIME_LIMIT and not result.repair
    is_slow &= not (result.explanation.place and result.explanation.place.is_endless)
    if failure.run.cause is Cause.LOCAL_FILE:
        change, options = (
            Message("with the input in that file"),
            replace(options, stdin_for_files=True),
        )
    elif is_slow and is_plain_python and not options.time_limit:
        if not PYPY.is_installed():
            return Message(
                "it may have been meant for PyPy; install that, and give --language pypy"
            ), None
        change = Message("it may have been meant for PyPy; with that")
        # With a budget, since a whole opening could take a time limit for each of its inputs.
        options = replace(
            options,
            language=PYPY.name,
            budget=options.seconds,
            unshrunk=frozenset([Verdict.TIME_LIMIT]),
        )
    else:
        return None
    second = target.with_options(replace(options, repair=0))
    # With no path, it has no history and no third try.
    return change, replace(second, path=None, first=(failure.given.case,))
