"""Show what a solution and an interactor said to each other."""

from rich.cells import cell_len, set_cell_size

from stress.model.run import Dialogue
from stress.reports.language import say


def whole(dialogue: Dialogue) -> str:
    speakers = say("judge"), say("you")
    width = max(map(cell_len, speakers)) + 2
    leads = [set_cell_size(f"{each}:", width) for each in speakers]
    return "\n".join(leads[is_the_solutions] + line for is_the_solutions, line in dialogue.lines())
