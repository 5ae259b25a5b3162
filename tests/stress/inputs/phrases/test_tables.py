"""Each entry of the tables does what its example says."""

import pytest

from stress.inputs.phrases import marking, reader, table
from stress.inputs.phrases.reader import Context

TABLES = [table.load(language) for language in ("english", "korean")]
PHRASES = [phrase for each in TABLES for phrase in each.phrases]
HINTS = [(hint, pattern) for each in TABLES for hint, pattern in each.hints.items()]
CONTEXT = Context(words=("S", "T"), edge="u v")


@pytest.mark.parametrize("phrase", PHRASES, ids=lambda phrase: phrase.example)
def test_a_phrase_reads_its_example(phrase):
    read = reader.read(marking.marked(phrase.example), CONTEXT)

    assert [line for claim in read.claims for line in claim[0].split("; ")] == list(phrase.reads)
    if phrase.hedges:
        assert read.left_over
    else:
        assert phrase in read.phrases


@pytest.mark.parametrize(("hint", "pattern"), HINTS, ids=[hint.example for hint, _ in HINTS])
def test_a_hint_finds_its_example(hint, pattern):
    assert pattern.search(marking.marked(hint.example))
