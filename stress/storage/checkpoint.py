"""Save a sweep's tally in SQLite, so that the sweep can resume after any kind of stop.

The tally is one row, replaced in one transaction, so a case is either counted once or run again.
"""

import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Protocol

import msgspec

from stress.model.message import Message, plain
from stress.model.tally import AnyTally
from stress.model.verdict import CheckError
from stress.model.words import cause_of

FORMAT_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"sull")
_SAVE_EVERY = 2.0


class TallyFormat(Protocol):
    """How a problem's tally is stored in a checkpoint."""

    @property
    def about(self) -> dict[str, str]:
        """The values that a checkpoint must match. Each key describes a mismatch to the user."""

    def stored(self, tally: AnyTally) -> msgspec.Struct: ...

    def restored(self, json: bytes, version: int) -> AnyTally:
        """Read a stored tally. Raises ValueError if it cannot belong to this problem."""


class _Sweep(msgspec.Struct):
    tally: msgspec.Raw
    engines: set[str]
    distrusted: bool


class Checkpoint:
    def __init__(self, path: Path, form: TallyFormat, program_identity: str) -> None:
        self._path = path
        self._form = form
        self._saved = time.monotonic()
        self.engines: set[str] = set()  # The engines that have added to the tally.
        self.distrusted = False  # Whether a fast engine has been wrong about this program.
        self.copy: Path | None = None
        program = Message("another program, another version of it, or other limits")
        self._about = form.about | {program: program_identity}

    def load(self) -> AnyTally | None:
        with self._database() as database:
            row = database.execute("SELECT about, tally FROM sweep").fetchone()
            [version] = database.execute("PRAGMA user_version").fetchone()
        if row is None:
            return None
        try:
            theirs = msgspec.json.decode(row[0], type=list[str])
            for (difference, ours), stored in zip(self._about.items(), theirs, strict=True):
                if ours != stored:
                    raise CheckError(
                        "{path} is a checkpoint of {difference}",
                        path=self._path,
                        difference=difference,
                    )
            content = zlib.decompress(row[1])
            if version == 1:
                self.engines = {"an engine that was not recorded"}
                return self._form.restored(content, version)
            sweep = msgspec.json.decode(content, type=_Sweep)
            self.engines = sweep.engines
            self.distrusted = sweep.distrusted
            return self._form.restored(bytes(sweep.tally), version)
        except (ValueError, TypeError, zlib.error, msgspec.MsgspecError):
            raise CheckError(
                "{path} is damaged; give another path to start again", path=self._path
            ) from None

    def is_due(self) -> bool:
        return time.monotonic() - self._saved > _SAVE_EVERY

    def save(self, tally: AnyTally) -> None:
        about = msgspec.json.encode(list(self._about.values()))
        stored = msgspec.Raw(msgspec.json.encode(self._form.stored(tally)))
        sweep = _Sweep(stored, set(map(plain, self.engines)), self.distrusted)
        packed = zlib.compress(msgspec.json.encode(sweep), 1)
        with self._database() as database:
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            database.execute("REPLACE INTO sweep VALUES (1, ?, ?)", (about, packed))
        self._saved = time.monotonic()

    def copy_aside(self) -> None:
        """Copy the file to the first unused name of the form PATH.distrusted-N."""
        for number in count(1):
            copy = self._path.with_name(f"{self._path.name}.distrusted-{number}")
            with suppress(FileExistsError), self._path.open("rb") as old, copy.open("xb") as new:
                shutil.copyfileobj(old, new)
                break
        self.copy = copy

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            # Check the header first, since SQLite would treat a one-byte file as an empty database.
            if self._path.exists() and not self._is_ours():
                raise CheckError(
                    "{path} is not a checkpoint, and was left as it is", path=self._path
                )
            with closing(sqlite3.connect(self._path.absolute(), isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE")
                [version] = database.execute("PRAGMA user_version").fetchone()
                if version == 0:
                    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                    database.execute("CREATE TABLE sweep (id INTEGER PRIMARY KEY, about, tally)")
                elif version > FORMAT_VERSION:
                    raise CheckError(
                        "{path} needs a newer sullae (format {version})",
                        path=self._path,
                        version=version,
                    )
                yield database
                database.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
            cause = cause_of(error) if isinstance(error, OSError) else error
            raise CheckError(
                "cannot use the checkpoint {path}: {cause}", path=self._path, cause=cause
            ) from None

    def _is_ours(self) -> bool:
        """Whether the file has our application id, or is empty after an interrupted first save."""
        if not self._path.is_file():
            return False
        with self._path.open("rb") as file:
            header = file.read(72)
        return not header or (
            header.startswith(b"SQLite format 3\0") and header[68:] == _APPLICATION_ID.to_bytes(4)
        )
