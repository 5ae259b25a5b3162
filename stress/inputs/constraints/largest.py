"""The largest inputs that a description allows, worked out without making them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import islice
from math import floor, isqrt, prod
from typing import NamedTuple

from stress.inputs.bisection import last_true
from stress.inputs.constraints.description import INDEX, Description, Field, Item
from stress.inputs.constraints.expressions import HUGE, MOST_DIGITS, Number, function, names
from stress.model.limits import MAX_MEGABYTES, MB
from stress.model.message import Message
from stress.model.results.large import in_words
from stress.model.verdict import CheckError

_MOST_TRADES = 2
_ROOM_WHEN_CUT = 16 * MB  # An input that must be cut is cut to this length.


class Extent(NamedTuple):
    """A field's range, value and number of values, in one of the largest inputs."""

    low: int
    high: int
    value: int
    times: int


Profile = dict[Field, Extent]  # One largest input.
Caps = dict[Field, int]  # Upper bounds of ours, below the stated ones.


class Largest(NamedTuple):
    """The largest inputs of a description.

    If two sizes share a bound, as with `sum N`, there are three profiles: one in which each size is
    greatest, and one in between. The one in which the later size is greatest comes first.
    """

    profiles: list[Profile]
    is_cut: bool  # Whether a size with no number as its bound was lowered to fit our limit in MB.


def work_out(description: Description) -> Largest:
    """The largest inputs. Raises CheckError if even those that we may cut are too long."""
    length = partial(_length, description)
    # Only a size with no number as its bound may be cut.
    loose = [
        field
        for field in description.fields
        if field.is_a_size and field.longest == HUGE and not field.totals
    ]
    caps: Caps = {}
    profiles = _profiles(description, caps)
    longest = max(profiles, key=length)
    room = MAX_MEGABYTES * MB
    while loose and length(longest) > room:
        field = max(loose, key=lambda field: longest[field].value - longest[field].low)
        low, _, value, _ = longest[field]
        if value <= max(1, low):
            break
        caps[field] = 10 ** (len(str(value - 1)) - 1)  # The next lower power of ten.
        room = _ROOM_WHEN_CUT
        profiles = _profiles(description, caps)
        longest = max(profiles, key=length)
    if length(longest) > MAX_MEGABYTES * MB:
        raise _too_large(max(_profiles(description, {}), key=length))
    return Largest(profiles, is_cut=bool(caps))


def _profiles(description: Description, caps: Caps) -> list[Profile]:
    whole = _profile(description, caps)
    if isinstance(whole, Field):
        whole = _smaller(description, whole, caps)
    found = [whole]
    for is_a_size, later, middling in islice(_trades(description, whole, caps), _MOST_TRADES):
        found = [later, *found, middling] if is_a_size else [*found, later, middling]
    by_sizes = {tuple(r.value for field, r in p.items() if field.is_a_size): p for p in found}
    return list(by_sizes.values())


def _smaller(description: Description, stuck: Field, caps: Caps) -> Profile:
    """A profile with one earlier field lowered, since its greatest left no room for `stuck`."""

    def fits(field: Field, cap: int) -> bool:
        return isinstance(_profile(description, caps | {field: cap}), dict)

    for field in description.fields[: description.fields.index(stuck)]:
        if isinstance(least := _profile(description, caps | {field: -HUGE}), dict):
            _, high, value, _ = least[field]
            cap = last_true(partial(fits, field), value, caps.get(field, high) + 1)
            found = _profile(description, caps | {field: cap})
            return found if isinstance(found, dict) else least
    rules = stuck.rules
    raise (rules[-1] if rules else stuck).place.error(Message("these bounds cannot be met"))


def _trades(
    description: Description, whole: Profile, caps: Caps
) -> Iterator[tuple[bool, Profile, Profile]]:
    """Find each size that leaves more room for a later field when it is lowered.

    Yield whether that field is a size, a profile in which it is greatest, and one in between.
    """
    sizes = [field for field in description.fields if field.is_a_size]

    def under(field: Field, cap: int) -> Profile:
        found = _profile(description, caps | {field: cap})
        return found if isinstance(found, dict) else whole

    def reaches(field: Field, later: Field, value: int, cap: int) -> bool:
        return under(field, cap)[later].value >= value

    for at, field in enumerate(sizes):
        least = under(field, max(1, whole[field].low))
        full = whole[field].value
        others = [*sizes[at + 1 :], *(each for each in description.fields if each.totals)]
        for later in [s for s in others if least[s].value > whole[s].value][:1]:
            leaves_room = partial(reaches, field, later, least[later].value)
            cap = last_true(leaves_room, least[field].value, full)
            middle = isqrt(max(cap, 1) * max(full, 1))
            yield later.is_a_size, under(field, cap), under(field, middle)


def _profile(description: Description, caps: Caps) -> Profile | Field:
    """Give each field in turn its greatest value, or return the first field with no room.

    The terms of a sum get equal shares of its bound.
    """
    values: dict[str, Number] = {total.name: 0 for total in description.totals}
    profile: Profile = {}
    for field in description.fields:
        counts = []
        for count in field.counts:
            counts.append(max(1, floor(function(count)(values))))
            values[INDEX] = counts[-1]
        times = prod(counts)
        if field.choices:
            values[field.variable] = max(map(int, field.choices)) if field.are_numbers else 0
            profile[field] = Extent(0, len(field.choices) - 1, 0, times)
            continue
        for total in description.totals:
            if total.name in field.needs and names(total.most) <= values.keys():
                share = Fraction(1, prod(counts[total.depth :]))
                values[total.name] = function(total.most)(values) * (1 - share)
        low, high = field.range(values)
        if max(-low, high) >= HUGE:
            raise field.place.error(
                Message(
                    "{name} can have over {most:,} digits; make it a word, with `{name}: 0-9`",
                    name=field.name,
                    most=MOST_DIGITS,
                )
            )
        value = field.nearest(max(low, min(high, caps.get(field, high))), low, high, values)
        if value is None:
            return field
        profile[field] = Extent(low, high, value, times)
    return profile


def _length(description: Description, profile: Profile) -> int:
    """The most bytes that an input with this profile can have."""

    def form_bytes(form: tuple[Item, ...]) -> int:
        return sum(_bytes(field, profile[field]) for field in form if isinstance(field, Field))

    return sum(max(map(form_bytes, line.forms)) for line in description.lines)


def _bytes(field: Field, extent: Extent) -> int:
    digits = max(len(str(extent.low)), len(str(extent.value))) + bool(field.decimals)
    each = extent.value if field.letters else max(map(len, field.choices), default=digits)
    return extent.times * (each + 1)


def _too_large(profile: Profile) -> CheckError:
    sizes = tuple((each.variable, profile[each].value) for each in profile if each.is_a_size)
    return max(profile, key=lambda field: _bytes(field, profile[field])).place.error(
        Message(
            "an input would pass the limit of {megabytes} MB ({sizes}); lower a bound, or "
            "bound a sum, as in `sum N <= 200000`",
            megabytes=MAX_MEGABYTES,
            sizes=in_words(sizes),
        )
    )
