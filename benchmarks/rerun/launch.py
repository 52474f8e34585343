"""Runs a case behind a slow link, and collects its step times."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cases import Case

Setting = dict[str, Any]  # keyword arguments of DistributedDataParallel

# The queue is long enough never to drop a packet, and TCP is kept from pacing or restarting slowly by itself.
THROTTLE = """
ip link set lo up mtu 32768
tc qdisc add dev lo root tbf rate "$1mbit" burst "$2" limit 128mb
echo reno > /proc/sys/net/ipv4/tcp_congestion_control
echo 0 > /proc/sys/net/ipv4/tcp_slow_start_after_idle
shift 2
exec "$@"
"""
# Without these, glibc maps each large gradient anew, and page faults fill the step.
ENVIRONMENT = {"GLOO_SOCKET_IFNAME": "lo", "MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(1 << 32)}


def run(case: Case, settings: dict[str, Setting], steps: int, traces: dict[str, Path]) -> dict[str, list[float]]:
    """Each setting's step times in nanoseconds, as means over the ranks. Those named in traces are then profiled."""
    burst_bytes = max(40_000, case.link_mbit * 125)  # a millisecond, or the timer's delays would slow the link
    with tempfile.TemporaryDirectory() as scratch:
        for folder in traces.values():
            folder.mkdir(parents=True)
        folders = {name: str(folder) for name, folder in traces.items()}
        job = {"case": asdict(case), "settings": settings, "steps": steps, "traces": folders}
        Path(scratch, "job.json").write_text(json.dumps(job))
        network = [
            "unshare",
            "--net",
            "--map-root-user",
            "sh",
            "-ec",
            THROTTLE,
            "sh",
            str(case.link_mbit),
            str(burst_bytes),
        ]
        training = [sys.executable, str(Path(__file__).with_name("training.py")), scratch]
        subprocess.run([*network, *training], check=True, env=os.environ | ENVIRONMENT, stdout=sys.stderr)
        ranks = [json.loads(file.read_bytes()) for file in Path(scratch).glob("times*.json")]
    return {
        name: [sum(step) / case.ranks for step in zip(*(rank[name] for rank in ranks), strict=True)]
        for name in ranks[0]
    }
