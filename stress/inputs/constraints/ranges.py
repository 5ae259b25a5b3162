"""Work out each field's range from the rules, so that every later field still has a valid value.

This is Fourier–Motzkin elimination. From the last field back, each rule is solved for the field.
Each of its lower bounds must be at most each upper bound, which gives new rules for earlier fields.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from stress.inputs.constraints import ends, parents, room
from stress.inputs.constraints.description import (
    INDEX,
    OF_A_GRAPH,
    Description,
    Field,
    Group,
    Position,
    Property,
    Rule,
    Stated,
    Total,
)
from stress.inputs.constraints.expressions import (
    Expression,
    Number,
    Operation,
    combine,
    folded,
    is_whole,
    leaves,
    names,
    substituted,
)
from stress.inputs.constraints.least_values import LeastValues
from stress.model.message import Message

# A derived rule is dropped if it has too many terms, or its field has too many bounds. The only
# cost is that some draws then make no input.
_LONGEST = 24
_MOST_BOUNDS = 12
_A_LITTLE = Fraction(1, 10**120)  # Less than any step, so `a < b` is `a + _A_LITTLE <= b`.
_NEED_A_RANGE = frozenset([Property.CONNECTED, Property.PERMUTATION, Property.PARENTS])
_NEVER_TOGETHER = Message("these values are never known at the same place in the input")


class _Bound(NamedTuple):
    value: Expression
    is_upper: bool


def work_out(description: Description, stated: list[Rule]) -> None:
    """Give each field its rules, and set its range from them."""
    for rule in stated:
        _hand_out_rule(description, rule)
    for total in description.totals:
        _hand_out_total(description, total)
    solver = _Solver(description, stated)
    for field in reversed(description.fields):
        solver.solve(field)
    for field in description.fields:
        _require_usable(field, description)
        field.is_a_size = _is_a_size(field, description)


def _require_usable(field: Field, description: Description) -> None:
    """Raise an error if the field has no range, or is not what its rules take it for."""
    if (field.has_distinct_letters or field.has_no_leading_zero) and not field.letters:
        what = Message("say which letters it has, as in `{name}: a-z`", name=field.name)
        raise field.place.error(what)
    if field.is_prime and (field.letters or field.decimals):
        raise field.place.error(Message("only an integer can be prime"))
    if not (field.choices or (field.lows and field.highs) or description.may_lack_bounds):
        raise ends.unbounded(field)
    is_square = field.count is not None and field.counts[-2:] == (field.count, field.count)
    if field.is_a_table and (field.letters or field.totals or not is_square):
        what = Message("{name} must be a square of numbers, as in `N lines: D[N]`", name=field.name)
        raise field.place.error(what)
    if field.decimals and field.variable in description.counters:
        what = Message("{name} is a count, so it has no decimals", name=field.name)
        raise field.place.error(what)
    if field.name in description.needed and not field.are_numbers:
        what = Message("{name} is not a number, so it has no bounds", name=field.name)
        raise field.place.error(what)


def holds_at_the_least(description: Description, comparison: Expression) -> bool:
    """Whether a comparison is true when every field has its least value."""
    return substituted(comparison, _least_values(description)) is True


def _least_values(description: Description) -> dict[str, Expression]:
    return {
        field.variable: max((low for low in field.lows if isinstance(low, Number)), default=0)
        for field in description.fields
    }


def _is_ready(field: Field, comparison: Expression) -> bool:
    """Whether the comparison uses this field, and its other names are known by then."""
    wanted = names(comparison)
    sums = {name for name in wanted if name[0] == "#" and name != INDEX}
    return field.variable in wanted and wanted - sums <= field.visible | {field.variable}


def _hand_out_rule(description: Description, rule: Rule) -> None:
    """Give a rule to the fields at which it can be checked."""
    owners = [field for field in description.fields if _is_ready(field, rule.comparison)]
    if names(rule.comparison) and not owners:
        raise rule.place.error(_NEVER_TOGETHER)
    if not rule.comparison:  # It compares two numbers, and is false.
        raise rule.place.error(Message("these bounds cannot be met"))
    for field in owners:
        field.rules.append(rule)


def _hand_out_total(description: Description, total: Total) -> None:
    """Give a sum to the fields that add a term to it, and to those that start it again."""
    comparison = combine("<=", combine("+", total.term, total.name), total.most)
    owners = [field for field in description.fields if _is_ready(field, comparison)]
    restarts_at = names(total.most) | total.restarts_at
    in_the_bound = [field for field in description.fields if field.variable in restarts_at]
    if not owners or any(field in in_the_bound for field in owners):
        raise total.place.error(_NEVER_TOGETHER)
    for field in owners:
        field.rules.append(Rule(comparison, total.place))
        field.totals.append(total)
    for field in in_the_bound:
        field.restarts.append(total)
        total.depth = max(total.depth, len(field.counts))


class _Solver:
    def __init__(self, description: Description, stated: list[Rule]) -> None:
        self._description = description
        self._least = LeastValues(description, stated)
        # What the fields solved so far ask of earlier ones: for their ranges, and for all else.
        self._rooms: list[Rule] = []
        self._derived: list[Rule] = []
        self._fractions = {field.name for field in description.fields if field.decimals}
        # The names that may be negative. Dividing by one could reverse a comparison.
        self._signed = {
            each.right
            for each in (rule.comparison for rule in stated)
            if isinstance(each, Operation) and _may_be_negative(each.left)
        }

    def solve(self, field: Field) -> None:
        """Set the field's range, and derive what earlier fields must meet to leave room for it."""
        uppers = self._set_range(field)
        for upper in uppers[:_MOST_BOUNDS]:
            for low in field.lows:
                comparison = substituted(upper.comparison, {field.variable: low})
                self._keep(Rule(comparison, upper.place, frozenset(field.counts)), self._rooms)
        for count in field.counts:
            self._derive(combine("<=", 0, count), field.place)
        for quota in field.quotas:
            if not names(quota.times) <= field.visible:
                raise field.place.error(_NEVER_TOGETHER)
        for total in self._description.totals:
            if field.variable in names(total.term):
                self._leave_room(field, total)
        for group in self._description.groups_of([field]):
            self._fit(group)
        for stated in field.stated:
            self._fit_stated(field, stated)

    def _set_range(self, field: Field) -> list[Rule]:
        """Set the field's bounds from its rules. Return the rules that bound it from above."""
        uppers: list[Rule] = []
        for rule in self._rules_for(field):
            uppers += self._take(field, rule)
        for rule in self._defaults(field):
            field.rules.append(rule)
            uppers += self._take(field, rule)
        field.lows = _tightest("max", field.lows)
        field.highs = _tightest("min", field.highs)
        return uppers

    def _rules_for(self, field: Field) -> Iterator[Rule]:
        """The rules that bound the field. Each is taken before the next is worked out.

        Values that may be absent only give an end that is missing. So `1 <= u < v <= N` does not
        rule out a graph of one vertex and no edge.
        """
        rooms = [rule for rule in self._rooms if _is_ready(field, rule.comparison)]
        optional = [rule for rule in field.rules + rooms if self._may_not_apply(rule, field)]
        yield from (rule for rule in field.rules + rooms if rule not in optional)
        if field.lows and field.highs:
            field.rules = [rule for rule in field.rules if rule not in optional]
        else:
            yield from optional
        yield from (rule for rule in self._derived if _is_ready(field, rule.comparison))

    def _may_not_apply(self, rule: Rule, field: Field) -> bool:
        return any(map(self._least.may_be_zero, rule.unless_zero - set(field.counts)))

    def _derive(self, comparison: Expression, place: Position) -> None:
        self._keep(Rule(comparison, place), self._derived)

    def _keep(self, rule: Rule, kept: list[Rule]) -> None:
        """Keep a rule that earlier fields must meet, if it can be used."""
        comparison = rule.comparison
        if not comparison:
            raise rule.place.error(Message("these bounds cannot be met"))
        restarting = (total.name for total in self._description.totals if total.depth)
        is_usable = names(comparison).isdisjoint([INDEX, *restarting])
        alike = (each.comparison for each in kept if each.unless_zero == rule.unless_zero)
        if is_usable and comparison not in alike and len(leaves(comparison)) <= _LONGEST:
            kept.append(rule)

    def _take(self, field: Field, rule: Rule) -> Iterator[Rule]:
        """Add a rule to the field's range, and yield the parts of it that are upper bounds."""
        comparison = rule.comparison
        assert isinstance(comparison, Operation)
        parts = [part for part in self._split(comparison) if field.variable in names(*part)]
        bounds = [self._solve_for(field.variable, left, right) for left, right in parts]
        if comparison.sign == "!=" or (comparison.sign == "=" and None in bounds):
            field.tests.append(comparison)
            return
        for (left, right), bound in zip(parts, bounds, strict=True):
            if bound is None:
                field.limits.append(combine("<=", left, right))
            elif bound.is_upper:
                field.highs.append(bound.value)
                yield Rule(combine("<=", left, right), rule.place)
            else:
                field.lows.append(bound.value)

    def _split(self, comparison: Operation) -> Iterator[tuple[Expression, Expression]]:
        """Rewrite a comparison as pairs of sides, of which each means `left <= right`."""
        sign, left, right = comparison
        if sign == "<":
            is_exact = is_whole(comparison) and not names(comparison) & self._fractions
            left = combine("+", left, 1 if is_exact else _A_LITTLE)
        yield from _parts(left, right)
        if sign == "=":
            yield from _parts(right, left)

    def _solve_for(self, name: str, left: Expression, right: Expression) -> _Bound | None:
        """Solve `left <= right` for the name, or return None if that is too hard."""
        if (leaves(left) + leaves(right)).count(name) != 1:
            return None
        is_upper = name in names(left)
        side, bound = (left, right) if is_upper else (right, left)
        while isinstance(side, Operation):  # Move one operation at a time to the other side.
            sign = side.sign
            is_first = name in names(side.left)
            side, other = (side.left, side.right) if is_first else (side.right, side.left)
            keeps_the_order = not (_may_be_negative(other) or names(other) & self._signed)
            if sign == "+":
                bound = combine("-", bound, other)
            elif sign == "-" and is_first:
                bound = combine("+", bound, other)
            elif sign == "-":
                bound = combine("-", other, bound)
                is_upper = not is_upper
            elif sign == "*" and keeps_the_order:
                bound = combine("/", bound, other)
            elif sign == "/" and is_first and keeps_the_order:
                bound = combine("*", bound, other)
            else:
                return None
        return _Bound(bound, is_upper)

    def _defaults(self, field: Field) -> Iterator[Rule]:
        """The bounds that need not be written. Each is taken before the next is worked out.

        Lengths, vertices and permutations start at 1. The count of a tree's edges or of a
        permutation's values also gives its greatest value.
        """
        wanted: set[Property] = set()
        mates: set[str] = set()  # The names in the field's groups.
        for group in self._description.groups:
            if field in group.fields:
                wanted |= group.properties
                mates.update(each.variable for each in group.fields)
        if field.letters and field.lows:
            yield Rule(combine("<=", 0, field.variable), field.place)
        starts_at_one = field.letters or wanted & {*OF_A_GRAPH, *_NEED_A_RANGE}
        if starts_at_one and not _independent(field.lows, mates):
            yield Rule(combine("<=", 1, field.variable), field.place)
        if field.has_distinct_letters and field.letters:
            yield Rule(combine("<=", field.variable, len(field.letters)), field.place)
        if Property.PARENTS in wanted and not _independent(field.highs, {INDEX}):
            last = parents.last_vertex(field, field.lows[0])
            yield Rule(combine("<=", field.variable, last), field.place)
        has_an_end = wanted & {Property.TREE, Property.PERMUTATION}
        if has_an_end and not _independent(field.highs, mates):
            first = _independent(field.lows, mates)[0]
            distance = field.counts[-1]  # From the first value to the last.
            if Property.PERMUTATION in wanted:
                distance = combine("-", distance, 1)
            yield Rule(combine("<=", field.variable, combine("+", distance, first)), field.place)

    def _leave_room(self, field: Field, total: Total) -> None:
        """Require that the sum stays within its bound when every term is at its least.

        Fields are solved from the last, so the call for a term's first field sees all the bounds.
        """
        least = substituted(total.term, _least_values(self._description))
        if isinstance(least, Number) and least > 0:
            total.least = least
            for count in field.counts[total.depth :]:
                self._derive(combine("<=", combine("*", count, least), total.most), total.place)

    def _fit(self, group: Group) -> None:
        """Set the group's ranges, and require that they hold enough different values for it."""
        room.require_its_kind_of_values(group)
        if any(field.letters for field in group.fields):
            return
        outer = self._description.known_before(group.fields[0])
        if group.properties == {Property.DISTINCT}:
            for field in group.fields:
                ends.add_ends_for_all_indexes(field, outer)
        can_do_without = self._description.may_lack_bounds and not group.properties & _NEED_A_RANGE
        if can_do_without and not all(ends.has_a_range(field, outer) for field in group.fields):
            return
        group.ends = [ends.steady_range(field, outer) for field in group.fields]
        if Property.PARENTS in group.properties:
            group.rooting = parents.rooting(group)
        if group.properties & OF_A_GRAPH:  # Both ends of an edge are among the same vertices.
            (low, high), (other_low, other_high) = group.ends
            vertices = combine("min", low, other_low), combine("max", high, other_high)
            group.ends = [vertices, vertices]
        for comparison in room.needed(group):
            self._derive(comparison, group.place)

    def _fit_stated(self, field: Field, stated: Stated) -> None:
        """Require that a first value, a last one or a sum can be reached in the field's range."""
        outer = self._description.known_before(field)
        if not names(stated.value) <= outer:
            raise stated.place.error(_NEVER_TOGETHER)
        is_changed_too_late = field.count is None and field.variable in self._description.counters
        if is_changed_too_late:
            raise stated.place.error(Message("this is not for a count"))
        if not ends.has_a_range(field, outer):
            if stated.of == "sum" and not self._description.may_lack_bounds:
                ends.steady_range(field, outer)  # It names the end that is missing.
            return
        times = field.counts[-1] if stated.of == "sum" else 1
        low, high = (combine("*", times, end) for end in ends.steady_range(field, outer))
        self._derive(combine("<=", low, stated.value), stated.place)
        self._derive(combine("<=", stated.value, high), stated.place)
        self._derive(combine("<=", 1, field.counts[-1]), stated.place)


def _may_be_negative(expression: Expression) -> bool:
    if isinstance(expression, Operation):
        return expression.sign == "-" or any(map(_may_be_negative, expression[1:]))
    return not isinstance(expression, str) and expression < 0


def _parts(left: Expression, right: Expression) -> Iterator[tuple[Expression, Expression]]:
    """Split `left <= right` at `min` and `max`: `K <= min(N, M)` is two comparisons."""
    if isinstance(right, Operation) and right.sign == "min":
        yield from (*_parts(left, right.left), *_parts(left, right.right))
    elif isinstance(left, Operation) and left.sign == "max":
        yield from (*_parts(left.left, right), *_parts(left.right, right))
    else:
        yield left, right


def _independent(bounds: list[Expression], mates: set[str]) -> list[Expression]:
    return [bound for bound in bounds if not names(bound) & mates]


def _tightest(which: str, bounds: list[Expression]) -> list[Expression]:
    """The bounds with repeats removed, and with only the tightest of the numbers."""
    numbers: list[Expression] = [each for each in bounds if isinstance(each, Number)]
    others = [each for each in dict.fromkeys(bounds) if not isinstance(each, Number)]
    return ([folded(which, numbers)] if numbers else []) + others[:_MOST_BOUNDS]


def _is_a_size(field: Field, description: Description) -> bool:
    """Whether it is a length or a count, or it bounds a count or a more often repeated value."""
    if field.is_fixed or field.choices or field.decimals:
        return False
    if field.letters or field.variable in description.counters:
        return True
    for other in description.fields:
        is_more_often = len(other.counts) > len(field.counts)
        is_a_count = other.letters or other.variable in description.counters
        if (is_more_often or is_a_count) and field.variable in names(*other.highs):
            return True
    return False
