"""`--json`. The keys are a contract (docs/reports.md): add, but never rename."""

import json

from stress.model.results.counterexample import Counterexample
from stress.model.results.explanation import UndefinedBehaviour
from stress.model.results.growth import Growth
from stress.model.results.large import Large
from stress.model.results.outcome import Passed
from stress.model.results.ranges import Range
from stress.model.results.result import Result, Skipped
from stress.model.tally import Sample

SCHEMA = 1
_SPEAKERS = "interactor", "solution"


def render(results: list[Result], skipped: list[Skipped], seed: int) -> str:
    return json.dumps(
        {
            "schema": SCHEMA,
            "seed": seed,
            "results": list(map(_result, results)),
            "skipped": [{"path": each.path, "reason": each.reason} for each in skipped],
        }
    )


def _result(result: Result) -> dict[str, object]:
    found, explanation = result.counterexample, result.explanation
    seen, repair = explanation.undefined_behaviour, result.repair
    passed = result.outcome if isinstance(result.outcome, Passed) else Passed()
    return {
        "candidate": result.candidate,
        "variant": result.problem or None,
        "verdict": result.verdict,
        "thin": result.thin,
        "thin_because": result.thin_because,
        "missing": [gap.reason for gap in result.gaps],
        "assumes": result.assumes,
        "ranges": {each.name: _ends(each) for each in result.ran.covered.ranges},
        "cases": result.cases,
        "exhaustive_max": result.exhaustive_max,
        "large": result.large and _large(result.large),
        "growth": result.costs.growth and _growth(result.costs.growth),
        "near_miss": result.near_miss and _counterexample(result.near_miss),
        "second_try": _second_try(result),
        "dropped": len(result.ran.dropped),
        "unjudged": passed.unjudged and _counterexample(passed.unjudged),
        "samples": list(map(_sample, result.samples)),
        "samples_from": result.ran.samples_from and str(result.ran.samples_from),
        "compared": result.compared,
        "draft": passed.draft or None,
        "function": result.signature and str(result.signature),
        "saved": result.suite and [each.name for each in result.suite.tests],
        "caught_by": result.suite and result.suite.that_catch(result.candidate),
        "failures": result.failures,
        "counterexample": found and _counterexample(found),
        "counterexamples": list(map(_counterexample, result.counterexamples)),
        "repair": repair and {"line": repair.line, "diff": repair.diff, "cases": repair.cases},
        "behaves_like": explanation.behaves_like,
        "solves": explanation.solves,
        "sanitizer": seen and _undefined_behaviour(seen),
        "as_declared": result.as_declared if result.declared else None,
        "message": result.message or None,
        "engine": result.how.engine or None,
        "notes": list(filter(None, [result.how.no_faster_engine, *result.notes])),
        "interrupted": result.interrupted,
        "seconds": round(result.seconds, 3),
    }


def _ends(judged: Range) -> list[float]:
    return [float(end) if end % 1 else int(end) for end in (judged.least, judged.greatest)]


def _sample(sample: Sample) -> dict[str, object]:
    seconds = sample.seconds and round(sample.seconds, 3)
    return {"name": sample.name, "verdict": sample.verdict, "seconds": seconds}


def _large(large: Large) -> dict[str, object]:
    return {
        "inputs": large.inputs,
        "bytes": large.bytes,
        "seconds": round(large.seconds, 3),
        "megabytes": large.megabytes and round(large.megabytes, 1),
        "growth": large.growth,
        "tests": large.most_tests or None,
        "sizes": dict(large.sizes),
    }


def _growth(growth: Growth) -> dict[str, object]:
    law = growth.law
    return {
        "of": "megabytes" if growth.is_of_memory else "seconds",
        "size": growth.names[0],
        "power": (law and law.power) or None,
        "factor": round(law.factor, 2) if law and not law.power else None,
        "points": [[size, round(cost, 4)] for size, cost in growth.points],
        "reference": [[size, round(cost, 4)] for size, cost in growth.reference],
        "limit": growth.full,
        "estimate": growth.estimate and round(growth.estimate, 4),
    }


def _second_try(result: Result) -> dict[str, object] | None:
    change, second = result.second_try or ("", None)
    return {"change": change, **_result(second)} if second else None


def _counterexample(found: Counterexample) -> dict[str, object]:
    keys = "n", "k", "input", "expected", "actual", "minimal", "verdict", "reason", "unsteady"
    fields = {key: getattr(found, key) for key in (*keys, "fails_the_sample", "line")}
    dialogue = found.run.dialogue
    return fields | {
        "printed": found.run.printed,
        "boundary": found.boundary and found.boundary._asdict(),
        "sides": [{"output": side.output, "names": side.names} for side in found.sides],
        "dialogue": dialogue and [[_SPEAKERS[who], line] for who, line in dialogue.lines()],
    }


def _undefined_behaviour(seen: UndefinedBehaviour) -> dict[str, object]:
    n, k = seen.given.pair or (None, None)
    return {"n": n, "k": k, "input": seen.given.text, "what": seen.what}
