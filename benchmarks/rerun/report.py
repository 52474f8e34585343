"""Promised beside achieved, as a Markdown table, and the targets that were missed."""

from dataclasses import dataclass
from statistics import median, quantiles

from cases import Case

MEDIAN_ERROR = 0.015
WORST_ERROR = 0.04
HEADER = """\
| Case | Verdict | Promised gain | Achieved gain | Promised step | Achieved step | Error | Best fixed setting | Noise |
|---|---|--:|--:|--:|--:|--:|--:|--:|"""


def ms(ns: float) -> str:
    return f"{ns / 1e6:.0f}"


def interquartile_range(values: list[float]) -> float:
    low, _, high = quantiles(values, method="inclusive")
    return high - low


@dataclass(frozen=True)
class Rerun:
    case: Case
    verdict: str
    promised_gain_ns: int
    promised_ns: int
    range_ns: tuple[int, int]
    as_planned: bool  # whether DDP formed the advised buckets
    before_ns: list[float]
    after_ns: list[float]
    rival: str  # the fastest of DDP's default and the fixed caps
    rival_ns: list[float]

    @property
    def gain_ns(self) -> float:
        return median(self.before_ns) - median(self.after_ns)

    @property
    def error(self) -> float:
        return self.promised_ns / median(self.after_ns) - 1

    @property
    def noise_ns(self) -> float:
        return max(interquartile_range(self.after_ns), interquartile_range(self.rival_ns))

    @property
    def in_range(self) -> bool:
        return self.range_ns[0] <= median(self.after_ns) <= self.range_ns[1]

    def row(self) -> str:
        cells = (
            f"`{self.case.name}`",
            f"`{self.verdict}`",
            ms(self.promised_gain_ns),
            ms(self.gain_ns),
            f"{ms(self.promised_ns)} ({ms(self.range_ns[0])} to {ms(self.range_ns[1])})",
            ms(median(self.after_ns)),
            f"{100 * self.error:+.1f} %",
            f"{ms(median(self.rival_ns))} ({self.rival})",
            ms(self.noise_ns),
        )
        return f"| {' | '.join(cells)} |"

    def misses(self) -> list[str]:
        checks = {
            f"the step is over {WORST_ERROR:.0%} off": abs(self.error) > WORST_ERROR,
            "improves was followed by a loss": self.verdict == "improves" and self.gain_ns < 0,
            f"{self.rival} is faster": median(self.after_ns) - median(self.rival_ns) > self.noise_ns,
            "DDP formed other buckets": not self.as_planned,
        }
        return [f"Missed in {self.case.name}: {miss}." for miss, failed in checks.items() if failed]


@dataclass(frozen=True)
class Reading:
    """A job that has no setting to paste."""

    case: Case
    timed_ns: float
    read_ns: float
    gradient_bytes: float
    reduced_bytes: float

    def sentence(self) -> str:
        return (
            f"{self.case.name}: a step was timed at {ms(self.timed_ns)} ms and read as {ms(self.read_ns)} ms. "
            f"{self.reduced_bytes / 1e6:.1f} of {self.gradient_bytes / 1e6:.1f} MB of gradients were seen reduced."
        )


def summary(reruns: list[Rerun]) -> list[str]:
    errors = [100 * abs(rerun.error) for rerun in reruns]
    if not errors:
        return []
    return [
        f"Times are in ms. The error is {median(errors):.1f} % at the median and {max(errors):.1f} % at the worst.",
        f"{sum(rerun.in_range for rerun in reruns)} of {len(reruns)} steps are within their promised range.",
    ]


def misses(reruns: list[Rerun]) -> list[str]:
    found = [miss for rerun in reruns for miss in rerun.misses()]
    if reruns and median(abs(rerun.error) for rerun in reruns) > MEDIAN_ERROR:
        found.append(f"Missed: the median error is over {MEDIAN_ERROR:.1%}.")
    return found
