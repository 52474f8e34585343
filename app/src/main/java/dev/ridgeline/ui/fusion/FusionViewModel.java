package dev.ridgeline.ui.fusion;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.FusionInput;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.fusion.BucketCapRule;
import dev.ridgeline.fusion.BucketCapSearch;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.targets.Framework;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.UserData;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.async.SerialExecutor;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The advice with the user's own cuts, and the setting that follows from them. */
public final class FusionViewModel {
    /** @param text the setting, or why there is none */
    record Export(FusionResult advice, String text, boolean usable, List<String> caveats) {}

    final RunSession session;
    private final LatestQueryRunner exporting;
    private final SerialExecutor saving;
    private final ObjectProperty<Optional<FusionResult>> shown = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Framework> target = new SimpleObjectProperty<>(Framework.DDP);
    private final ObjectProperty<Optional<Export>> export = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<BucketCapSearch>> caps = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<List<SavedPlan>> saved = new SimpleObjectProperty<>(List.of());
    private Optional<FusionResult> original = Optional.empty();

    public FusionViewModel(RunSession session) {
        this.session = session;
        this.exporting = session.latestQueryRunner();
        this.saving = session.background.serialExecutor();
        target.subscribe((before, now) -> exportAgain());
        session.advice().subscribe(known -> {
            if (original.isEmpty()) {
                known.ifPresent(this::start);
            }
        });
    }

    /** It changes while a cut is dragged; the rest of the window follows when it is dropped. */
    public ObservableValue<Optional<FusionResult>> shown() {
        return shown;
    }

    ObservableValue<Optional<Export>> export() {
        return export;
    }

    ObservableValue<Optional<BucketCapSearch>> caps() {
        return caps;
    }

    ObservableValue<List<SavedPlan>> saved() {
        return saved;
    }

    List<Integer> ends() {
        return shown.get().flatMap(FusionResult::chosen).map(NamedPlan::ends).orElse(List.of());
    }

    /** A cut stays between its neighbours. The last end is no cut. */
    void moveCut(int cut, int gradient) {
        List<Integer> ends = new ArrayList<>(ends());
        ends.set(cut, Math.max(cut == 0 ? 0 : ends.get(cut - 1) + 1, Math.min(ends.get(cut + 1) - 1, gradient)));
        preview(ends);
    }

    /** Adds a cut after the gradient, or removes the one that is there. */
    void toggleCut(int gradient) {
        SortedSet<Integer> ends = new TreeSet<>(ends());
        if (gradient < ends.last() && !ends.remove(gradient)) {
            ends.add(gradient);
        }
        use(List.copyOf(ends));
    }

    void use(List<Integer> ends) {
        preview(ends);
        commit();
    }

    void useCap(long capBytes) {
        original.ifPresent(advice ->
                use(advice.solved().lists().cutEach(list -> BucketCapRule.CLOSE_ON_REACHING.ends(list, capBytes))));
    }

    void reset() {
        shown.set(original);
        commit();
    }

    void commit() {
        shown.get().ifPresent(session::revise);
        exportAgain();
    }

    /** Keeps the plan as it is exported, since that is what a later run will have. */
    void save(String name, Runnable done) {
        export.get()
                .map(Export::advice)
                .ifPresent(advice ->
                        change(() -> SavedPlan.of(name, advice).save(session.userData, session.run.name()), done));
    }

    void remove(SavedPlan plan) {
        change(
                () -> session.userData.removeDocument(session.run.name(), UserData.Kind.FUSION_PLAN, plan.name()),
                () -> {});
    }

    private void change(Runnable work, Runnable done) {
        saving.run(
                () -> {
                    work.run();
                    return SavedPlan.allOf(session.userData, session.run.name());
                },
                plans -> {
                    saved.set(plans);
                    done.run();
                });
    }

    private void start(FusionResult advice) {
        original = Optional.of(advice);
        shown.set(original);
        FusionInput input = advice.input();
        if (input != null) {
            target.set(advice.likelyTarget());
            exportAgain();
            change(() -> {}, () -> {});
            session.background.run(
                    () -> BucketCapSearch.of(
                            input.lists().largest(),
                            requireNonNull(advice.cost()).cost(),
                            BucketCapRule.CLOSE_ON_REACHING,
                            BucketLimits.NONE),
                    found -> caps.set(Optional.of(found)));
        }
    }

    private void preview(List<Integer> ends) {
        shown.set(original.map(
                advice -> advice.chosen().orElseThrow().ends().equals(ends) ? advice : advice.withCustom(ends)));
    }

    private void exportAgain() {
        Framework chosen = target.get();
        shown.get()
                .ifPresent(advice -> exporting.submit(
                        progress -> exportOf(advice, chosen), found -> export.set(Optional.of(found))));
    }

    private static Export exportOf(FusionResult advice, Framework target) {
        try {
            FusionResult exported = advice.exportedTo(target, BucketLimits.NONE);
            return new Export(
                    exported,
                    WindowText.of(requireNonNull(exported.setting())),
                    true,
                    exported.warnings().stream()
                            .skip(advice.warnings().size())
                            .map(WindowText::of)
                            .toList());
        } catch (RidgelineException impossible) {
            return new Export(advice, WindowText.reason(impossible), false, List.of());
        }
    }
}
