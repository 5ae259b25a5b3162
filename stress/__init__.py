"""Find the smallest input on which a solution is wrong, and say why."""

# Nothing is imported up front: `python -m stress` gets here while a user's queue.py can still
# shadow the standard one, and the pytest plugin and the child processes must stay light.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from stress.frontends.api import CheckError, Verdict, assert_correct, check, compare
    from stress.frontends.api import PrintableResult as Result
    from stress.hide_and_seek.variants import answer
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'stress' has no attribute {name!r}")
        if name == "answer":  # Importing the rest would pass a Hypothesis test's deadline.
            from stress.hide_and_seek.variants import answer

            return answer
        from stress.frontends import api

        return api.PrintableResult if name == "Result" else getattr(api, name)


__all__ = ["CheckError", "Result", "Verdict", "answer", "assert_correct", "check", "compare"]
