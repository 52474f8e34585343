package dev.ridgeline.cli;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.UserData;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Keeping a plan with its run, and checking it later. */
final class SavedPlanOptions {
    @CommandLine.Option(
            names = "--save",
            arity = "0..1",
            fallbackValue = "plan",
            paramLabel = "NAME",
            description = "Keep the plan and its prediction with the run.")
    private @Nullable String saveAs;

    @CommandLine.Option(names = "--saved", description = "Only list the run's saved plans.")
    boolean lists;

    @CommandLine.Option(
            names = "--check",
            paramLabel = "OLD_RUN",
            description = "Set that run's last saved plan, or else its recommended one, beside what this run achieved.")
    @Nullable
    String oldRun;

    @CommandLine.Option(names = "--plan", paramLabel = "NAME", description = "The saved plan to check.")
    @Nullable
    String name;

    boolean needsRun() {
        return saveAs != null || lists || oldRun != null;
    }

    void saveIfAsked(Advice advice, UserData store, String run, Console console) {
        if (saveAs != null) {
            SavedPlan.of(saveAs, advice).save(store, run);
            console.tell("Saved the plan '%s' with %s.".formatted(saveAs, run));
        }
    }

    /** The one that was named, or else the newest. */
    Optional<SavedPlan> planOf(UserData store, String run) {
        Optional<SavedPlan> plan = SavedPlan.allOf(store, run).stream()
                .filter(each -> name == null || each.name().equals(name))
                .reduce((older, newer) -> newer);
        if (name != null && plan.isEmpty()) {
            throw new RidgelineException(
                    "%s has no saved plan named '%s'; `ridgeline fusion RUN --saved` lists them.".formatted(run, name));
        }
        return plan;
    }
}
