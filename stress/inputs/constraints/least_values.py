"""Tell from the stated bounds alone, before any range is worked out, whether a count may be 0."""

from collections import defaultdict

from stress.inputs.constraints.description import Description, Rule
from stress.inputs.constraints.expressions import Expression, Number, Operation, function, names


class LeastValues:
    """The least value of each name that is never negative, as counts and their names are."""

    def __init__(self, description: Description, stated: list[Rule]) -> None:
        self._least: defaultdict[str, Number] = defaultdict(int)
        self._repeated = {field.variable for field in description.fields if field.counts}
        for _ in description.fields:  # Each round passes a bound one step along `1 <= K <= N`.
            before = dict(self._least)
            for rule in stated:
                self._raise(rule)
            if self._least == before:
                break

    def may_be_zero(self, count: Expression) -> bool:
        return function(count)(self._least) < 1

    def _raise(self, rule: Rule) -> None:
        match rule.comparison:
            case Operation("<" | "<=" as sign, low, str(name)):
                may_be_absent = rule.unless_zero or names(low) & self._repeated
                if not may_be_absent:
                    least = function(low)(self._least) + (sign == "<")
                    self._least[name] = max(self._least[name], least)
