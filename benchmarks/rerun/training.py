"""Trains one case on all its ranks. The lab starts it in a network of its own, with the folder that holds job.json."""

import copy
import gzip
import itertools
import json
import sys
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor, nn
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.multiprocessing.spawn import start_processes
from torch.nn.parallel import DistributedDataParallel
from torch.utils.data import DataLoader, IterableDataset

import models
from cases import Case

WARM_UP_STEPS = 2  # DDP forms its lasting buckets in the second
PROFILED_STEPS = 5
TIMEOUT = timedelta(minutes=2)


def delayed_all_reduce(seconds: float, bucket: dist.GradBucket) -> torch.futures.Future[Tensor]:  # type: ignore[name-defined]
    """The callback runs on gloo's worker, which therefore takes no other bucket for that long."""

    def finish(reduced: torch.futures.Future[list[Tensor]]) -> Tensor:
        time.sleep(seconds)
        return reduced.value()[0]

    work = dist.all_reduce(bucket.buffer(), async_op=True)
    delayed: torch.futures.Future[Tensor] = work.get_future().then(finish)
    return delayed


def join(case: Case, rank: int, folder: Path) -> None:
    def backend(store: Any, own_rank: int, size: int, _timeout: timedelta) -> Any:
        gloo: Any = dist.ProcessGroupGloo
        options = gloo._Options()
        options._devices, options._threads = [gloo.create_device(interface="lo")], case.workers
        options._timeout = TIMEOUT
        return gloo(store, own_rank, size, options)

    # init_process_group takes no options for gloo, so another number of workers needs a backend of its own.
    dist.Backend.register_backend("gloo_workers", backend, devices="cpu")
    dist.init_process_group(
        "gloo" if case.workers == 2 else "gloo_workers",
        init_method=(folder / "rendezvous").as_uri(),
        rank=rank,
        world_size=case.ranks,
        timeout=TIMEOUT,
    )


def distribute(case: Case, model: nn.Module, setting: dict[str, Any]) -> nn.Module:
    if case.fsdp:
        mesh = init_device_mesh("cpu", (case.ranks,))
        for unit in (*(child for child in model.children() if isinstance(child, models.EncoderBlock)), model):
            fully_shard(unit, mesh=mesh)
        return model
    wrapped = DistributedDataParallel(model, **setting)
    if case.start_up_ms:
        wrapped.register_comm_hook(case.start_up_ms / 1000, delayed_all_reduce)
    return wrapped


class SlowBatches(IterableDataset[Tensor]):
    def __init__(self, batch: Tensor, seconds: float) -> None:
        self.batch, self.seconds = batch, seconds

    def __iter__(self) -> Iterator[Tensor]:
        while True:
            time.sleep(self.seconds)
            yield self.batch


def batches_of(case: Case, batch: Tensor) -> Iterator[Tensor]:
    if not case.loader_ms:
        return itertools.repeat(batch)
    return iter(DataLoader(SlowBatches(batch, case.loader_ms / 1000), batch_size=None))


def step_function(model: nn.Module, batches: Iterator[Tensor]) -> Callable[[], int]:
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-6)

    def step() -> int:
        start = time.perf_counter_ns()
        model(next(batches)).mean().backward()
        optimizer.step()
        optimizer.zero_grad()
        return time.perf_counter_ns() - start

    for _ in range(WARM_UP_STEPS):
        step()
    return step


def publishable(trace: Path) -> Path:
    """Replaces the trace by a packed one that has neither the machine's name nor its own path."""
    events = {
        key: value for key, value in json.loads(trace.read_bytes()).items() if key not in ("host_name", "traceName")
    }
    packed = trace.with_suffix(".json.gz")
    packed.write_bytes(gzip.compress(json.dumps(events).encode(), mtime=0))
    trace.unlink()
    return packed


def record(step: Callable[[], int], trace: Path) -> list[int]:
    schedule = torch.profiler.schedule(wait=0, warmup=1, active=PROFILED_STEPS, repeat=1)
    with torch.profiler.profile(schedule=schedule, record_shapes=True) as profiler:
        step()
        times = []
        for _ in range(PROFILED_STEPS):
            profiler.step()
            times.append(step())
    dist.barrier()
    profiler.export_chrome_trace(str(trace))
    publishable(trace)
    return times


def train(rank: int, folder: Path) -> None:
    job = json.loads((folder / "job.json").read_bytes())
    case = Case(**job["case"])
    torch.set_num_threads(1)
    torch.manual_seed(0)
    join(case, rank, folder)
    model, batch = models.build(case, rank)
    steps = {}
    for name, setting in job["settings"].items():
        # Each setting needs parameters of its own, but they can share their memory.
        shared = {id(parameter): nn.Parameter(parameter.data) for parameter in model.parameters()}
        steps[name] = step_function(distribute(case, copy.deepcopy(model, shared), setting), batches_of(case, batch))

    times: dict[str, list[int]] = {name: [] for name in steps}
    for _ in range(job["steps"]):  # in turn, so that a slow spell of the machine meets every setting
        for name, step in steps.items():
            times[name].append(step())
    for name, traces in job["traces"].items():
        times[f"{name} profiled"] = record(steps[name], Path(traces) / f"rank{rank}.json")
    (folder / f"times{rank}.json").write_text(json.dumps(times))
    dist.barrier()
    dist.destroy_process_group()


if __name__ == "__main__":
    job_folder = Path(sys.argv[1])
    ranks = json.loads((job_folder / "job.json").read_bytes())["case"]["ranks"]
    start_processes(train, (job_folder,), ranks, start_method="fork")  # type: ignore[no-untyped-call]
