package dev.ridgeline.cli;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.model.UserException;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Message;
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
            descriptionKey = "saved_plan.save")
    private @Nullable String saveAs;

    @CommandLine.Option(names = "--saved", descriptionKey = "saved_plan.saved")
    boolean lists;

    @CommandLine.Option(names = "--check", paramLabel = "OLD_RUN", descriptionKey = "saved_plan.check")
    @Nullable
    String oldRun;

    @CommandLine.Option(names = "--plan", paramLabel = "NAME", descriptionKey = "saved_plan.plan")
    @Nullable
    String name;

    boolean needsRun() {
        return saveAs != null || lists || oldRun != null;
    }

    void saveIfAsked(FusionResult advice, UserData store, String run, Console console) {
        if (saveAs != null) {
            SavedPlan.of(saveAs, advice).save(store, run);
            console.tell(Message.of("cli.plan_saved", saveAs, run));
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
