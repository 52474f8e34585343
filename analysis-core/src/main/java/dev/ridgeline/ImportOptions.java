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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to import. Each {@code with} method returns a changed copy; an empty collection keeps all. */
public final class ImportOptions {
    /** The two forms in which the vendor exports one recording. */
    public enum Source {
        TEXT,
        DB
    }

    private ImportListener listener = new ImportListener() {};
    private int jobs;
    private @Nullable String name;
    private @Nullable Boolean preferDatabase;
    private Set<Integer> ranks = Set.of();
    private Set<String> roles = Set.of();
    private @Nullable Charset encoding;
    private boolean keepsEarlier;

    private ImportOptions() {}

    public static ImportOptions defaults() {
        return new ImportOptions();
    }

    public ImportOptions withListener(ImportListener listener) {
        return with(copy -> copy.listener = listener);
    }

    /** How many captures to import at once; 0 suits the number to the cores and the heap. */
    public ImportOptions withJobs(int jobs) {
        if (jobs < 0) {
            throw new InvalidValueException("import.negative_jobs", jobs);
        }
        return with(copy -> copy.jobs = jobs);
    }

    /** The run's name, in place of its folder's. All paths then make one run, unless they plainly hold several jobs. */
    public ImportOptions withName(String name) {
        if (name.isBlank()) {
            throw new InvalidValueException("import.blank_name");
        }
        return with(copy -> copy.name = name);
    }

    /** Which export to read where both lie side by side. By default, the one already imported, or else the database. */
    public ImportOptions withSource(Source source) {
        return with(copy -> copy.preferDatabase = source == Source.DB);
    }

    public ImportOptions withRanks(Collection<Integer> ranks) {
        return with(copy -> copy.ranks = Set.copyOf(ranks));
    }

    public ImportOptions withRoles(Collection<String> roles) {
        return with(copy -> copy.roles = Set.copyOf(roles));
    }

    /** The encoding of CSV tables. By default UTF-8, UTF-16 and GB18030 are told apart by a file's start. */
    public ImportOptions withEncoding(Charset encoding) {
        return with(copy -> copy.encoding = encoding);
    }

    /** Whether what was imported from a source that has changed since stays as a run of its own. By default it is replaced. */
    public ImportOptions withEarlierKept(boolean kept) {
        return with(copy -> copy.keepsEarlier = kept);
    }

    Report<CaptureImport> run(Workspace workspace, List<Path> paths) {
        return new BatchImport(
                        workspace,
                        new BatchSettings(jobs, name, preferDatabase, ranks, roles, encoding, keepsEarlier),
                        new BatchCallbacks(
                                listener::planned,
                                listener::started,
                                listener::advanced,
                                listener::finished,
                                listener::isCancelled))
                .run(paths);
    }

    private ImportOptions with(Consumer<ImportOptions> change) {
        ImportOptions copy = new ImportOptions();
        copy.listener = listener;
        copy.jobs = jobs;
        copy.name = name;
        copy.preferDatabase = preferDatabase;
        copy.ranks = ranks;
        copy.roles = roles;
        copy.encoding = encoding;
        copy.keepsEarlier = keepsEarlier;
        change.accept(copy);
        return copy;
    }
}
