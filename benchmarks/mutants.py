"""Small accidental changes to a right program: the edits that a repair would try."""

import random

from stress.programs import languages
from stress.programs.languages import syntax
from stress.repair import dialects
from stress.repair.edits import kinds
from stress.repair.edits.subject import Clues, Subject
from stress.storage import text


def of(file, most=None, seed=0):
    """Each edit is as likely as any other."""
    dialect = dialects.BY_LANGUAGE[languages.of_file(file).name]
    subject = Subject(text.read(file), dialect, Clues())
    edits = kinds.edits(subject)
    random.Random(seed).shuffle(edits)
    return [syntax.applied(subject.text, each.changes) for each in edits[:most]]
