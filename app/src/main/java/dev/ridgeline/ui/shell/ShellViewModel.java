package dev.ridgeline.ui.shell;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.Advisor;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.support.Background;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.timeline.TimelineViewModel;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Which runs there are, and which one is open. */
public final class ShellViewModel {
    private record Opened(StoredRun run, Advice advice) {}

    private final Workspace workspace;
    private final Background background;
    private final Background.Channel opening;
    private final TimelineViewModel timeline;
    private final ObservableList<StoredRun> runs = FXCollections.observableArrayList();
    private final ObjectProperty<Optional<StoredRun>> current = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty status = new SimpleStringProperty("");
    private final StringProperty verdict = new SimpleStringProperty("");

    public ShellViewModel(Workspace workspace, Background background) {
        this.workspace = workspace;
        this.background = background;
        this.opening = background.channel();
        this.timeline = new TimelineViewModel(background);
        background.setOnFailure(this::report);
    }

    /** Lists the runs and opens the named one, or else the most recent. */
    public void start(@Nullable String name) {
        background.run(workspace::runs, found -> {
            runs.setAll(found);
            found.stream()
                    .filter(run -> name == null || run.name().equals(name))
                    .findFirst()
                    .ifPresent(this::open);
        });
    }

    public void open(StoredRun run) {
        if (current.get().equals(Optional.of(run))) {
            return;
        }
        current.set(Optional.of(run));
        status.set(Messages.get("status.opening", run.name()));
        opening.ask(() -> new Opened(run, Advisor.advise(new RunAnalysis(run, run.members(), Set.of()))), opened -> {
            timeline.show(opened.run(), opened.advice());
            verdict.set(opened.advice().explanation());
            status.set(Messages.get("status.open", run.name(), Units.duration(run.durationNs()), run.captureCount()));
        });
    }

    public void report(Throwable failure) {
        status.set(
                failure instanceof RidgelineException ? failure.getMessage() : Messages.get("status.failed", failure));
    }

    public ObservableList<StoredRun> runs() {
        return runs;
    }

    public ObservableValue<Optional<StoredRun>> current() {
        return current;
    }

    public ObservableValue<String> title() {
        return current.map(run -> run.map(open -> open.name() + " – Ridgeline").orElse("Ridgeline"));
    }

    public ObservableValue<String> status() {
        return status;
    }

    /** What a change of fusion split can do for the open run. */
    public ObservableValue<String> verdict() {
        return verdict;
    }

    public TimelineViewModel timeline() {
        return timeline;
    }
}
