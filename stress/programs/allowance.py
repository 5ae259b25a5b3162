"""Work out each kind of program's limits from the problem's limits."""

from dataclasses import replace

from stress.model.limits import MAX_MEGABYTES, Limits
from stress.programs.languages.definition import Extra
from stress.programs.solution import Solution

# A `--run` command may start a runtime or a compiler, which needs time and memory too.
FOR_A_COMMAND = Extra(time=(3, 2), memory=(1, 1024), is_from_the_judge=False)
# Unoptimised, checked code is slower and larger, and that is not the program's fault.
FOR_SANITIZERS = Extra(time=(20, 0), memory=(2, 1024), is_from_the_judge=False)
_SECONDS_FOR_A_SANITIZED_RUN = 3


def of_a_solution(stated: Limits, solution: Solution, extra: Extra) -> Limits:
    """The problem's limits plus `extra`. A limit that the user gave takes their place."""
    time_factor, added_seconds = extra.time
    memory_factor, added_megabytes = extra.memory
    seconds = stated.seconds
    if stated.has_extra_time or not extra.is_from_the_judge:
        seconds = seconds * time_factor + added_seconds
    megabytes = stated.megabytes
    if extra.has_a_runtime:
        megabytes = max(megabytes, stated.least_for_a_runtime)
    if stated.has_extra_memory or not extra.is_from_the_judge:
        megabytes = megabytes * memory_factor + added_megabytes
    return replace(
        stated,
        seconds=solution.time_limit or seconds,
        megabytes=solution.memory_limit or megabytes,
    )


def of_a_sanitized_run(limits: Limits) -> Limits:
    """The limits for one run of a solution under the sanitizers, outside the search."""
    return of_a_solution(limits, Solution(time_limit=_SECONDS_FOR_A_SANITIZED_RUN), FOR_SANITIZERS)


def of_a_tool(stated: Limits) -> Limits:
    """Wide limits: a brute force is slow, and a generator also prints its record of draws."""
    return Limits(
        seconds=max(10, 5 * stated.seconds),
        megabytes=max(2048, stated.megabytes),
        output_megabytes=3 * MAX_MEGABYTES,
        tuning=stated.tuning,
    )
