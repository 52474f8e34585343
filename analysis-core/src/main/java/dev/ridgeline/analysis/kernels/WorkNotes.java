package dev.ridgeline.analysis.kernels;

import dev.ridgeline.model.Note;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;

/** Why FLOPs, or their share of the peak, are not known. */
public final class WorkNotes {
    public static final Message RECORD_SHAPES = Message.of("kernels.record_shapes");
    static final Note ABOVE_PEAK = Note.of(WarningCode.PEAK_EXCEEDED, "kernels.above_peak");
    static final Note NO_PEAK = Note.of(WarningCode.NO_PEAK, "kernels.no_peak");

    private WorkNotes() {}

    static List<Note> of(WorkMeter meter, boolean hasPeak) {
        if (!meter.hasWork()) {
            return meter.reader.namesAnyWork()
                    ? List.of(Note.of(WarningCode.SHAPES_MISSING, "kernels.no_work", RECORD_SHAPES))
                    : List.of();
        }
        return hasPeak ? List.of() : List.of(NO_PEAK);
    }
}
