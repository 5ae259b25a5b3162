"""`--junit`: one test case for each candidate."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, tostring

from stress.reports import terminal, wording
from stress.reports.wording import printable
from stress.result import Result
from stress.verdict import INTERRUPTED

_ELEMENTS = {0: "system-out", 1: "failure", 2: "error", INTERRUPTED: "error"}


def render(results: list[Result]) -> bytes:
    kinds = Counter(_ELEMENTS[result.exit_status] for result in results)
    root = Element("testsuites")
    suite = SubElement(
        root,
        "testsuite",
        name="sullae",
        tests=str(len(results)),
        failures=str(kinds["failure"]),
        errors=str(kinds["error"]),
        time=f"{sum(result.seconds for result in results):.3f}",
    )
    for result in results:
        case = SubElement(
            suite,
            "testcase",
            name=printable(result.candidate),
            classname=printable(f"sullae.{result.variant.name}"),
            time=f"{result.seconds:.3f}",
        )
        body = SubElement(case, _ELEMENTS[result.exit_status])
        body.text = terminal.plain(result)
        if result.exit_status:
            found = result.counterexample
            where = f" on {found.n} {found.k}" if found else ""
            body.attrib = {"type": result.verdict.value, "message": wording.verdict(result) + where}
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))
