"""verl's entry point on four ranks: Hydra refuses a key that this generation lacks."""

import os
import re
import sys

import fake

CURRENT = (
    r"global_profiler\.(tool|steps|profile_continuous_steps|save_path)|(actor_rollout_ref\.(actor|ref)|critic)\.profiler\."
    r"(enable|all_ranks|ranks|tool_config\.npu\.(discrete|level|contents|analysis))"
    r"|actor_rollout_ref\.rollout\.profiler\.(enable|tool_config\.npu\.discrete)"
)
FIRST = (
    r"trainer\.profile_steps|(actor_rollout_ref|critic|reward_model)\.profiler\.(all_ranks|ranks|discrete)|trainer\.npu_profile\.options\."
    r"(save_path|level|with_npu|with_cpu|analysis|with_memory|record_shapes|with_module|with_stack)"
)

current = "global_profiler:" in fake.read(os.path.dirname(__file__) + "/config/ppo_trainer.yaml")
given = dict(word.split("=", 1) for word in sys.argv[1:])
for key, value in given.items():
    if not re.fullmatch(r"data\..*|" + (CURRENT if current else FIRST), key) or " " in value:
        sys.exit("Could not override '%s'." % key)
    if key.endswith(".level") and value not in ("level_none", "level0", "level1", "level2"):
        sys.exit("Profiler level only supports level0, 1, 2 and level_none")
actor = "actor_rollout_ref.actor.profiler." if current else "actor_rollout_ref.profiler."
if (
    given.get("global_profiler.tool") == "npu"
    and given.get(actor + "enable") == "True"
    and "global_profiler.steps" in given
) or "trainer.profile_steps" in given:
    for rank in range(4):
        if given.get(actor + "all_ranks") == "True" or str(rank) in given.get(actor + "ranks", "").strip("[]").split(
            ","
        ):
            fake.raw_torch(
                given["global_profiler.save_path" if current else "trainer.npu_profile.options.save_path"] + "/e2e",
                "synthetic-verl",
                rank,
            )
