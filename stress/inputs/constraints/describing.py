"""Turn the text of constraints into a `Description`."""

from stress.inputs.constraints import layout, pasted, properties, ranges, wanted_forms
from stress.inputs.constraints.comparisons import Comparisons
from stress.inputs.constraints.description import Description, Rule
from stress.inputs.constraints.parameters import Parameters
from stress.inputs.constraints.pasted import Statement
from stress.model.message import Message
from stress.model.signature import Signature
from stress.model.verdict import CheckError

# These limits are ten times what the longest real problems need.
_MOST_STATEMENTS = 200
_MOST_FIELDS = 200
_LONGEST_LINE = 1000


def described(
    text: str,
    name: str,
    has_lines: bool = True,
    signature: Signature | None = None,
    may_lack_bounds: bool = False,
) -> Description:
    """Parse the constraints. `name` is the file or the option that errors will name.

    A description that lacks bounds can check an input, but cannot make one.
    """
    said = statements(text, name, has_lines)
    # Properties come before comparisons, since they tell which names are words.
    if signature:
        parameters = Parameters(signature, said, name)
        description = parameters.description(text)
        rules = _apply_properties(said, description)
        parameters.require_their_types()
        rules += parameters.rules
    else:
        description = _laid_out(said, text, name)
        rules = _apply_properties(said, description)
        comparisons = " ".join(each.place.text for each in said if each.is_a_comparison)
        properties.take_choices_for_letters(description.fields, comparisons)
    description.may_lack_bounds = may_lack_bounds
    layout.set_scopes(description.nodes)
    lower_bounds_of_sums: list[Rule] = []
    for statement in said:
        if statement.wants_forms:
            rules += wanted_forms.add(statement.place, description)
        if statement.is_a_comparison:
            compared = Comparisons(description, statement.place, statement.about)
            rules += compared.rules()
            lower_bounds_of_sums += compared.lower_bounds_of_sums
    ranges.work_out(description, rules)
    for rule in lower_bounds_of_sums:
        if not ranges.holds_at_the_least(description, rule.comparison):
            raise rule.place.error(Message("a sum can only have an upper bound"))
    return description


def _apply_properties(said: list[Statement], description: Description) -> list[Rule]:
    rules = []
    for statement in said:
        if statement.properties is not None:
            rules += properties.apply(statement, description)
    return rules


def statements(text: str, name: str, has_lines: bool) -> list[Statement]:
    pieces = text.replace(";", "\n").splitlines()
    lengths = [len(piece) for piece in pieces if piece]
    if len(lengths) > _MOST_STATEMENTS or max(lengths, default=0) > _LONGEST_LINE:
        raise CheckError(
            "{name}: past the limit of {lines} lines of {length:,} characters",
            name=name,
            lines=_MOST_STATEMENTS,
            length=_LONGEST_LINE,
        )
    return list(pasted.statements(text, name, has_lines))


def _laid_out(said: list[Statement], text: str, name: str) -> Description:
    lines = layout.Layout()
    nodes = lines.nodes([each for each in said if each.is_of_the_layout])
    if not 0 < len(lines.fields) <= _MOST_FIELDS:
        raise CheckError(
            "{name}: the layout must have 1 to {most} names; {what}",
            name=name,
            most=_MOST_FIELDS,
            what=Message("start with the lines of the input, as in `N; A[N]`"),
        )
    return Description(name, text, nodes, lines.fields)
