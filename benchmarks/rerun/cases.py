"""The jobs that the lab runs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    name: str
    model: str  # a key of models.MODELS
    ranks: int
    link_mbit: int  # all ranks and both directions share it
    compute_ms: float | None  # forward and backward of the paced model; None computes for real
    cap_mb: float | None = None  # the split that is profiled; None is DDP's default
    start_up_ms: float = 0  # added to each bucket's all-reduce
    workers: int = 2  # all-reduces at a time: gloo has two, and an NPU's stream has one
    fsdp: bool = False  # FSDP has no bucket setting, so such a job is only read
    last_rank_pace: float = 1  # the last rank's paced layers take this multiple of their time
    backward_pace: float = 1  # so do the backward passes of all ranks
    loader_ms: float = 0  # for each batch, in the training process


CASES = (
    Case("resnet50-default", "resnet50", 2, 2500, 750),
    Case("resnet50-one-bucket", "resnet50", 2, 3000, 750, cap_mb=200),
    Case("resnet50-start-up", "resnet50", 2, 3000, 600, cap_mb=1, start_up_ms=8, workers=1),
    Case("resnet50-default-start-up", "resnet50", 2, 2500, 600, start_up_ms=5, workers=1),
    Case("resnet50-4-ranks", "resnet50", 4, 4000, 1500),
    Case("resnet50-4-ranks-start-up", "resnet50", 4, 4000, 1200, cap_mb=2, start_up_ms=10, workers=1),
    Case("bert-small-default", "bert-small", 2, 3000, 600),
    Case("bert-small-start-up", "bert-small", 2, 3000, 450, cap_mb=0.5, start_up_ms=10, workers=1),
    Case("bert-mini-one-bucket", "bert-mini", 2, 1200, 450, cap_mb=100),
    Case("bert-mini-shared-link", "bert-mini", 2, 800, 240, cap_mb=1),
    Case("bert-mini-latency", "bert-mini", 2, 1500, 450, cap_mb=0.25, start_up_ms=5),
    Case("bert-mini-4-ranks", "bert-mini", 4, 2000, 600),
    Case("bert-mini-4-ranks-start-up", "bert-mini", 4, 2500, 450, cap_mb=0.5, start_up_ms=10, workers=1),
    Case("bert-tiny-sample", "bert-tiny", 2, 200, 240, cap_mb=0.05, start_up_ms=15, workers=1),
    Case("resnet50-computing", "resnet50", 2, 1500, None, cap_mb=50),
    Case("bert-mini-computing", "bert-mini", 2, 800, None),
    Case("bert-mini-fsdp", "bert-mini", 2, 2000, None, fsdp=True),
)
