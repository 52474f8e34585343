package dev.ridgeline.ui.fusion;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.advice.Problem;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.fusion.CapRule;
import dev.ridgeline.fusion.CapSearch;
import dev.ridgeline.fusion.Limits;
import dev.ridgeline.fusion.targets.Target;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.UserData;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.support.Channel;
import dev.ridgeline.ui.support.Sequence;
import dev.ridgeline.ui.support.Widgets;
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
    record Export(Advice advice, String text, boolean usable, List<String> caveats) {}

    final RunSession session;
    private final Channel exporting;
    private final Sequence saving;
    private final ObjectProperty<Optional<Advice>> shown = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Target> target = new SimpleObjectProperty<>(Target.DDP);
    private final ObjectProperty<Optional<Export>> export = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<CapSearch>> caps = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<List<SavedPlan>> saved = new SimpleObjectProperty<>(List.of());
    private Optional<Advice> original = Optional.empty();

    public FusionViewModel(RunSession session) {
        this.session = session;
        this.exporting = session.channel();
        this.saving = session.background().sequence();
        target.addListener((observed, before, now) -> exportAgain());
        Widgets.follow(session.advice(), known -> {
            if (original.isEmpty()) {
                known.ifPresent(this::start);
            }
        });
    }

    /** It changes while a cut is dragged; the rest of the window follows when it is dropped. */
    public ObservableValue<Optional<Advice>> shown() {
        return shown;
    }

    ObjectProperty<Target> target() {
        return target;
    }

    ObservableValue<Optional<Export>> export() {
        return export;
    }

    ObservableValue<Optional<CapSearch>> caps() {
        return caps;
    }

    ObservableValue<List<SavedPlan>> saved() {
        return saved;
    }

    List<Integer> ends() {
        return shown.get().flatMap(Advice::chosen).map(NamedPlan::ends).orElse(List.of());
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
        original.ifPresent(
                advice -> use(advice.solved().lists().cutEach(list -> CapRule.CLOSE_ON_REACHING.ends(list, capBytes))));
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
                .ifPresent(advice -> change(
                        () -> SavedPlan.of(name, advice)
                                .save(session.userData(), session.run().name()),
                        done));
    }

    void remove(SavedPlan plan) {
        change(
                () -> session.userData().removeDocument(session.run().name(), UserData.Kind.FUSION_PLAN, plan.name()),
                () -> {});
    }

    private void change(Runnable work, Runnable done) {
        saving.run(
                () -> {
                    work.run();
                    return SavedPlan.allOf(session.userData(), session.run().name());
                },
                plans -> {
                    saved.set(plans);
                    done.run();
                });
    }

    private void start(Advice advice) {
        original = Optional.of(advice);
        shown.set(original);
        Problem problem = advice.problem();
        if (problem != null) {
            target.set(advice.likelyTarget());
            exportAgain();
            change(() -> {}, () -> {});
            session.background()
                    .run(
                            () -> CapSearch.of(
                                    problem.lists().largest(),
                                    requireNonNull(advice.cost()).cost(),
                                    CapRule.CLOSE_ON_REACHING,
                                    Limits.NONE),
                            found -> caps.set(Optional.of(found)));
        }
    }

    private void preview(List<Integer> ends) {
        shown.set(original.map(
                advice -> advice.chosen().orElseThrow().ends().equals(ends) ? advice : advice.withCustom(ends)));
    }

    private void exportAgain() {
        Target chosen = target.get();
        shown.get()
                .ifPresent(advice ->
                        exporting.ask(progress -> exportOf(advice, chosen), found -> export.set(Optional.of(found))));
    }

    private static Export exportOf(Advice advice, Target target) {
        try {
            Advice exported = advice.exportedTo(target, Limits.NONE);
            return new Export(
                    exported,
                    requireNonNull(exported.setting()),
                    true,
                    exported.warnings().stream()
                            .skip(advice.warnings().size())
                            .map(Warning::message)
                            .toList());
        } catch (RidgelineException impossible) {
            return new Export(advice, String.valueOf(impossible.getMessage()), false, List.of());
        }
    }
}
