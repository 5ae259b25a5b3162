"""Read variants from TOML: the built-in ones and a user's own go through the same door."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from oracle.questions import question
from oracle.variant import Variant


class VariantError(ValueError):
    """The variant is unknown, or its file is not a valid definition."""


def parse(text: str, origin: Path) -> Variant:
    """The variant that `text` defines. It is named after `origin` unless it names itself."""
    try:
        variant = msgspec.convert({"name": origin.stem, **tomllib.loads(text)}, Variant)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise VariantError(f"{origin}: {error}".replace("`$.", "`")) from None
    except ValueError:  # Python refuses to read thousands of digits.
        raise VariantError(f"{origin}: a number has too many digits") from None
    except RecursionError:
        raise VariantError(f"{origin}: the values are nested too deeply") from None
    if question(variant).needs_the_classic_line and variant.doubling_cost != 1:
        raise VariantError(
            f'{origin}: `asks = "{variant.asks}"` needs the moves −1, +1 and ×2 at cost 1, '
            "and a range from 0 to an even number"
        )
    return variant


@cache
def built_in() -> dict[str, Variant]:
    files = sorted(Path(__file__).with_name("variants").glob("*.toml"))
    return {file.stem: parse(file.read_text(encoding="utf-8"), file) for file in files}


def named(name: str | int) -> Variant:
    """
    >>> named(1697).high, named("520b").low
    (100000, 1)
    """
    try:
        return built_in()[str(name).upper()]
    except KeyError:
        known = ", ".join(built_in())
        raise VariantError(
            f"unknown variant '{name}': use one of {known}, a .toml file or a problem folder; "
            "any other number needs --collection"
        ) from None
