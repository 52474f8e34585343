package dev.ridgeline.batch;

import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.SourceMetadata;
import java.io.IOException;

/** Where every reader puts what it reads. One thread at a time may call it, in the source's order. */
public interface CaptureSink {
    /** Takes the batch's content, and may overwrite it: clear the batch before filling it again. */
    void add(EventBatch batch) throws IOException;

    /** Adds the vendor's timing of the collective with that name. The start only separates those with equal names. */
    void addCollectiveTiming(CollectiveTiming timing);

    /** The facts about the recording as a whole, for the reader to complete. */
    SourceMetadata facts();
}
