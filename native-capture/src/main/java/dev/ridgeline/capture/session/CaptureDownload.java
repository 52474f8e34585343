package dev.ridgeline.capture.session;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.capture.drivers.CaptureControl;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.CaptureTarget;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.TargetShell;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** Copies parsed output here. It goes through commands and not SFTP, which could not see into a container. */
final class CaptureDownload {
    private static final int ATTEMPTS = 4;
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Path root;
    private final CaptureControl control;
    private final AtomicLong doneBytes = new AtomicLong();
    private long allBytes;

    CaptureDownload(Path root, CaptureControl control) {
        this.root = root.toAbsolutePath().normalize();
        this.control = control;
    }

    /** A trace shrinks tenfold, and gzip's checksum shows that all of it came. */
    static String scriptFor(RemoteCapture capture, RemoteCapture.File file, long fromByte) {
        return ShellQuoting.script(
                "set -o pipefail; tail -c +%s -- %s | gzip -1", fromByte + 1, capture.folder() + "/" + file.path());
    }

    void fetch(List<RemoteCapture> captures) {
        allBytes = captures.stream().mapToLong(RemoteCapture::bytes).sum();
        control.listener.log("capture.downloading", (double) allBytes / 1e6, root);
        control.all(
                List.copyOf(captures.stream()
                        .collect(Collectors.groupingBy(RemoteCapture::host))
                        .values()),
                ofHost -> {
                    ofHost.forEach(capture -> capture.files().forEach(file -> fetch(capture, file)));
                    return true;
                });
    }

    private void fetch(RemoteCapture capture, RemoteCapture.File file) {
        Path whole = root.resolve(capture.relative()).resolve(file.path()).normalize();
        if (!whole.startsWith(root)) {
            throw new CaptureException(
                    "capture.outside_folder", capture.host().machine.name(), whole);
        }
        // Named after the source's state, so that the start of an older file is never continued with a newer.
        Path part = whole.resolveSibling(
                ".%s.%d-%d.part".formatted(whole.getFileName(), file.bytes(), file.modifiedSeconds()));
        try {
            if (Files.isRegularFile(whole)
                    && Files.size(whole) == file.bytes()
                    && Files.getLastModifiedTime(whole).to(TimeUnit.SECONDS) == file.modifiedSeconds()) {
                advance(file.bytes());
                return;
            }
            Files.createDirectories(requireNonNull(whole.getParent()));
            advance(part.toFile().length());
            resumeUntilWhole(capture, file, part);
            if (Files.size(part) != file.bytes()) {
                Files.delete(part);
                throw new CaptureException("capture.changed", capture.folder(), file.path());
            }
            Files.setLastModifiedTime(part, FileTime.from(file.modifiedSeconds(), TimeUnit.SECONDS));
            Files.move(part, whole, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException failure) {
            control.checkCancelled();
            throw new CaptureException("capture.cannot_write", whole, failure);
        }
    }

    /** Only attempts that bring nothing count against the limit. */
    private void resumeUntilWhole(RemoteCapture capture, RemoteCapture.File file, Path part) throws IOException {
        boolean lost = false;
        for (int fruitless = 0; ; ) {
            long fromByte = part.toFile().length();
            try (OutputStream out = new FileOutputStream(part.toFile(), true)) {
                copy(capture.host().machine, scriptFor(capture, file, fromByte), out);
                return;
            } catch (CaptureException failure) {
                control.checkCancelled();
                lost |= failure instanceof CaptureException.ConnectionLost;
                fruitless = part.toFile().length() > fromByte ? 1 : fruitless + 1;
                if (!lost || fruitless == ATTEMPTS) {
                    throw failure;
                }
                control.listener.log(
                        "capture.resuming", failure, file.path(), part.toFile().length());
                control.pause(PAUSE.multipliedBy((fruitless - 1L) * fruitless));
            }
        }
    }

    private void copy(TargetShell machine, String script, OutputStream out) throws IOException {
        try (CaptureTarget.Running sender = machine.start(script)) {
            InputStream unpacked = null;
            byte[] buffer = new byte[1 << 16];
            for (int count = 0; count >= 0; ) {
                control.checkCancelled();
                out.write(buffer, 0, count);
                advance(count);
                try {
                    unpacked =
                            unpacked != null ? unpacked : new GZIPInputStream(machine.outputOf(sender), buffer.length);
                    count = unpacked.read(buffer);
                } catch (IOException broken) {
                    throw new CaptureException.ConnectionLost(machine.name(), broken);
                }
            }
            if (sender.waitFor() != 0) {
                throw new CaptureException("capture.cannot_read", machine.name(), sender.errors());
            }
        } catch (InterruptedException cancelled) {
            throw new CancellationException();
        }
    }

    private void advance(long bytes) {
        control.listener.downloaded(doneBytes.addAndGet(bytes), allBytes);
    }
}
