package dev.ridgeline.ingest;

import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.ShortHashes;
import dev.ridgeline.store.IncomingCaptures;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.ScratchFolder;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The import of one source, for another machine that mounts the same files. It leaves its captures for the driver, and never opens the catalog.
 *
 * @param title the source's place
 * @param order what to do, as JSON
 */
public record CaptureTask(String title, String order) implements Serializable {
    /** An export, and its fingerprint as the driver sees it. */
    record Export(CaptureSource source, String fingerprint) {}

    /** @param exports each is tried if the one before has failed */
    record Order(
            Path workspace, List<Export> exports, @Nullable Charset encoding) {}

    /** @param failures by fingerprint */
    record Outcome(Map<String, Message> failures) {}

    static CaptureTask of(Order order) {
        return new CaptureTask(order.exports.get(0).source.location().toString(), JsonFiles.toText(order));
    }

    static String keyOf(String fingerprint, @Nullable Charset encoding) {
        return encoding == null ? fingerprint : ShortHashes.shortHex(fingerprint + encoding.name());
    }

    static Outcome outcomeOf(String json) {
        return JsonFiles.fromText(json, Outcome.class, Message.of("import.task"));
    }

    /**
     * Returns its outcome as JSON. A bad capture is such an outcome, since trying it again would not help.
     *
     * @param progress throws if the task is to stop
     * @throws IOException if this machine cannot use the workspace, which another may
     */
    public String run(Progress progress) throws IOException {
        Order wanted = JsonFiles.fromText(order, Order.class, Message.of("import.task"));
        IncomingCaptures incoming = new IncomingCaptures(wanted.workspace);
        if (!Files.isDirectory(wanted.workspace)) {
            throw new IOException(
                    Message.of("import.not_mounted", wanted.workspace).english());
        }
        Map<String, Message> failures = new HashMap<>();
        for (Export export : wanted.exports) {
            String key = keyOf(export.fingerprint, wanted.encoding);
            try (ScratchFolder scratch = incoming.newScratch()) {
                if (incoming.get(key).isEmpty()) {
                    List<StoredCapture> made = CaptureBuilder.build(
                            export.source, export.fingerprint, wanted.encoding, scratch.path, progress);
                    made.forEach(CachedStepResults::of);
                    incoming.put(key, made, scratch);
                }
                break;
            } catch (CancellationException | UncheckedIOException notTheCapture) {
                throw notTheCapture;
            } catch (RuntimeException | OutOfMemoryError failure) {
                failures.put(export.fingerprint, SourceImport.reasonOf(failure, export.source, wanted.workspace));
            }
        }
        return JsonFiles.toText(new Outcome(failures));
    }
}
