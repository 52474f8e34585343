package dev.ridgeline.capture.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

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
public final class Machine {
    /** What a login script prints comes before this line, and is no part of the answer. */
    private static final String BEGIN = "ridgeline-output-follows";

    private static final Duration USUAL_LIMIT = Duration.ofMinutes(2);

    public record Output(int status, String text, String errors) {
        public List<String> lines() {
            return text.lines().toList();
        }
    }

    private final Target target;
    private final List<String> prefix;
    private final @Nullable String environment;

    /** @param prefix such as {@code docker exec -i NAME} */
    public Machine(Target target, List<String> prefix) {
        this(target, prefix, null);
    }

    private Machine(Target target, List<String> prefix, @Nullable String environment) {
        this.target = target;
        this.prefix = prefix;
        this.environment = environment;
    }

    /** Every script then starts by sourcing that file. */
    public Machine sourcing(@Nullable String script) {
        return new Machine(target, prefix, script);
    }

    public Target target() {
        return target;
    }

    public String name() {
        return target.name();
    }

    /** Whether its paths are this process's. */
    public boolean sharesFiles() {
        return target.isLocal() && prefix.isEmpty();
    }

    /** What comes before every script. */
    public String preamble() {
        return (environment == null ? "" : Words.script("source %s </dev/null >/dev/null 2>&1; ", environment))
                + "umask 027";
    }

    /** What the preamble and the script are given to. */
    public List<String> shell() {
        return Stream.concat(prefix.stream(), Stream.of("bash", "-c")).toList();
    }

    /** Call {@link #outputOf} to read it. */
    public Target.Running start(String script) {
        return target.start(Stream.concat(shell().stream(), Stream.of(preamble() + "; echo " + BEGIN + "; " + script))
                .toList());
    }

    /** Blocks until the script has begun. */
    public InputStream outputOf(Target.Running running) throws IOException, InterruptedException {
        InputStream output = new BufferedInputStream(running.output());
        Tail before = new Tail();
        for (int next = output.read(); next >= 0; next = output.read()) {
            before.write(next);
            if (next == '\n' && before.toString().endsWith(BEGIN)) {
                return output;
            }
        }
        int status = running.waitFor();
        throw new CaptureException("On %s, `%s` ended with status %d before it ran anything: %s. Check %s."
                .formatted(
                        name(),
                        Words.join(shell()),
                        status,
                        (running.errors() + " " + before).strip(),
                        prefix.isEmpty() ? "that bash is installed and that set_env.sh does not exit" : "--prefix"));
    }

    public Output run(String script) {
        return run(script, "", USUAL_LIMIT)
                .orElseThrow(() -> new CaptureException("%s gave no answer within %d s. Check its load and its mounts."
                        .formatted(name(), USUAL_LIMIT.toSeconds())));
    }

    /** Empty if the time ran out. */
    public Optional<Output> run(String script, String input, Duration limit) {
        try (Target.Running running = start(script)) {
            return Threads.await(Threads.start(() -> exchange(running, input)), limit);
        }
    }

    /** @param what completes "could not" */
    public Output require(String what, String script) {
        Output output = run(script);
        if (output.status() != 0) {
            throw new CaptureException("Could not %s on %s: %s.".formatted(what, name(), output.errors()));
        }
        return output;
    }

    /** A prefix that passes no input on would make every job look deserted, and one that makes a terminal would spoil downloads. */
    public void checkPrefix() {
        if (!prefix.isEmpty()
                && run("read -r -t 10 line; echo \"$line\"", "echo\n", USUAL_LIMIT)
                        .filter(output -> output.text().equals("echo\n"))
                        .isEmpty()) {
            throw new CaptureException(
                    "The prefix `%s` must pass standard input on and make no terminal, as `docker exec -i NAME` does."
                            .formatted(Words.join(prefix)));
        }
    }

    private Output exchange(Target.Running running, String input) throws InterruptedException {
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
