"""Before a failure is shown, the reference runs it again and networkx gives the right answer."""

import re
import threading
from contextlib import closing, suppress
from dataclasses import replace
from importlib import import_module

from oracle import checker
from stress.candidates.build import build
from stress.candidates.fresh import USE_STDIN, Fresh
from stress.candidates.interface import Candidate
from stress.candidates.session import borrow, single
from stress.result import Counterexample
from stress.search import trust
from stress.search.hunt import proved
from stress.search.judge import Failure, judge
from stress.search.tally import Tally
from stress.verdict import CompileError, Verdict

_LOCAL_FILE = re.compile(r'"(?![^"\n]*out)([^"\n]+\.(?:txt|in))"')


def confirm(candidate: Candidate, failure: Failure, tally: Tally, shrunk: bool) -> Counterexample:
    # networkx takes a fifth of a second to import: only a failure pays, and while the reruns go.
    threading.Thread(target=import_module, args=["oracle.authority"]).start()
    variant, pair = candidate.variant, failure.pair
    with borrow(candidate) as session:
        failure = trust.confirmed(session, failure)
    from oracle.authority import truth

    if failure.reason != USE_STDIN and _wants_a_file(candidate, failure):
        failure = replace(failure, verdict=Verdict.RUNTIME_ERROR, reason=USE_STDIN)
    right = truth(variant, *pair)
    if checker.objection(variant, *pair, right.text(variant)) is not None:
        raise AssertionError(f"networkx and the bulk oracle differ on {pair} of {variant.name}")
    return Counterexample(
        n=pair[0],
        k=pair[1],
        verdict=failure.verdict,
        expected=right.text(variant),
        actual="\n".join(checker.lines(failure.outcome.output)),
        minimal="proved" if proved(tally.coverage, pair) else "local" if shrunk else None,
        reason=failure.reason,
        errors=failure.outcome.errors,
        path=right.path,
        moves=right.moves,
        unsteady=failure.unsteady,
    )


def _wants_a_file(candidate: Candidate, failure: Failure) -> bool:
    """C opens a missing file without a word, so see whether it passes with stdin in its place."""
    source, variant = candidate.source, candidate.variant
    if not source or source.language_name not in ("c", "c++"):
        return False
    # A name in a comment or behind #ifndef ONLINE_JUDGE is not in the binary.
    binary = (build(source) / "main.exe").read_bytes()
    names = (name.replace("\\\\", "\\") for name in _LOCAL_FILE.findall(source.text))
    if not any(name.encode() in binary for name in names):
        return False
    mended = replace(source, text=_LOCAL_FILE.sub('"/dev/stdin"', source.text))
    with suppress(CompileError), closing(Fresh.of_source(mended, variant, candidate.limits)) as run:
        return not judge(variant, failure.pair, single(run, *failure.pair)[0], by_reference=True)
    return False
