package dev.ridgeline.analysis;

import dev.ridgeline.model.Note;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.StoredCapture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A capture's per-step figures, kept in its folder so that a summary of many ranks opens no table. They are only a
 * cache: missing, damaged or outdated ones are computed again from the store.
 */
public record SavedResults(
        int analysisVersion, List<StepSummary> steps, List<RoleSpan> roles, int otherRanges, List<Note> notes) {
    /** Raise it with every change that alters a figure or a note. */
    static final int VERSION = 2;

    static final String FILE = "results.json";

    public static SavedResults of(StoredCapture capture) {
        Path file = capture.folder().resolve(FILE);
        try {
            SavedResults saved = JsonFiles.read(file, SavedResults.class);
            if (saved.analysisVersion() == VERSION) {
                return saved;
            }
        } catch (IOException missingOrDamaged) {
            // Computed below.
        }
        SavedResults results = of(CaptureAnalysis.of(capture, Lens.PLAIN));
        try {
            JsonFiles.write(file, results);
        } catch (IOException readOnlyOrFull) {
            // The results are still right; they will be computed again next time.
        }
        return results;
    }

    static SavedResults of(CaptureAnalysis.Result analysis) {
        return new SavedResults(
                VERSION,
                analysis.steps().stream().map(StepDetail::summary).toList(),
                analysis.spans(),
                analysis.otherRanges,
                analysis.notes);
    }

    boolean hasRanges() {
        return otherRanges > 0 || roles.stream().anyMatch(span -> span.slice() != null);
    }
}
