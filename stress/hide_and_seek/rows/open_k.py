"""Run a program once for a whole range of values of K.

K is an object that notices each use. A value is open until it has an answer, and the program has
done the same so far for all open values. To get the answer for one value, a copy of the rest of
the program runs with that value, and changes nothing. Then the real run goes on for the others.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from types import FrameType
from typing import Any, NoReturn

from stress.hide_and_seek.rows import stand_ins
from stress.hide_and_seek.rows.remainder import compile_rest
from stress.hide_and_seek.rows.screen import Unsure
from stress.hide_and_seek.rows.statements import FILENAME, Statements
from stress.model.message import Message

# An answer is the number or the text that was printed, or else one of these:
# not answered yet, given up on, or ended by an IndexError.
OPEN, LEFT, CRASHED = None, ..., ("crashed",)
# A program that prints as it searches would make each answer as long as the search.
_MAX_WRITES = 8
# After this many more failures than successes, the other Ks are not worth trying.
_PATIENCE = 32
# A test such as N >= K splits a row once or twice. K in a loop's bound would split it endlessly.
_MAX_SPLITS = 2
_EXIT, _UNSET = object(), object()
_GOES_ON = Message("goes on working once K matters")

Remainder = Callable[[Mapping[str, Any], int, object], object]
Caller = tuple[Remainder, Mapping[str, Any]]


class _Finished(BaseException):
    """No value of K is open any more."""


class _Text(str):
    """Output that is kept exactly as written, with no line break added."""


class RowRun:
    """One run of the program with K open. It fills in `answers[low..high]`.

    A range of Ks that takes another branch goes into `split_off`, and needs a run of its own.
    """

    def __init__(
        self, program: Statements, n: int, answers: list[Any], low: int, high: int
    ) -> None:
        self.split_off: list[tuple[int, int]] = []
        self.doubt = ""  # The first reason why a K was left unanswered.
        self._program = program
        self._answers = answers
        self._low = low
        self._high = high
        self._open = answers[low : high + 1].count(OPEN)
        self._k = _OpenK(self)
        self._written: list[str] = []
        self._printed: list[object] = []
        self._old_globals: dict[str, object] = {}
        self._globals = stand_ins.namespace(n, self._k, self._written.append)
        self._is_in_a_copy = False
        self._frame: FrameType | None = None
        self._routes: dict[int, tuple[Remainder, list[Caller]]] = {}
        self._remainders: dict[object, Remainder] = {}

    def execute(self) -> None:
        ending: object = LEFT
        try:
            exec(self._program.code, self._globals)
            ending = "".join(self._written)
        except SystemExit as stop:
            if stop.code is None or (type(stop.code) is int and stop.code == 0):
                ending = "".join(self._written)
        except _Finished:
            pass
        except IndexError:
            ending = CRASHED
        except Exception as error:
            self._note_doubt(error)
        finally:
            self._globals.clear()
        if self._open:
            for k in self._open_values():
                self._answers[k] = ending

    def equals(self, other: object) -> bool:
        """Evaluate K == other. It finds the answer for that value, and is false for the rest."""
        if type(other) is not int or self._is_in_a_copy:
            self.answer_all()
        if self._low <= other <= self._high and self._answers[other] is OPEN:
            self._answers[other] = self._outcome_for(other, sys._getframe(2))
            self._open -= 1
            if not self._open:
                raise _Finished
        return False

    def at_most(self, other: object, less: int = 0) -> bool:
        """Evaluate K <= other − less. If that splits the range, the lower part runs later."""
        if type(other) is not int or self._is_in_a_copy:
            self.answer_all()
        bound = other - less
        if self._low <= bound < self._high:
            self.split_off.append((self._low, bound))
            self._open -= self._answers[self._low : bound + 1].count(OPEN)
            self._low = bound + 1
            if len(self.split_off) > _MAX_SPLITS:
                raise Unsure(self._line(sys._getframe(2)), Message("uses K as a bound"))
            if not self._open:
                raise _Finished
        return self._high <= bound

    def answer_all(self) -> NoReturn:
        """Finish the program for each open value in turn, because K's real value is needed."""
        if self._is_in_a_copy:
            raise TypeError("K is held inside another value")
        frame = sys._getframe(1)
        while frame.f_code.co_filename != FILENAME and frame.f_back:
            frame = frame.f_back
        credit = _PATIENCE
        for k in self._open_values():
            answer = self._answers[k] = self._outcome_for(k, frame) if credit > 0 else LEFT
            credit += -1 if answer is LEFT else 1
        self._open = 0
        raise _Finished

    def _open_values(self) -> Iterator[int]:
        answers = self._answers
        return (k for k in range(self._low, self._high + 1) if answers[k] is OPEN)

    def _outcome_for(self, k: int, frame: FrameType) -> object:
        """What the program prints if K is k. This runs for every pair, so it must be fast."""
        printed = self._printed
        self._is_in_a_copy = True
        try:
            if frame is not self._frame:
                self._frame = frame
                self._routes = {}
            remainder, callers = self._routes.get(frame.f_lasti) or self._route(frame)
            returned = remainder(frame.f_locals, k, None)
            for remainder, variables in callers:
                if returned is _EXIT:
                    break
                returned = remainder(variables, k, returned)
            if len(printed) == 1 and type(printed[0]) is int and not self._written:
                return printed[0]
            if len(self._written) > _MAX_WRITES:
                raise Unsure(self._line(frame), Message("comes after much other output"))
            lines = (part if type(part) is _Text else f"{part!s}\n" for part in printed)
            return "".join([*self._written, *lines])
        except Exception as error:
            self._note_doubt(error, frame)
            return LEFT
        finally:
            self._is_in_a_copy = False
            printed.clear()
            while self._old_globals:
                name, value = self._old_globals.popitem()
                self._globals[name] = value
                if value is _UNSET:
                    del self._globals[name]

    def _route(self, frame: FrameType) -> tuple[Remainder, list[Caller]]:
        """The copies that finish this frame and each of its callers.

        Each caller comes with its variables, which cannot change while this frame is running.
        """
        callers: list[Caller] = []
        callee = frame
        while callee.f_code is not self._program.code:
            name = callee.f_code.co_name
            caller = callee.f_back
            if not caller or not self._program.is_only_called(name):
                raise Unsure(self._line(frame), Message("is in a function that is passed around"))
            callers.append((self._remainder(caller, name), caller.f_locals))
            callee = caller
        route = self._routes[frame.f_lasti] = self._remainder(frame, None), callers
        return route

    def _remainder(self, frame: FrameType, callee: str | None) -> Remainder:
        key = frame.f_code, frame.f_lineno, callee
        if key not in self._remainders:
            if frame.f_code.co_filename != FILENAME:
                raise TypeError("K is used inside a library")
            place = self._program.places[frame.f_lineno]
            if frame.f_code.co_name != (place.function.name if place.function else "<module>"):
                raise Unsure(place.line, Message("uses K in a lambda or a comprehension"))
            made: dict[str, Any] = {}
            code = compile_rest(self._program, frame.f_lineno, frame.f_code, callee)
            exec(code, self._globals, made)
            write = self._write
            self._remainders[key] = made["make"](
                *(self._k, self._printed.append, stand_ins.printer(write), write, self._keep),
                *(_not_an_iterator, _immutable, _goes_on, _EXIT),
            )
        return self._remainders[key]

    def _write(self, text: str) -> None:
        self._printed.append(_Text(text + ""))

    def _keep(self, name: str) -> None:
        """Remember a global's value before a copy assigns it, so that it can be restored."""
        self._old_globals.setdefault(name, self._globals.get(name, _UNSET))

    def _line(self, frame: FrameType | None) -> int:
        while frame and frame.f_code.co_filename != FILENAME:
            frame = frame.f_back
        return self._program.places[frame.f_lineno].line if frame else 0

    def _note_doubt(self, error: Exception, frame: FrameType | None = None) -> None:
        if self.doubt:
            return
        line = self._line(frame)
        entry = error.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename == FILENAME:
                line = self._program.places[entry.tb_lineno].line
            entry = entry.tb_next
        unknown = Unsure(line, Message("does something that a row cannot follow"))
        self.doubt = str(error if isinstance(error, Unsure) else unknown)


def _goes_on(line: int) -> Unsure:
    return Unsure(line, _GOES_ON)


def _not_an_iterator(value: object) -> object:
    """Refuse an iterator, since a copy that read it would use it up for the real run."""
    if hasattr(value, "__next__"):
        raise TypeError("an iterator")
    return value


def _immutable(value: object) -> object:
    """Refuse a mutable value, for which `x += y` is not the same as `x = x + y`."""
    if type(value) not in (int, bool, float, str, tuple):
        raise TypeError("changed in place")
    return value


class _OpenK:
    """The object that the program gets for K.

    Any use that is not defined here raises TypeError, which leaves the open Ks unanswered.
    """

    __slots__ = ("_run",)

    def __init__(self, run: RowRun) -> None:
        self._run = run

    def __eq__(self, other: object) -> bool:
        return self._run.equals(other)

    def __ne__(self, other: object) -> bool:
        return not self._run.equals(other)

    def __le__(self, other: object) -> bool:
        return self._run.at_most(other)

    def __lt__(self, other: object) -> bool:
        return self._run.at_most(other, less=1)

    def __gt__(self, other: object) -> bool:
        return not self._run.at_most(other)

    def __ge__(self, other: object) -> bool:
        return not self._run.at_most(other, less=1)

    def __repr__(self) -> NoReturn:
        """Refuse: the caller may be a container's repr, which cannot be called again now."""
        raise TypeError("K is held inside another value")

    def _needed(self, *_: object) -> NoReturn:
        self._run.answer_all()

    __index__ = __hash__ = __bool__ = __str__ = __format__ = __abs__ = __neg__ = _needed
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __floordiv__ = __mod__ = _needed
