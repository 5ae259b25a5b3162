"""Decide whether one run of a hide-and-seek program is right."""

import threading
from functools import cache
from importlib import import_module

from oracle import checker
from oracle.variant import Variant
from stress.hide_and_seek import words
from stress.hide_and_seek.space import pair_of
from stress.model.input import Input
from stress.model.ruling import Ruling, rule_on_a_fault
from stress.model.run import Run
from stress.model.verdict import Verdict


def grade(variant: Variant, given: Input, run: Run) -> Ruling:
    failure = rule_on_a_fault(given, run)
    if not failure:
        phrase = checker.why_wrong(variant, *pair_of(given), run.output)
        if not phrase:
            return Ruling(given, run)
        failure = Ruling(given, run, Verdict.WRONG_ANSWER, words.as_message(phrase))
    _import_networkx_meanwhile()
    return failure


@cache
def _import_networkx_meanwhile() -> None:
    """Start to import networkx in a thread. It takes 0.2 s, and only a failure needs it."""
    threading.Thread(target=import_module, args=["oracle.authority"]).start()
