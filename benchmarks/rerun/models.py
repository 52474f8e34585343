"""Real models, and paced copies of them that have the same gradients and sleep instead of computing."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torchvision.models import resnet50  # type: ignore[import-untyped]

from cases import Case

BACKWARD_SHARE = 2 / 3
# An accelerator does about this many multiplications in the time that it moves one element of an output.
MULTIPLICATIONS_PER_ELEMENT = 100


class EncoderBlock(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention_norm, self.mlp_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.query_key_value, self.projection = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mlp = nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.query_key_value(x).unflatten(-1, (3, -1, 64)).permute(2, 0, 3, 1, 4)
        attended = nn.functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        x = self.attention_norm(x + self.projection(attended))
        output: Tensor = self.mlp_norm(x + self.mlp(x))
        return output


def encoder(words: int, width: int, depth: int) -> tuple[nn.Module, Tensor]:
    blocks = (EncoderBlock(width) for _ in range(depth))
    return nn.Sequential(nn.Embedding(words, width), *blocks, nn.Linear(width, 2)), torch.randint(words, (8, 128))


MODELS: dict[str, Callable[[], tuple[nn.Module, Tensor]]] = {
    "resnet50": lambda: (resnet50(), torch.randn(4, 3, 112, 112)),
    "bert-small": partial(encoder, 30522, 512, 4),
    "bert-mini": partial(encoder, 30522, 256, 4),
    "bert-tiny": partial(encoder, 1000, 128, 2),
}


@dataclass(frozen=True)
class Layer:
    """A module that has parameters, with its share of the model's work."""

    shapes: list[torch.Size]
    share: float


def layers_of(name: str) -> list[Layer]:
    """In the order in which forward calls them."""
    with torch.device("meta"):
        model, batch = MODELS[name]()
    called: list[tuple[list[torch.Size], int]] = []

    def record(module: nn.Module, _inputs: Any, output: Tensor) -> None:
        shapes = [parameter.shape for parameter in module.parameters(recurse=False)]
        multiplications = shapes[0][1:].numel() if isinstance(module, nn.Linear | nn.Conv2d) else 0
        if shapes:
            called.append((shapes, output.numel() * (multiplications + MULTIPLICATIONS_PER_ELEMENT)))

    for module in model.modules():
        module.register_forward_hook(record)
    model(batch)
    total = sum(work for _, work in called)
    return [Layer(shapes, work / total) for shapes, work in called]


class Clock:
    """Sleeps. A late wake-up shortens the next sleep, or the load of the machine would count as work."""

    def __init__(self) -> None:
        self.overslept = 0.0

    def sleep(self, seconds: float, since: float) -> None:
        due = since + seconds - self.overslept
        time.sleep(max(0, due - time.perf_counter()))
        self.overslept = time.perf_counter() - due


CLOCK = Clock()


@dataclass(frozen=True)
class Pace:
    forward_seconds: float
    backward_seconds: float


class Paced(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, pace: Pace, *parameters: Tensor) -> Tensor:
        ctx.pace, ctx.shapes = pace, [parameter.shape for parameter in parameters]
        CLOCK.sleep(pace.forward_seconds, since=time.perf_counter())
        return x + 1

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[Tensor | None, ...]:
        start = time.perf_counter()
        gradients = [torch.zeros(shape) for shape in ctx.shapes]
        CLOCK.sleep(ctx.pace.backward_seconds, since=start)
        return upstream[0], None, *gradients


class PacedLayer(nn.Module):
    def __init__(self, layer: Layer, whole: Pace) -> None:
        super().__init__()
        self.weights = nn.ParameterList(torch.zeros(shape) for shape in layer.shapes)
        self.pace = Pace(whole.forward_seconds * layer.share, whole.backward_seconds * layer.share)

    def forward(self, x: Tensor) -> Tensor:
        output: Tensor = Paced.apply(x, self.pace, *self.parameters())  # type: ignore[no-untyped-call]
        return output


def build(case: Case, rank: int) -> tuple[nn.Module, Tensor]:
    """The model and a batch for it."""
    if case.compute_ms is None:
        return MODELS[case.model]()
    seconds = case.compute_ms / 1000 * (case.last_rank_pace if rank == case.ranks - 1 else 1)
    pace = Pace(seconds * (1 - BACKWARD_SHARE), seconds * BACKWARD_SHARE * case.backward_pace)
    return nn.Sequential(*(PacedLayer(layer, pace) for layer in layers_of(case.model))), torch.zeros(8)
