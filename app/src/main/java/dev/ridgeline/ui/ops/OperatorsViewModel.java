package dev.ridgeline.ui.ops;

import dev.ridgeline.analysis.compare.SlowdownThreshold;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.ops.ModelKernels;
import dev.ridgeline.analysis.ops.OpChange;
import dev.ridgeline.analysis.ops.OpFilter;
import dev.ridgeline.analysis.ops.OpReport;
import dev.ridgeline.analysis.ops.OpRow;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.UserException;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpResultFile;
import dev.ridgeline.read.ops.OpProfileFinder;
import dev.ridgeline.read.ops.OpResultReader;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.async.LatestQueryRunner;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** A result file, what it is set against, and the filter over it. */
public final class OperatorsViewModel {
    /** @param whole the report before the filter */
    record Shown(OpReport whole, OpReport report, Map<OpResult, Path> rawProfiles) {}

    private record Loaded(OpResultFile file, Map<OpResult, Path> rawProfiles) {}

    final ObjectProperty<Optional<Shown>> shown = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<OpResultFile>> baseline = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<SlowdownThreshold> threshold = new SimpleObjectProperty<>(OpChange.USUAL);
    final ObjectProperty<OpFilter> filter = new SimpleObjectProperty<>(OpFilter.ALL);

    /** A run's name; empty for none. */
    final StringProperty profile = new SimpleStringProperty("");

    private final ObjectProperty<Optional<Loaded>> loaded = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<ModelKernels>> kernels = new SimpleObjectProperty<>(Optional.empty());
    private final LatestQueryRunner reading;
    private final LatestQueryRunner readingBaseline;
    private final LatestQueryRunner reporting;
    private final BiConsumer<Path, String> importRaw;
    private final Consumer<KernelTotal> reveal;
    private volatile @Nullable Charset encoding;

    /**
     * @param importRaw shows a profile on the timeline, under a name
     * @param reveal shows the longest of those kernels
     */
    public OperatorsViewModel(
            Workspace workspace,
            BackgroundExecutor background,
            BiConsumer<Path, String> importRaw,
            Consumer<KernelTotal> reveal) {
        this.importRaw = importRaw;
        this.reveal = reveal;
        reading = background.latestQueryRunner();
        readingBaseline = background.latestQueryRunner();
        reporting = background.latestQueryRunner();
        LatestQueryRunner joining = background.latestQueryRunner();
        profile.subscribe((before, name) -> joining.submit(
                progress -> Optional.of(name)
                        .filter(chosen -> !chosen.isEmpty())
                        .map(chosen -> new ModelKernels(
                                RunAnalysis.of(workspace.run(chosen)).watchedBy(progress))),
                kernels::set));
        Stream.of(loaded, baseline, threshold, filter, kernels)
                .forEach(cause -> cause.subscribe((before, now) -> report()));
    }

    /** The last is shown, and any before it is its baseline. */
    public void open(List<Path> files) {
        open(files, null);
    }

    /** @param encoding null to detect it. A baseline that is chosen later is read in it too */
    public void open(List<Path> files, @Nullable Charset encoding) {
        if (files.isEmpty()) {
            return;
        }
        this.encoding = encoding;
        Path file = files.get(files.size() - 1);
        reading.submit(progress -> load(file, encoding, progress), found -> {
            filter.set(OpFilter.ALL.withText(filter.get().text()));
            loaded.set(Optional.of(found));
        });
        compareWith(files.subList(0, files.size() - 1));
    }

    /** @param operator empty for all */
    public void lookUp(String run, String operator) {
        profile.set(run);
        filter.set(OpFilter.ALL.withText(operator));
    }

    void compareWith(List<Path> files) {
        if (!files.isEmpty()) {
            readingBaseline.submit(
                    progress -> OpResultReader.read(files.get(files.size() - 1), encoding, true, progress),
                    found -> baseline.set(Optional.of(found)));
        }
    }

    Optional<Path> rawProfileOf(OpResult result) {
        return shown.get().map(now -> now.rawProfiles.get(result));
    }

    void showRawProfile(OpResult result) {
        Path folder = rawProfileOf(result)
                .orElseThrow(() -> new UserException("ui.ops.noRaw", result.of().title()));
        importRaw.accept(folder, result.of().name() + "-" + folder.getFileName());
    }

    /** Its kernel in the model, or else its own profile. */
    void show(OpRow row) {
        if (row.inModel() == null) {
            showRawProfile(row.subject());
        } else {
            reveal.accept(row.inModel().longest());
        }
    }

    private static Loaded load(Path path, @Nullable Charset encoding, Progress progress) {
        OpResultFile file = OpResultReader.read(path, encoding, true, progress);
        OpProfileFinder profiles = new OpProfileFinder(path, null);
        IdentityHashMap<OpResult, Path> found = new IdentityHashMap<>();
        file.results().forEach(result -> profiles.of(result).ifPresent(folder -> found.put(result, folder)));
        return new Loaded(file, Collections.unmodifiableMap(found));
    }

    private void report() {
        OpResultFile earlier = baseline.get().orElse(null);
        ModelKernels model = kernels.get().orElse(null);
        SlowdownThreshold limit = threshold.get();
        OpFilter wanted = filter.get();
        loaded.get()
                .ifPresent(now -> reporting.submit(
                        progress -> {
                            OpReport whole = OpReport.of(now.file, earlier, limit, model);
                            return new Shown(whole, whole.filtered(wanted), now.rawProfiles);
                        },
                        found -> shown.set(Optional.of(found))));
    }
}
