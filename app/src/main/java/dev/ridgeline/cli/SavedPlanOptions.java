package dev.ridgeline.cli;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.model.UserException;
import dev.ridgeline.store.UserData;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Keeping a plan with its run, and checking it later. */
final class SavedPlanOptions {
    @Option(names = "--save", arity = "0..1", fallbackValue = "plan", paramLabel = "NAME")
    private @Nullable String saveAs;

    @Option(names = "--saved")
    boolean lists;

    @Option(names = "--check", paramLabel = "OLD_RUN")
    @Nullable
    String oldRun;

    @Option(names = "--plan", paramLabel = "NAME")
    @Nullable
    String name;

    boolean needsRun() {
        return saveAs != null || lists || oldRun != null;
    }

    void saveIfAsked(FusionResult advice, UserData store, String run, Console console) {
        if (saveAs != null) {
            SavedPlan.of(saveAs, advice).save(store, run);
            console.tell("cli.plan_saved", saveAs, run);
        }
    }

    /** The one that was named, or else the newest. */
    Optional<SavedPlan> planOf(UserData store, String run) {
        Optional<SavedPlan> plan = SavedPlan.allOf(store, run).stream()
                .filter(each -> name == null || each.name().equals(name))
                .reduce((older, newer) -> newer);
        if (name != null && plan.isEmpty()) {
            throw new UserException("cli.no_saved_plan", run, name);
        }
        return plan;
    }
}
