"""`--junit`: one test case for each candidate."""

from xml.etree.ElementTree import Element, SubElement, tostring

from stress.model.results.result import Result, Skipped
from stress.reports import summary, terminal
from stress.reports.escaping import printable
from stress.reports.language import say


def render(results: list[Result], skipped: list[Skipped]) -> bytes:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="sullae")
    suite.extend(map(_case, results))
    for each in skipped:
        if each.notable:
            case = SubElement(suite, "testcase", name=printable(each.path), classname="sullae")
            SubElement(case, "skipped", message=printable(each.reason))
    suite.set("tests", str(len(suite)))
    for count, tag in ("failures", "failure"), ("errors", "error"), ("skipped", "skipped"):
        suite.set(count, str(len(suite.findall(f"testcase/{tag}"))))
    suite.set("time", f"{sum(result.seconds for result in results):.3f}")
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _case(result: Result) -> Element:
    case = Element(
        "testcase",
        name=printable(result.candidate),
        classname=printable(f"sullae.{result.problem}".rstrip(".")),
        time=f"{result.seconds:.3f}",
    )
    if result.exit_status:
        words = summary.verdict(result)
        if found := result.counterexample:
            words = say("{verdict} on {input}", verdict=words, input=result.in_brief(found.input))
        kind = "interrupted" if result.passed and result.interrupted else result.verdict.value
        tag = "failure" if result.exit_status == 1 else "error"
        body = SubElement(case, tag, type=kind, message=printable(words))
    elif result.thin:  # JUnit has no other mark between a pass and a failure.
        body = SubElement(
            case, "skipped", message=f"{summary.verdict(result)}: {summary.thin(result)}"
        )
    else:
        body = SubElement(case, "system-out")
    body.text = terminal.plain(result)
    return case
