"""A line of the report, and how two rivals are timed for one."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any


@dataclass(frozen=True)
class Row:
    work: str
    value: float
    limit: float
    unit: str
    detail: str = ""
    agrees: bool = True  # with the peer's answer

    @property
    def passes(self) -> bool:
        return self.agrees and self.value <= self.limit

    def __str__(self) -> str:
        verdict = "ok" if self.passes else "MISSED" if self.agrees else "DISAGREES"
        figures = f"{self.value:.3g}{self.unit} (≤ {self.limit:g}{self.unit})"
        return f"{verdict:<10}{self.work:<49}{figures:<24}{self.detail}"


@dataclass(frozen=True)
class Race:
    """The median seconds of each side, and what it gave last."""

    our_time: float
    their_time: float
    ours: Any
    theirs: Any

    @classmethod
    def of(cls, ours: Callable[[], Any], theirs: Callable[[], Any], runs: int = 3) -> "Race":
        """They take turns, so that a busy spell of the machine slows both."""
        times: tuple[list[float], list[float]] = [], []
        answers = [None, None]
        for _ in range(runs):
            for side, run in enumerate((ours, theirs)):
                began = perf_counter()
                answers[side] = run()
                times[side].append(perf_counter() - began)
        return cls(median(times[0]), median(times[1]), *answers)

    def row(self, work: str, limit: float, agrees: Any = True, agreement: str = "") -> Row:
        times = f"{self.our_time:.3g} s against {self.their_time:.3g} s"
        detail = f"{times}; {agreement}" if agreement else times
        return Row(work, self.our_time / self.their_time, limit, "×", detail, bool(agrees))
