package dev.ridgeline.read.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ridgeline.model.EventBatch;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.SourceFacts;
import dev.ridgeline.store.build.Scratch;
import dev.ridgeline.store.build.Staging;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ReadAheadsTest {
    @TempDir
    Path folder;

    @Test
    void readersReachTheSinkInTheirOrderWhicheverEndsFirst() throws IOException {
        CompletableFuture<Boolean> secondEnded = new CompletableFuture<>();
        SourceFacts facts = new SourceFacts();
        try (Staging sink = new Staging(new Scratch(folder, 1024), facts);
                ReadAheads readers = new ReadAheads(2)) {
            readers.add(ahead ->
                    ahead.facts().notes.add(new Note("first", secondEnded.join().toString())));
            readers.add(ahead -> secondEnded.complete(ahead.facts().notes.add(new Note("second", ""))));
            readers.add(ahead -> {
                throw new EOFException("third");
            });

            assertThatThrownBy(() -> readers.drainAllTo(sink)).isInstanceOf(EOFException.class);
        }
        assertThat(facts.notes).extracting(Note::code).containsExactly("first", "second");
    }

    @Test
    @Timeout(30)
    void closingStopsAReaderThatWouldNeverEnd() {
        AtomicBoolean stopped = new AtomicBoolean();
        try (ReadAheads readers = new ReadAheads(1)) {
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
