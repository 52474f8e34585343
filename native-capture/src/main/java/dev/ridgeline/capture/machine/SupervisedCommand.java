package dev.ridgeline.capture.machine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A long command, under one of the functions of {@code guard.sh}, whose output is heard as it comes. */
public final class SupervisedCommand implements AutoCloseable {
    private static final long HEARTBEAT_MS = 10_000;
    private static final int LONGEST_LINE = 4_000;

    private final CaptureTarget.Running running;
    private final Future<Integer> ended;
    private final Future<?> heartbeat;

    public SupervisedCommand(TargetShell machine, String script, Consumer<String> lines) {
        running = machine.start(functions() + "\n" + script);
        ended = DaemonThreads.start(() -> {
            try {
                split(new InputStreamReader(machine.outputOf(running), UTF_8), lines);
            } catch (IOException broken) {
                throw new CaptureException.ConnectionLost(machine.name(), broken);
            }
            return running.waitFor();
        });
        heartbeat = DaemonThreads.start(() -> {
            while (!ended.isDone()) {
                Thread.sleep(HEARTBEAT_MS);
                send("");
            }
            return true;
        });
    }

    /** The shell functions, without their comments. */
    public static String functions() {
        try (InputStream text = requireNonNull(SupervisedCommand.class.getResourceAsStream("guard.sh"))) {
            return new String(text.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .collect(Collectors.joining("\n"));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    public synchronized void send(String line) {
        try {
            running.input().write((line + "\n").getBytes(UTF_8));
            running.input().flush();
        } catch (IOException gone) {
            // Whoever waits for the command hears of it.
        }
    }

    /** Its exit status; empty if it is still running then. */
    public Optional<Integer> await(Duration limit) {
        return DaemonThreads.await(ended, limit);
    }

    /** A command that is still running takes this for a stop. */
    @Override
    public void close() {
        heartbeat.cancel(true);
        running.close();
    }

    /** A progress bar's carriage return ends a line too. */
    private static void split(Reader output, Consumer<String> lines) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = 0; next >= 0; ) {
            next = output.read();
            boolean ends = next < 0 || next == '\n' || next == '\r';
            if (!ends) {
                line.append((char) next);
            }
            if (!line.isEmpty() && (ends || line.length() >= LONGEST_LINE)) {
                lines.accept(line.toString()
                        .replaceAll("\u001B\\[[0-9;]*[A-Za-z]", "")
                        .replace('\t', ' '));
                line.setLength(0);
            }
        }
    }
}
