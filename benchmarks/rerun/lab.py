"""Profiles real PyTorch jobs, pastes Ridgeline's fusion advice into them, and reruns. See docs/fusion.md."""

import argparse
import ast
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import launch
import report
from cases import CASES, Case

FIXED_CAPS_MB = (0.5, 2, 8, 25, 100)


def ask(ridgeline: Path, *arguments: str | Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as workspace:
        command = [ridgeline, *arguments, "--workspace", workspace, "--format", "json"]
        answer: dict[str, Any] = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        return answer


def pasted(setting: str) -> launch.Setting:
    """The keyword arguments of the printed call."""
    call = ast.parse(setting, mode="eval").body
    assert isinstance(call, ast.Call), setting
    return {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}


def name_of(cap_mb: float | None) -> str:
    return "default" if cap_mb is None else f"{cap_mb:g} MiB"


def setting_of(cap_mb: float | None) -> launch.Setting:
    return {} if cap_mb is None else {"bucket_cap_mb": cap_mb}


def confirm(case: Case, folder: Path, ridgeline: Path, steps: int) -> report.Rerun:
    current = name_of(case.cap_mb)
    launch.run(case, {current: setting_of(case.cap_mb)}, 2, {current: folder / "before"})
    advice = ask(ridgeline, "fusion", folder / "before", "--target", "ddp")
    promised = next(row for row in advice["rows"] if row["plan"] == "exported")

    settings = {name_of(cap_mb): setting_of(cap_mb) for cap_mb in (case.cap_mb, None, *FIXED_CAPS_MB)}
    times = launch.run(case, settings | {"advised": pasted(advice["setting"])}, steps, {"advised": folder / "after"})
    formed = ask(ridgeline, "backward", folder / "after")["rows"]
    (folder / "measured.json").write_text(json.dumps({"advice": advice, "step_ns": times}))
    rival = min(map(name_of, (None, *FIXED_CAPS_MB)), key=lambda name: statistics.median(times[name]))
    return report.Rerun(
        case=case,
        verdict=advice["verdict"],
        promised_gain_ns=promised["gain_ns"],
        promised_ns=promised["step_ns"],
        range_ns=(promised["step_low_ns"], promised["step_high_ns"]),
        as_planned=all(sorted(row["bucket_bytes"]) == sorted(promised["bucket_bytes"]) for row in formed),
        before_ns=times[current],
        after_ns=times["advised"],
        rival=rival,
        rival_ns=times[rival],
    )


def read(case: Case, folder: Path, ridgeline: Path) -> report.Reading:
    times = launch.run(case, {"job": {}}, 2, {"job": folder / "before"})
    steps = ask(ridgeline, "steps", folder / "before")["rows"]
    passes = ask(ridgeline, "backward", folder / "before")["rows"]
    return report.Reading(
        case=case,
        timed_ns=statistics.median(times["job profiled"]),
        read_ns=statistics.median(row["stage_ns"] + row["gap_ns"] for row in steps),
        gradient_bytes=statistics.median(row["gradient_bytes"] for row in passes),
        reduced_bytes=statistics.median(sum(row["bucket_bytes"]) for row in passes),
    )


def add_options(parser: argparse.ArgumentParser, names: list[str]) -> None:
    parser.add_argument("names", nargs="*", choices=names, metavar="CASE", help="default: all")
    parser.add_argument("--out", type=Path, default=Path("target/rerun"), help="for each case's traces and times")
    parser.add_argument("--steps", type=int, default=7, help="timed steps of each setting")
    parser.add_argument("--ridgeline", type=Path, default=Path(__file__).resolve().parents[2] / "ridgeline")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, [case.name for case in CASES])
    options = parser.parse_args()

    reruns, readings = [], []
    print(report.HEADER, flush=True)
    for case in (case for case in CASES if not options.names or case.name in options.names):
        folder = options.out.resolve() / case.name
        for traces in ("before", "after"):
            shutil.rmtree(folder / traces, ignore_errors=True)
        if case.fsdp:
            readings.append(read(case, folder, options.ridgeline))
        else:
            reruns.append(confirm(case, folder, options.ridgeline, options.steps))
            print(reruns[-1].row(), flush=True)
    misses = report.misses(reruns)
    print("", *report.summary(reruns), *(reading.sentence() for reading in readings), *misses, sep="\n")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
