"""Problems with a solution that passes every small input, and fails at the limits."""

from slow import problems

ALL = [each for each in vars(problems).values() if hasattr(each, "wrong")]
