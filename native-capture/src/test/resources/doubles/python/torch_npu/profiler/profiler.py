"""torch_npu's parser: it looks one folder deep, and reports success whatever happens."""

import glob
import os
import shutil

import fake


def analyse(path, max_process_number=None, export_type=None):
    fake.log("analyse " + path)
    for folder in [path] if path.endswith("_ascend_pt") else glob.glob(glob.escape(path) + "/*_ascend_pt"):
        output = folder + "/ASCEND_PROFILER_OUTPUT"
        if fake.scenario("parser-fails") in ("", os.path.basename(folder).split("_")[1]):
            print("Failed to export CANN Profiling data")
        else:
            shutil.copytree(
                fake.read(folder + "/FRAMEWORK/torch.op_range") + "/ASCEND_PROFILER_OUTPUT", output, dirs_exist_ok=True
            )
        fake.write(output + "/analyse.done", "")
        print("All profiling data parsed in a total time of 0:00:00.1")
