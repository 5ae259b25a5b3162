"""`--json`. The keys are a contract (docs/reports.md): add, but never rename."""

import json

from stress.result import Counterexample, Result, Skipped

SCHEMA = 1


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
    found, like, finding = result.counterexample, result.diagnosis.like, result.finding
    return {
        "candidate": result.candidate,
        "variant": result.variant.name or None,
        "verdict": result.verdict,
        "thin": result.thin,
        "cases": result.cases,
        "exhaustive_max": result.exhaustive_max,
        "failures": result.failures,
        "counterexample": found and _counterexample(found),
        "counterexamples": list(map(_counterexample, result.counterexamples)),
        "behaves_like": like and like.name,
        "solves": result.diagnosis.solves,
        "sanitizer": finding and {"n": finding.pair[0], "k": finding.pair[1], "what": finding.what},
        "as_declared": result.as_declared if result.declared else None,
        "message": result.message or None,
        "engine": result.engine or None,
        "notes": result.notes,
        "interrupted": result.interrupted,
        "seconds": round(result.seconds, 3),
    }


def _counterexample(found: Counterexample) -> dict[str, object]:
    keys = "n", "k", "expected", "actual", "minimal", "verdict", "reason", "unsteady"
    return {key: getattr(found, key) for key in keys}
