"""Say which evidence a plain pass needs, and gather what the stages showed."""

from stress.model import gaps
from stress.model.evidence import SHOWN, Evidence, Finding, Gap, Need
from stress.model.message import Message
from stress.model.results.outcome import Passed
from stress.model.results.result import Result
from stress.model.results.what_ran import Covered
from stress.model.tally import AnyTally
from stress.programs.program import Program
from stress.search.job import Job


def needs_of(job: Job, program: Program) -> frozenset[Need]:
    """What a plain pass needs. It depends on what was asked, and never on what ran."""
    problem = job.problem
    is_a_search = not job.only
    has_bounds = bool(problem.known_bounds and problem.known_bounds.has_bounds)
    has_limits = has_bounds and job.effort.large != 0
    applies = {
        Need.DEFINED_BEHAVIOUR: program.is_c_or_cpp,
        Need.SMALL_INPUTS: True,
        Need.SAMPLES: is_a_search and bool(problem.usual.samples),
        Need.LIMITS: is_a_search and has_limits,
        Need.VALUES: is_a_search and bool(problem.spread),
        Need.LARGE_ANSWERS: is_a_search and has_limits,
        Need.SET_ORDER: bool(program.hash_seeds),
    }
    return frozenset(need for need in Need if applies[need])


def weigh_the_search(covered: Covered, job: Job, program: Program, tally: AnyTally) -> Evidence:
    """The evidence once the small inputs have run."""
    spread = job.problem.spread
    needs = needs_of(job, program)
    findings = {
        Need.SMALL_INPUTS: covered.finding,
        Need.SAMPLES: _weigh_the_samples(job, tally),
        Need.VALUES: spread.finding(tally) if spread else None,
        Need.SET_ORDER: tally.set_order,
    }
    if tally.was_too_slow:
        for need in Need.SMALL_INPUTS, Need.VALUES:
            if findings[need] in (None, gaps.STOPPED_EARLY):
                findings[need] = gaps.TOO_SLOW_TO_OPEN
    found = {need: finding for need, finding in findings.items() if finding and need in needs}
    return Evidence(needs, found)


def _weigh_the_samples(job: Job, tally: AnyTally) -> Finding | None:
    for sample in job.problem.usual.samples:
        doubt = tally.dropped.get(sample.key)
        if doubt and sample.answer is not None:
            name = sample.origin.name
            reason = Message("{name} could not be judged: {why}", name=name, why=doubt.reason)
            return Gap(reason, Message("mend the reference, or that sample"))
        if not tally.has_met(sample):
            return None
    return SHOWN


def with_the_sanitizers(result: Result) -> Result:
    """Add what the sanitizers showed on the small inputs, unless a large one has shown more."""
    if not isinstance(result.outcome, Passed):
        return result
    need = Need.DEFINED_BEHAVIOUR
    if result.explanation.undefined_behaviour:
        return result.with_finding(need, gaps.UNDEFINED_BEHAVIOUR)
    if result.explanation.is_sanitized and need not in result.outcome.evidence.findings:
        return result.with_finding(need, SHOWN)
    return result
