"""Work out each field's range from the rules, so that every later field still has a valid value.

This is Fourier–Motzkin elimination. From the last field back, each rule is solved for the field.
Each of its lower bounds must be at most each upper bound, which gives new rules for earlier fields.
"""

from collections.abc import Iterator
from fractions import Fraction

from stress.inputs.constraints.description import (
    INDEX,
    OF_A_GRAPH,
    Description,
    Field,
    Group,
    Position,
    Property,
    Rule,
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
from stress.model.message import Message
from stress.model.verdict import CheckError

# A derived rule is dropped if it has too many terms, or its field has too many bounds. The only
# cost is that some draws then make no input.
_LONGEST, _MOST_BOUNDS = 24, 12
_A_LITTLE = Fraction(1, 10**120)  # Less than any step, so `a < b` is `a + _A_LITTLE <= b`.
_NEVER_TOGETHER = Message("these values are never known at the same place in the input")


def work_out(description: Description, stated: list[Rule]) -> None:
    _hand_out(description, stated)
    solver = _Solver(description, stated)
    for field in reversed(description.fields):
        solver.solve(field)
    for field in description.fields:
        if not (field.choices or (field.lows and field.highs)):
            raise _unbounded(field)
        is_square = field.count is not None and field.counts[-2:] == (field.count,) * 2
        if field.is_a_table and (field.letters or field.totals or not is_square):
            what = Message(
                "{name} must be a square of numbers, as in `N lines: D[N]`", name=field.name
            )
            raise field.place.error(what)
        if field.name in description.needed and not field.are_numbers:
            what = Message("{name} is not a number, so it has no bounds", name=field.name)
            raise field.place.error(what)
        field.is_a_size = _is_a_size(field, description)


def holds_at_the_least(description: Description, comparison: Expression) -> bool:
    """Whether a comparison is true when every field has its least value."""
    return substituted(comparison, _least_values(description)) is True


def _least_values(description: Description) -> dict[str, Expression]:
    return {
        field.variable: max((low for low in field.lows if isinstance(low, Number)), default=0)
        for field in description.fields
    }


def _unbounded(field: Field) -> CheckError:
    words = {"name": field.name, "example": f"1 <= {field.variable} <= 100"}
    if field.lows:
        what = Message("{name} has no upper bound; add one, as in {example}", **words)
    elif field.highs:
        what = Message("{name} has no lower bound; add one, as in {example}", **words)
    else:
        what = Message("{name} has no bounds; add them, as in {example}", **words)
    return field.place.error(what)


def _is_ready(field: Field, comparison: Expression) -> bool:
    """Whether the comparison uses this field, and its other names are known by then."""
    wanted = names(comparison)
    sums = {name for name in wanted if name[0] == "#" and name != INDEX}
    return field.variable in wanted and wanted - sums <= field.visible | {field.variable}


def _hand_out(description: Description, stated: list[Rule]) -> None:
    """Give each rule and each sum to the fields at which it can be checked."""
    for rule in stated:
        owners = [field for field in description.fields if _is_ready(field, rule.comparison)]
        if names(rule.comparison) and not owners:
            raise rule.place.error(_NEVER_TOGETHER)
        if not rule.comparison:
            raise rule.place.error(Message("these bounds cannot be met"))
        for field in owners:
            field.rules.append(rule)
    for total in description.totals:
        comparison = combine("<=", combine("+", total.term, total.name), total.most)
        owners = [field for field in description.fields if _is_ready(field, comparison)]
        if not owners or any(field.variable in names(total.most) for field in owners):
            raise total.place.error(_NEVER_TOGETHER)
        for field in owners:
            field.rules.append(Rule(comparison, total.place))
            field.totals.append(total)
        for field in (field for field in description.fields if field.variable in names(total.most)):
            field.restarts.append(total)
            total.depth = max(total.depth, len(field.counts))


class _Solver:
    def __init__(self, description: Description, stated: list[Rule]) -> None:
        self._description, self._derived = description, list[Rule]()
        self._fractions = {field.name for field in description.fields if field.decimals}
        # The names that may be negative. Dividing by one could reverse a comparison.
        self._signed = {
            each.right
            for each in (rule.comparison for rule in stated)
            if isinstance(each, Operation) and _may_be_negative(each.left)
        }

    def solve(self, field: Field) -> None:
        groups = [group for group in self._description.groups if field in group.fields]
        derived = [rule for rule in self._derived if _is_ready(field, rule.comparison)]
        uppers = [upper for rule in field.rules + derived for upper in self._take(field, rule)]
        for rule in self._defaults(field, groups):
            field.rules.append(rule)
            uppers += self._take(field, rule)
        field.lows, field.highs = _tightest("max", field.lows), _tightest("min", field.highs)
        for upper in uppers[:_MOST_BOUNDS]:
            for low in field.lows:
                self._derive(substituted(upper.comparison, {field.variable: low}), upper.place)
        for count in field.counts:
            self._derive(combine("<=", 0, count), field.place)
        if any(not names(quota.times) <= field.visible for quota in field.quotas):
            raise field.place.error(_NEVER_TOGETHER)
        for total in self._description.totals:
            if field.variable in names(total.term):
                self._leave_room(field, total)
        for group in self._description.groups_of([field]):
            self._fit(group)

    def _derive(self, comparison: Expression, place: Position) -> None:
        """Keep a comparison that earlier fields must meet, if it can be used."""
        if not comparison:
            raise place.error(Message("these bounds cannot be met"))
        restarting = (total.name for total in self._description.totals if total.depth)
        is_usable = names(comparison).isdisjoint([INDEX, *restarting])
        is_new = all(comparison != each.comparison for each in self._derived)
        if is_usable and is_new and len(leaves(comparison)) <= _LONGEST:
            self._derived.append(Rule(comparison, place))

    def _take(self, field: Field, rule: Rule) -> Iterator[Rule]:
        """Add a rule to the field's range, and yield the parts of it that are upper bounds."""
        assert isinstance(rule.comparison, Operation)
        sign, left, right = rule.comparison
        if sign == "<":
            is_exact = is_whole(rule.comparison) and not names(rule.comparison) & self._fractions
            left = combine("+", left, 1 if is_exact else _A_LITTLE)
        parts = [*_parts(left, right), *(_parts(right, left) if sign == "=" else ())]
        parts = [part for part in parts if field.variable in names(*part)]
        solved = [self._solved(field.variable, *part) for part in parts]
        if sign == "!=" or (sign == "=" and not all(solved)):
            field.tests.append(rule.comparison)
            return
        for part, bound in zip(parts, solved, strict=True):
            if not bound:
                field.limits.append(combine("<=", *part))
            elif bound[0]:
                field.highs.append(bound[1])
                yield rule._replace(comparison=combine("<=", *part))
            else:
                field.lows.append(bound[1])

    def _solved(
        self, name: str, left: Expression, right: Expression
    ) -> tuple[bool, Expression] | None:
        """Solve `left <= right` for the name, as (is an upper bound, the bound), or None."""
        if (leaves(left) + leaves(right)).count(name) != 1:
            return None
        is_upper = name in names(left)
        inner, bound = (left, right) if is_upper else (right, left)
        while isinstance(inner, Operation):
            is_first, sign = name in names(inner.left), inner.sign
            inner, other = inner[1:] if is_first else inner[:0:-1]
            scales = not (_may_be_negative(other) or names(other) & self._signed)
            if sign == "+" or (sign == "*" and scales):
                bound = combine("-" if sign == "+" else "/", bound, other)
            elif is_first and (sign == "-" or (sign == "/" and scales)):
                bound = combine("+" if sign == "-" else "*", bound, other)
            elif sign == "-":
                is_upper, bound = not is_upper, combine("-", other, bound)
            else:
                return None
        return is_upper, bound

    def _defaults(self, field: Field, groups: list[Group]) -> Iterator[Rule]:
        """The bounds that need not be written.

        Lengths, vertices and permutations start at 1. The count of a tree's edges or of a
        permutation's values also gives its greatest value.
        """
        wanted = set().union(*(group.properties for group in groups))
        mates = {each.variable for group in groups for each in group.fields}
        if field.letters and field.lows:
            yield Rule(combine("<=", 0, field.variable), field.place)
        if field.letters or wanted & {*OF_A_GRAPH, Property.PERMUTATION}:
            if not _independent(field.lows, mates):
                yield Rule(combine("<=", 1, field.variable), field.place)
            has_an_end = wanted & {Property.TREE, Property.PERMUTATION}
            if has_an_end and not _independent(field.highs, mates):
                last = combine("-", field.counts[-1], int(Property.PERMUTATION in wanted))
                first = _independent(field.lows, mates)[0]
                yield Rule(combine("<=", field.variable, combine("+", last, first)), field.place)

    def _leave_room(self, field: Field, total: Total) -> None:
        """Require that the sum stays within its bound when every term is at its least.

        Fields are solved from the last, so the call for a term's first field sees all the bounds.
        """
        lows = _least_values(self._description)
        if isinstance(least := substituted(total.term, lows), Number) and least > 0:
            total.least = least
            for count in field.counts[total.depth :]:
                self._derive(combine("<=", combine("*", count, least), total.most), total.place)

    def _fit(self, group: Group) -> None:
        """Set the group's ranges, and require that they hold enough different values for it."""
        fields, wanted, count = group.fields, group.properties, group.fields[0].counts[-1]
        if any(field.letters or field.choices for field in fields):
            may_be_distinct = not (
                fields[1:] or fields[0].choices or Property.PERMUTATION in wanted
            )
            if wanted - {Property.SORTED, Property.REVERSED} and not may_be_distinct:
                raise group.place.error(Message("this is for numbers only"))
            return
        outer = self._description.known_before(group)
        for field in fields:
            lows = [each for each in field.lows if names(each) <= outer]
            highs = [each for each in field.highs if names(each) <= outer]
            if not (lows and highs):
                field.lows, field.highs = lows, highs
                raise _unbounded(field)
            group.ends.append((folded("max", lows), folded("min", highs)))
        if wanted & OF_A_GRAPH:
            (low, high), (other_low, other_high) = group.ends
            group.ends = [(combine("min", low, other_low), combine("max", high, other_high))] * 2
        widths = [
            combine("+", combine("*", combine("-", high, low), 10**field.decimals), 1)
            for field, (low, high) in zip(fields, group.ends, strict=True)
        ]
        pairs = combine("/", combine("*", widths[0], combine("-", widths[0], 1)), 2)
        needs = {
            Property.DISTINCT: combine("<=", count, folded("*", widths)),
            Property.PERMUTATION: combine("<=", widths[0], count),
            Property.SIMPLE: combine("<=", count, pairs),
            Property.ACYCLIC: combine("<=", combine("min", count, 1), pairs),
            Property.CONNECTED: combine("<=", widths[0], combine("+", count, 1)),
            Property.TREE: combine("<", count, widths[0]),
        }
        for each in (each for each in needs if each in wanted):
            self._derive(needs[each], group.place)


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
    counters = description.counters
    bounds = (
        high
        for each in description.fields
        if len(each.counts) > len(field.counts) or each.letters or each.variable in counters
        for high in each.highs
    )
    is_large = bool(field.letters) or field.variable in counters | names(*bounds)
    return is_large and not (field.is_fixed or field.choices or field.decimals)
