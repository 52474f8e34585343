package dev.ridgeline.whatif;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.UserException;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Message;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * A change with what was predicted for it, kept so that a rerun can be compared with it.
 *
 * @param savedAt in ISO 8601
 */
public record SavedScenario(
        String name, Change change, long measuredNs, long replayedNs, long predictedNs, String savedAt) {
    /** Nine in ten of the lab's reruns come within this share of their predictions. */
    private static final double USUAL_MISS = 0.03;

    /** It beside a later run. */
    public record Check(String oldRun, SavedScenario scenario, String run, long achievedNs) {
        public double miss() {
            return (double) scenario.predictedNs / (double) Math.max(1, achievedNs) - 1;
        }

        public boolean isConfirmed() {
            return Math.abs(miss()) <= USUAL_MISS;
        }

        public Message text() {
            return Message.sentences(
                    Message.of(
                            "whatif.check",
                            oldRun,
                            scenario.change.text(),
                            Message.duration(scenario.predictedNs),
                            Message.duration(scenario.measuredNs),
                            Message.duration(achievedNs),
                            run),
                    isConfirmed()
                            ? Message.of("whatif.confirmed", Message.percent(Math.abs(miss())))
                            : Message.of("whatif.not_confirmed", Message.percent(Math.abs(miss()))));
        }
    }

    public static SavedScenario of(String name, Prediction prediction) {
        return new SavedScenario(
                name,
                prediction.change(),
                prediction.measuredNs(),
                prediction.replayedNs(),
                prediction.predictedNs(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    }

    /** The oldest first. */
    public static List<SavedScenario> allOf(UserData store, String run) {
        return store.documents(run, UserData.Kind.SCENARIO).entrySet().stream()
                .map(document -> JsonFiles.fromText(
                        document.getValue(), SavedScenario.class, Message.of("whatif.the_scenario", document.getKey())))
                .toList();
    }

    /** It replaces an earlier one of its name. */
    public void save(UserData store, String run) {
        store.putDocument(run, UserData.Kind.SCENARIO, name, JsonFiles.toText(this));
    }

    /** @throws RidgelineException if the later run has no step */
    public Check checkedAgainst(String oldRun, RunAnalysis later) {
        return new Check(
                oldRun,
                this,
                later.name(),
                TypicalStep.measuredNs(later).orElseThrow(() -> new UserException("whatif.no_tasks", later.name())));
    }
}
