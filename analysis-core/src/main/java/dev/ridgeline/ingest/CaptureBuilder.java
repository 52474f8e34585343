package dev.ridgeline.ingest;

import dev.ridgeline.dialect.StandardDialect;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.build.CaptureWriter;
import dev.ridgeline.store.build.EventCollector;
import dev.ridgeline.store.build.SpillSpace;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one source and writes its capture folders. It needs no workspace, so it can run where the source is. */
public final class CaptureBuilder {
    private CaptureBuilder() {}

    /**
     * Returns a capture for each device.
     *
     * @param encoding of tables; null to detect it
     * @param folder an empty one, for the captures and for temporary files
     */
    public static List<StoredCapture> build(
            CaptureSource source, String fingerprint, @Nullable Charset encoding, Path folder, Progress progress)
            throws IOException {
        SourceMetadata facts = source.facts();
        facts.encoding = encoding;

        try (EventCollector collector =
                new EventCollector(new SpillSpace(folder, SpillSpace.suitableSortBytes()), facts)) {
            new SourceReader(source, collector, folder, progress).read();
            facts.notes.replaceAll(note -> note.mapStrings(facts::pathShownAs));
            return CaptureWriter.write(
                    collector, originOf(source, fingerprint, encoding), new StandardDialect(), progress);
        }
    }

    static Manifest.Source originOf(CaptureSource source, String fingerprint, @Nullable Charset encoding) {
        return new Manifest.Source(
                source.location().toString(),
                source.format().label(),
                fingerprint,
                Manifest.READER_VERSION,
                source.role(),
                source.step(),
                encoding == null ? null : encoding.name());
    }
}
