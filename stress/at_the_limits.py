"""After a pass on small inputs, check the large ones, and add what they show to the Result."""

from dataclasses import replace

from stress.model.counterexample import Counterexample
from stress.model.large import Large, Shortfall, in_words
from stress.model.message import Counted, Message
from stress.model.result import Result, Stop
from stress.model.ruling import Dropped
from stress.model.run import trimmed
from stress.model.thin import Thin
from stress.model.verdict import CheckError
from stress.model.words import in_bytes, refused
from stress.problems.target import Target
from stress.programs.processes.watchdog import Cancelled
from stress.programs.program import Program
from stress.search.job import Job
from stress.search.large import stage


def checked(result: Result, target: Target, job: Job, program: Program) -> Result:
    if not (result.passed and job.problem.may_be_larger) or job.only or result.interrupted:
        return result
    if job.effort.large == 0:
        return replace(result, shortfall=Shortfall.TURNED_OFF)
    if not job.problem.planner:
        return replace(result, shortfall=Shortfall.NO_VALIDATOR)
    try:
        return _with(result, stage.run(job, target, program))
    except (KeyboardInterrupt, Cancelled):
        return replace(result, stop=Stop.INTERRUPTED, shortfall=Shortfall.INTERRUPTED)
    except (CheckError, OSError) as error:  # The pass on small inputs stands.
        why = refused(error) if isinstance(error, OSError) else str(error)
        dropped = Dropped(Message("no large input could be checked"), "", why)
        return replace(result, shortfall=Shortfall.ERROR, dropped=(*result.dropped, dropped))


def _with(result: Result, outcome: stage.Outcome) -> Result:
    large, shortfall, dropped, failure, about = outcome
    result = replace(result, shortfall=shortfall, dropped=(*result.dropped, *dropped))
    if not large:
        return result
    is_slow = large.seconds > result.time_limit
    covered = replace(
        result.covered,
        cases=result.cases + large.inputs,
        words=_words(result, large, is_at_the_limits=not shortfall),
        thin=Thin.OVER_THE_LIMIT if is_slow else result.covered.thin,
    )
    result = replace(result, covered=covered, largest=large)
    if not failure:
        return result
    found = Counterexample(failure, trimmed(failure.expected), is_large=True, about_input=about)
    return replace(
        result,
        verdict=failure.verdict,
        stop=Stop.FAILURE,
        counterexamples=(found,),
        unjudged=None,
        failures=None if result.failures is None else 1,
    )


def _words(small: Result, large: Large, is_at_the_limits: bool) -> Message:
    sizes = in_words(large.sizes) or in_bytes(large.bytes)
    inputs = Counted("{count:,} small input", "{count:,} small inputs", count=small.cases)
    said = {"inputs": inputs, "large": large.inputs, "sizes": sizes}
    if is_at_the_limits:
        return Message("{inputs}, and {large} at the limits ({sizes})", **said)
    return Message("{inputs}, and {large} larger ({sizes})", **said)
