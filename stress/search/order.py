"""What "smaller" means."""

from oracle.variant import Pair, Variant


def sort_key(pair: Pair) -> tuple[int, int, int]:
    return max(pair), *pair


def rank(variant: Variant, pair: Pair) -> int:
    """How many valid pairs come before this one.

    >>> from oracle.variant_files import named
    >>> rank(named(13549), (4, 6))
    40
    """
    n, k = pair
    in_shell = n - variant.low + (k - variant.low if n >= k else 0)
    return variant.pairs_up_to(max(pair) - 1) + in_shell
