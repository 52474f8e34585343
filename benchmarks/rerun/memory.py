"""Asks Ridgeline what checkpointing a module of a real model would do, does it, and reruns. See docs/memory.md."""

import argparse
import gzip
import json
import multiprocessing
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
import torchvision  # type: ignore[import-untyped]
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

import models
from lab import add_options, ask
from training import publishable

LARGEST_MISS = 0.05  # of the peak


@dataclass(frozen=True)
class Pair:
    name: str
    build: Callable[[], tuple[nn.Module, Tensor]]
    modules: str  # the class that the rerun checkpoints
    micro_batches: int = 1


def vision(name: str, batch: int, side: int) -> tuple[nn.Module, Tensor]:
    return torchvision.models.get_model(name), torch.randn(batch, 3, side, side)


PAIRS = (
    Pair("bert-tiny", models.MODELS["bert-tiny"], "EncoderBlock"),
    Pair("bert-deep", partial(models.encoder, 1000, 256, 8), "EncoderBlock"),
    Pair("bert-deep-gelu", partial(models.encoder, 1000, 256, 8), "GELU"),
    Pair("bert-deep-micro-batches", partial(models.encoder, 1000, 256, 6), "EncoderBlock", micro_batches=2),
    Pair("bert-small", models.MODELS["bert-small"], "EncoderBlock"),
    Pair("resnet50", partial(vision, "resnet50", 8, 160), "Bottleneck"),
    Pair("resnet18", partial(vision, "resnet18", 16, 160), "BasicBlock"),
    Pair("mobilenet-v2", partial(vision, "mobilenet_v2", 8, 160), "InvertedResidual"),
    Pair("convnext-tiny", partial(vision, "convnext_tiny", 8, 128), "CNBlock"),
    Pair("swin-t", partial(vision, "swin_t", 4, 224), "SwinTransformerBlock"),
    Pair("swin-t-mlp", partial(vision, "swin_t", 4, 224), "MLP"),
    Pair("alexnet", partial(vision, "alexnet", 16, 224), "MaxPool2d"),
)


def step_of(pair: Pair, checkpointed: bool) -> Callable[[], int]:
    torch.manual_seed(0)
    model, batch = pair.build()
    for module in model.modules():
        if checkpointed and type(module).__name__ == pair.modules:
            module.forward = partial(checkpoint, module.forward, use_reentrant=False)
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-6)

    def step() -> int:
        start = time.perf_counter_ns()
        for _ in range(pair.micro_batches):
            model(batch).mean().backward()
        optimizer.step()
        optimizer.zero_grad()
        return time.perf_counter_ns() - start

    step()
    return step


def record(pair: Pair, checkpointed: bool, folder: Path) -> int:
    """Returns the peak as PyTorch itself has counted it."""
    torch.set_num_threads(1)
    step = step_of(pair, checkpointed)
    schedule = torch.profiler.schedule(wait=0, warmup=1, active=1, repeat=1)
    with torch.profiler.profile(schedule=schedule, profile_memory=True, with_stack=True) as profiler:
        step()
        profiler.step()
        step()
    folder.mkdir(parents=True)
    profiler.export_chrome_trace(str(folder / "rank0.json"))
    events = json.loads(gzip.decompress(publishable(folder / "rank0.json").read_bytes()))["traceEvents"]
    return max(int(event["args"]["Total Allocated"]) for event in events if event.get("name") == "[memory]")


def added_ns(pair: Pair, rounds: int) -> float:
    torch.set_num_threads(1)
    plain, checkpointed = step_of(pair, False), step_of(pair, True)
    return statistics.median(checkpointed() - plain() for _ in range(rounds))


def apart(work: Callable[[], float]) -> float:
    """In a process of its own, since the host's allocator keeps its count from one recording to the next."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(work)


def miss_of(pair: Pair, folder: Path, ridgeline: Path, rounds: int) -> float:
    shutil.rmtree(folder, ignore_errors=True)
    before = apart(partial(record, pair, False, folder / "before"))
    after = apart(partial(record, pair, True, folder / "after"))
    cost_ns = apart(partial(added_ns, pair, rounds))
    rows = ask(ridgeline, "memory", folder / "before", "--by", "recompute")["rows"]
    row = next((row for row in rows if row["name"] == f"{pair.modules}_*"), None)
    predicted, forward_ns = (row["predicted_peak_bytes"], row["forward_ns"]) if row else (before, 0)
    miss: float = (predicted - after) / before
    figures = " | ".join(f"{value / 1e6:,.0f}" for value in (before, predicted, after, forward_ns, cost_ns))
    print(f"| {pair.name} | `{pair.modules}` | {figures} | {miss * 100:+.1f} % |", flush=True)
    return abs(miss)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, [pair.name for pair in PAIRS])
    options = parser.parse_args()

    print("| Model | Checkpointed | Peak, MB | Predicted | Rerun | Predicted cost, ms | Rerun | Miss of the peak |")
    print("|---|---|--:|--:|--:|--:|--:|--:|", flush=True)
    misses = [
        miss_of(pair, options.out.resolve() / pair.name, options.ridgeline, options.steps)
        for pair in PAIRS
        if not options.names or pair.name in options.names
    ]
    print(f"\nMedian miss {statistics.median(misses):.1%}, largest {max(misses):.1%}.")
    return 0 if max(misses) < LARGEST_MISS else 1


if __name__ == "__main__":
    sys.exit(main())
