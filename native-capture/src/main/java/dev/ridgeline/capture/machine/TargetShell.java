package dev.ridgeline.capture.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.text.Message;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs bash scripts on a target: inside its container if there is one, and with CANN's environment once that is known. */
public final class TargetShell {
    /** What a login script prints comes before this line, and is no part of the answer. */
    private static final String BEGIN = "ridgeline-output-follows";

    private static final Duration USUAL_LIMIT = Duration.ofMinutes(2);

    public record Output(int status, String text, String errors) {
        public List<String> lines() {
            return text.lines().toList();
        }
    }

    public final CaptureTarget target;
    private final List<String> prefix;
    private final @Nullable String environment;

    /** @param prefix such as {@code docker exec -i NAME} */
    public TargetShell(CaptureTarget target, List<String> prefix) {
        this(target, prefix, null);
    }

    private TargetShell(CaptureTarget target, List<String> prefix, @Nullable String environment) {
        this.target = target;
        this.prefix = prefix;
        this.environment = environment;
    }

    /** Every script then starts by sourcing that file. */
    public TargetShell sourcing(@Nullable String script) {
        return new TargetShell(target, prefix, script);
    }

    public Message name() {
        return target.name();
    }

    /** Whether its paths are this process's. */
    public boolean sharesFiles() {
        return target.isLocal() && prefix.isEmpty();
    }

    /** What comes before every script. */
    public String preamble() {
        return (environment == null ? "" : ShellQuoting.script("source %s </dev/null >/dev/null 2>&1; ", environment))
                + "umask 027";
    }

    /** What the preamble and the script are given to. */
    public List<String> shell() {
        return Stream.concat(prefix.stream(), Stream.of("bash", "-c")).toList();
    }

    /** Call {@link #outputOf} to read it. */
    public CaptureTarget.Running start(String script) {
        return target.start(Stream.concat(shell().stream(), Stream.of(preamble() + "; echo " + BEGIN + "; " + script))
                .toList());
    }

    /** Blocks until the script has begun. */
    public InputStream outputOf(CaptureTarget.Running running) throws IOException, InterruptedException {
        InputStream output = new BufferedInputStream(running.output());
        OutputTail before = new OutputTail();
        for (int next = output.read(); next >= 0; next = output.read()) {
            before.write(next);
            if (next == '\n' && before.toString().endsWith(BEGIN)) {
                return output;
            }
        }
        int status = running.waitFor();
        throw new CaptureException(
                "machine.shell_ended",
                name(),
                ShellQuoting.join(shell()),
                status,
                (running.errors() + " " + before).strip(),
                prefix.isEmpty() ? Message.of("machine.check_bash") : "--prefix");
    }

    public Output run(String script) {
        return run(script, "", USUAL_LIMIT)
                .orElseThrow(() -> new CaptureException("machine.no_answer", name(), USUAL_LIMIT.toSeconds()));
    }

    /** Empty if the time ran out. */
    public Optional<Output> run(String script, String input, Duration limit) {
        try (CaptureTarget.Running running = start(script)) {
            return DaemonThreads.await(DaemonThreads.start(() -> exchange(running, input)), limit);
        }
    }

    /** @param what completes "could not" */
    public Output require(Message what, String script) {
        Output output = run(script);
        if (output.status() != 0) {
            throw new CaptureException("machine.could_not", what, name(), output.errors());
        }
        return output;
    }

    /**
     * With a prefix that passes no input on, every job would look abandoned. One that makes a terminal would corrupt
     * downloads.
     */
    public void checkPrefix() {
        if (!prefix.isEmpty()
                && run("read -r -t 10 line; echo \"$line\"", "echo\n", USUAL_LIMIT)
                        .filter(output -> output.text().equals("echo\n"))
                        .isEmpty()) {
            throw new CaptureException("machine.bad_prefix", ShellQuoting.join(prefix));
        }
    }

    private Output exchange(CaptureTarget.Running running, String input) throws InterruptedException {
        try {
            InputStream output = outputOf(running);
            if (!input.isEmpty()) {
                offer(running.input(), input);
            }
            String text = new String(output.readAllBytes(), UTF_8);
            int status = running.waitFor();
            return new Output(status, text, status == 0 ? "" : running.errors());
        } catch (IOException broken) {
            throw new CaptureException.ConnectionLost(name(), broken);
        }
    }

    private static void offer(OutputStream stream, String input) {
        try {
            stream.write(input.getBytes(UTF_8));
            stream.flush();
        } catch (IOException unheard) {
            // The script's answer shows whether it needed it.
        }
    }
}
