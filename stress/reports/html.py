"""`--html`: one page that needs no network."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from stress.model.results.figures import Picture
from stress.model.results.result import Result, Skipped
from stress.reports import growth, language, listing, summary
from stress.reports.escaping import printable
from stress.reports.layout.paragraphs import lay_out


def render(results: list[Result], skipped: list[Skipped]) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda png: b64encode(png).decode()
    page = environment.get_template("page.html")
    is_an_index = len(results) > summary.FEW_RESULTS
    if is_an_index:
        results = sorted(results, key=summary.verdict)
    results = sorted(results, key=lambda each: not summary.is_notable(each))
    views = {"lay_out": lay_out, "listing": listing, "summary": summary, "say": language.say}
    return page.render(
        views,
        pictures=_pictures,
        results=results,
        is_an_index=is_an_index,
        skipped=skipped,
        lang=language.chosen(),
    )


def _pictures(result: Result) -> list[Picture]:
    """The pictures of the growth, of the failure and of what was covered."""
    pictures = list(growth.pictures(result))
    if result.cases:
        if result.counterexample:
            pictures += result.counterexample.pictures
        pictures += result.ran.covered.pictures
    return pictures


def _shown(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return printable(str(value)) if is_text else value
