package dev.ridgeline.ui.shell;

import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.async.LatestQueryRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The workspace's runs as they were last listed, and which of them were opened last. */
final class RunListing {
    private static final int RECENT_RUNS = 8;

    final ObservableList<StoredRun> runs = FXCollections.observableArrayList();

    /** Whether the workspace has been looked at yet. */
    final BooleanProperty listed = new SimpleBooleanProperty();

    private final Workspace workspace;
    private final Preferences preferences;
    private final LatestQueryRunner listing;

    /** What is to be done once the runs have been listed again. */
    private final List<Runnable> afterListing = new ArrayList<>();

    RunListing(Workspace workspace, Preferences preferences, BackgroundExecutor background) {
        this.workspace = workspace;
        this.preferences = preferences;
        this.listing = background.latestQueryRunner();
    }

    /** While ranks are being imported, every answer is used, and each action waits for a listing that began after it. */
    void refresh(Runnable then) {
        afterListing.add(then);
        List<Runnable> covered = List.copyOf(afterListing);
        listing.submitWithoutCancelling(workspace::runs, found -> {
            List<StoredRun> now = alignsClocks()
                    ? found
                    : found.stream().map(StoredRun::unaligned).toList();
            if (!now.equals(runs)) {
                runs.setAll(now);
            }
            covered.stream().filter(afterListing::remove).toList().forEach(Runnable::run);
            listed.set(true);
        });
    }

    Optional<StoredRun> find(String name) {
        return runs.stream().filter(run -> run.name().equals(name)).findFirst();
    }

    boolean alignsClocks() {
        return Boolean.parseBoolean(preferences.get(Preferences.Key.ALIGN_CLOCKS));
    }

    /** The latest first. */
    List<String> recent() {
        return preferences
                .get(Preferences.Key.RECENT)
                .lines()
                .filter(name -> find(name).isPresent())
                .toList();
    }

    void noteOpened(String name) {
        preferences.put(
                Preferences.Key.RECENT,
                Stream.concat(Stream.of(name), recent().stream())
                        .distinct()
                        .limit(RECENT_RUNS)
                        .collect(Collectors.joining("\n")));
    }
}
