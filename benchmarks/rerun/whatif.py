"""Profiles real PyTorch jobs, asks Ridgeline about one change to each, makes it, and reruns. See docs/whatif.md."""

import argparse
import shutil
import statistics
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import launch
from cases import Case
from lab import add_options, ask, setting_of

MEDIAN_MISS, USUAL_MISS, LARGEST_MISS = 0.015, 0.03, 0.1


@dataclass(frozen=True)
class Pair:
    before: Case
    changed: dict[str, Any]  # the fields of the case that the rerun has instead
    options: str  # the same change, as ridgeline whatif takes it


PAIRS = (
    Pair(Case("resnet50-link", "resnet50", 2, 1500, 600), {"link_mbit": 3000}, "--link-speed 2"),
    Pair(Case("resnet50-slower-link", "resnet50", 2, 3000, 750), {"link_mbit": 1500}, "--link-speed 0.5"),
    Pair(Case("bert-mini-4-ranks-link", "bert-mini", 4, 1500, 450), {"link_mbit": 4500}, "--link-speed 3"),
    Pair(Case("bert-mini-fsdp-link", "bert-mini", 2, 1000, None, fsdp=True), {"link_mbit": 2000}, "--link-speed 2"),
    Pair(Case("bert-mini-computing-link", "bert-mini", 2, 800, None), {"link_mbit": 1600}, "--link-speed 2"),
    Pair(Case("resnet50-backward", "resnet50", 2, 3000, 1200), {"backward_pace": 0.5}, "--scale PacedBackward=0.5"),
    Pair(Case("bert-small-backward", "bert-small", 2, 3000, 600), {"backward_pace": 1.5}, "--scale PacedBackward=1.5"),
    Pair(
        Case("bert-mini-slow-rank", "bert-mini", 4, 3000, 600, last_rank_pace=1.4),
        {"last_rank_pace": 1},
        "--no-straggler",
    ),
    Pair(Case("bert-mini-loader", "bert-mini", 2, 1500, 450, loader_ms=150), {"loader_ms": 0}, "--no-loader"),
    Pair(Case("resnet50-cap", "resnet50", 2, 2500, 750, cap_mb=200), {"cap_mb": 8}, "--bucket-cap-mb 8"),
    Pair(Case("bert-mini-cap", "bert-mini", 2, 1200, 450, cap_mb=1), {"cap_mb": 100}, "--bucket-cap-mb 100"),
    Pair(
        Case("resnet50-three-changes", "resnet50", 2, 1500, 600, cap_mb=200, last_rank_pace=1.3),
        {"link_mbit": 3000, "cap_mb": 10, "last_rank_pace": 1},
        "--link-speed 2 --bucket-cap-mb 10 --no-straggler",
    ),
)


def step_ns(case: Case, steps: int, traces: dict[str, Path]) -> float:
    return statistics.median(launch.run(case, {"job": setting_of(case.cap_mb)}, steps, traces)["job"])


def miss_of(pair: Pair, folder: Path, ridgeline: Path, steps: int) -> float:
    shutil.rmtree(folder, ignore_errors=True)
    before_ns = step_ns(pair.before, steps, {"job": folder})
    predicted_ns: int = ask(ridgeline, "whatif", folder, *pair.options.split())["rows"][-1]["predicted_ns"]
    after_ns = step_ns(replace(pair.before, **pair.changed), steps, {})
    miss = predicted_ns / after_ns - 1
    times = " | ".join(f"{ns / 1e6:,.0f}" for ns in (before_ns, predicted_ns, after_ns))
    print(f"| {pair.before.name} | `{pair.options}` | {times} | {miss * 100:+.1f} % |", flush=True)
    return abs(miss)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, [pair.before.name for pair in PAIRS])
    options = parser.parse_args()

    print("| Job | Change | Before, ms | Predicted | Rerun | Miss |", "|---|---|--:|--:|--:|--:|", sep="\n", flush=True)
    misses = [
        miss_of(pair, options.out.resolve() / pair.before.name, options.ridgeline, options.steps)
        for pair in PAIRS
        if not options.names or pair.before.name in options.names
    ]
    median, close = statistics.median(misses), sum(miss <= USUAL_MISS for miss in misses)
    print(f"\nMedian miss {median:.1%}, largest {max(misses):.1%}; {close} of {len(misses)} within {USUAL_MISS:.0%}.")
    return 0 if median <= MEDIAN_MISS and 10 * close >= 9 * len(misses) and max(misses) < LARGEST_MISS else 1


if __name__ == "__main__":
    sys.exit(main())
