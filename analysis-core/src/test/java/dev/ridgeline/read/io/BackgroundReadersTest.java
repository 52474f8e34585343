package dev.ridgeline.read.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.store.build.EventCollector;
import dev.ridgeline.store.build.SpillSpace;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class BackgroundReadersTest {
    @TempDir
    Path folder;

    @Test
    void readersReachTheSinkInTheirOrderWhicheverEndsFirst() throws IOException {
        CompletableFuture<Boolean> secondEnded = new CompletableFuture<>();
        SourceMetadata facts = new SourceMetadata();
        try (EventCollector sink = new EventCollector(new SpillSpace(folder, 1024), facts);
                BackgroundReaders readers = new BackgroundReaders(2)) {
            readers.add(ahead ->
                    ahead.facts().notes.add(new Note(WarningCode.PARTIAL, Message.verbatim(secondEnded.join()))));
            readers.add(
                    ahead -> secondEnded.complete(ahead.facts().notes.add(new Note(WarningCode.RAW, Message.EMPTY))));
            readers.add(ahead -> {
                throw new EOFException("third");
            });

            assertThatThrownBy(() -> readers.drainAllTo(sink)).isInstanceOf(EOFException.class);
        }
        assertThat(facts.notes).extracting(Note::code).containsExactly("partial", "raw");
    }

    @Test
    @Timeout(30)
    void closingStopsAReaderThatWouldNeverEnd() {
        AtomicBoolean stopped = new AtomicBoolean();
        try (BackgroundReaders readers = new BackgroundReaders(1)) {
            readers.add(ahead -> {
                try {
                    while (true) {
                        ahead.add(new EventBatch());
                    }
                } finally {
                    stopped.set(true);
                }
            });
        }
        assertThat(stopped).isTrue();
    }
}
