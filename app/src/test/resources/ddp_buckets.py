"""Prints the buckets that real PyTorch DDP forms, for each line of Ridgeline's setting.

usage: ddp_buckets.py STORE_FILE ELEMENTS,IN,READY,ORDER < setting
"""

import sys

import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel


class Chain(torch.nn.Module):
    """Uses its parameters one after another, so their gradients become ready in the reverse order."""

    def __init__(self, sizes):
        super().__init__()
        self.weights = torch.nn.ParameterList(torch.ones(size) for size in reversed(sizes))

    def forward(self, value):
        for weight in self.weights:
            value = value * weight.mean()
        return value


def buckets(line, sizes):
    wrapped = eval(line, {"DistributedDataParallel": DistributedDataParallel, "model": Chain(sizes)})
    sent = []

    def record(_, bucket):
        sent.append(bucket.buffer().numel() * 4)
        done = torch.futures.Future()
        done.set_result(bucket.buffer())
        return done

    wrapped.register_comm_hook(None, record)
    for _ in range(3):
        sent.clear()
        wrapped(torch.ones(1)).sum().backward()
    return sent


dist.init_process_group("gloo", store=dist.FileStore(sys.argv[1], 1), rank=0, world_size=1)
for text in sys.stdin:
    if "DistributedDataParallel(" in text:
        print(str(buckets(text.lstrip("# "), [int(size) for size in sys.argv[2].split(",")])).replace(" ", ""))
dist.destroy_process_group()
