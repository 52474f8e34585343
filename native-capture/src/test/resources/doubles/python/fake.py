"""What the doubles share. Their parsed output is copied from the synthetic samples."""

import glob
import os
import shutil
import time


def at(path):
    return os.path.join(os.environ["FAKE_CANN"], path)


def scenario(name):
    return read(at("scenario/" + name)) if os.path.exists(at("scenario/" + name)) else None


def log(line):
    with open(at("calls.log"), "a") as file:
        file.write(line + "\n")


def read(path):
    with open(path) as file:
        return file.read()


def write(path, text):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w") as file:
        file.write(text)


def stamp():
    return time.strftime("%Y%m%d%H%M%S") + "%03d" % (time.time() % 1 * 1000)


def sample(name, rank):
    return os.path.dirname(
        glob.glob("%s/%s/**/profiler_info_%d.json" % (os.environ["FAKE_SAMPLES"], name, rank), recursive=True)[0]
    )


def raw_prof(output, pid, device):
    folder = "%s/PROF_000001_%s_%08dRKPKAHRB" % (output, stamp(), pid)
    write(folder + "/host/data/unaging.api_event.data.slice_0", "raw")
    write("%s/device_%d/data/stars_soc.data.0.slice_0" % (folder, device), "raw")


def export_prof(folder):
    if scenario("parser-fails") is None:
        device = int(glob.glob(folder + "/device_*")[0].rpartition("_")[2])
        write(
            "%s/mindstudio_profiler_output/msprof_%s.json" % (folder, stamp()[:14]),
            read(sample("synthetic-ddp", device) + "/ASCEND_PROFILER_OUTPUT/trace_view.json"),
        )


def raw_torch(output, name, rank):
    folder = "%s/node0_%d_%s_ascend_pt" % (output, 4100 + rank, stamp())
    write(folder + "/FRAMEWORK/torch.op_range", sample(name, rank))
    raw_prof(folder, 4100 + rank, rank)
    for small in glob.glob(sample(name, rank) + "/profiler_*.json"):
        shutil.copy(small, folder)
