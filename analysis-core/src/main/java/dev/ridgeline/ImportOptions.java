package dev.ridgeline;

import dev.ridgeline.ingest.BatchCallbacks;
import dev.ridgeline.ingest.BatchImport;
import dev.ridgeline.ingest.BatchSettings;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.InvalidValueException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** How to import. Each {@code with} method returns a changed copy; an empty collection keeps all. */
public final class ImportOptions {
    /** The two forms in which the vendor exports one recording. */
    public enum Source {
        TEXT,
        DB
    }

    private static final ImportOptions DEFAULTS = new ImportOptions(new ImportListener() {}, BatchSettings.DEFAULT);

    private final ImportListener listener;
    private final BatchSettings settings;

    private ImportOptions(ImportListener listener, BatchSettings settings) {
        this.listener = listener;
        this.settings = settings;
    }

    public static ImportOptions defaults() {
        return DEFAULTS;
    }

    public ImportOptions withListener(ImportListener listener) {
        return new ImportOptions(listener, settings);
    }

    /** How many captures to import at once; 0 suits the number to the cores and the heap. */
    public ImportOptions withJobs(int jobs) {
        if (jobs < 0) {
            throw new InvalidValueException("import.negative_jobs", jobs);
        }
        return new ImportOptions(
                listener,
                new BatchSettings(
                        jobs,
                        settings.name(),
                        settings.preferDatabase(),
                        settings.ranks(),
                        settings.roles(),
                        settings.encoding()));
    }

    /** The run's name, in place of its folder's. All paths then make one run, unless they plainly hold several jobs. */
    public ImportOptions withName(String name) {
        if (name.isBlank()) {
            throw new InvalidValueException("import.blank_name");
        }
        return new ImportOptions(
                listener,
                new BatchSettings(
                        settings.jobs(),
                        name,
                        settings.preferDatabase(),
                        settings.ranks(),
                        settings.roles(),
                        settings.encoding()));
    }

    /** Which export to read where both lie side by side. By default, the one already imported, or else the database. */
    public ImportOptions withSource(Source source) {
        return new ImportOptions(
                listener,
                new BatchSettings(
                        settings.jobs(),
                        settings.name(),
                        source == Source.DB,
                        settings.ranks(),
                        settings.roles(),
                        settings.encoding()));
    }

    public ImportOptions withRanks(Collection<Integer> ranks) {
        return new ImportOptions(
                listener,
                new BatchSettings(
                        settings.jobs(),
                        settings.name(),
                        settings.preferDatabase(),
                        Set.copyOf(ranks),
                        settings.roles(),
                        settings.encoding()));
    }

    public ImportOptions withRoles(Collection<String> roles) {
        return new ImportOptions(
                listener,
                new BatchSettings(
                        settings.jobs(),
                        settings.name(),
                        settings.preferDatabase(),
                        settings.ranks(),
                        Set.copyOf(roles),
                        settings.encoding()));
    }

    /** The encoding of CSV tables. By default UTF-8, UTF-16 and GB18030 are told apart by a file's start. */
    public ImportOptions withEncoding(Charset encoding) {
        return new ImportOptions(
                listener,
                new BatchSettings(
                        settings.jobs(),
                        settings.name(),
                        settings.preferDatabase(),
                        settings.ranks(),
                        settings.roles(),
                        encoding));
    }

    Report<CaptureImport> run(Workspace workspace, List<Path> paths) {
        return new BatchImport(
                        workspace,
                        settings,
                        new BatchCallbacks(
                                listener::planned,
                                listener::started,
                                listener::advanced,
                                listener::finished,
                                listener::isCancelled))
                .run(paths);
    }
}
