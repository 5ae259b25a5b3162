"""What one run of a program may use."""

from dataclasses import dataclass, field

from stress.model.message import Message
from stress.model.verdict import Verdict

MB = 2**20


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: float
    # Checkpoints hold a digest of the repr, from before this field.
    output_megabytes: int = field(default=8, repr=False)
    # Whether the judge gives slower languages more time, as Baekjoon did.
    has_extra_time: bool = field(default=True, repr=False)
    # What a program's identity holds in their place, so that older checkpoints still match it.
    nominal: "Limits | None" = field(default=None, repr=False, compare=False)

    def breach(self, cpu: float, memory: int, output: int = 0) -> tuple[Verdict, str] | None:
        if output > self.output_megabytes * MB:
            return Verdict.OUTPUT_LIMIT, Message(
                "printed more than {megabytes} MB", megabytes=self.output_megabytes
            )
        if memory > self.megabytes * MB:
            return Verdict.MEMORY_LIMIT, Message(
                "used more than {megabytes:g} MB", megabytes=self.megabytes
            )
        if cpu > self.seconds:
            return Verdict.TIME_LIMIT, Message(
                "used more than {seconds:g} s of CPU time", seconds=self.seconds
            )
        return None
