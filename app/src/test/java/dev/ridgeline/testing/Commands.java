package dev.ridgeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ridgeline.app.Main;
import dev.ridgeline.capture.doubles.SharedData;
import dev.ridgeline.cli.Cli;
import dev.ridgeline.cli.Console;
import dev.ridgeline.cli.WindowOpener;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs command lines in this JVM, against one workspace and with no display. */
public final class Commands {
    public static final Path HOME = Path.of(System.getProperty("ridgeline.home"));
    public static final Path SAMPLE = HOME.resolve("samples/captures/synthetic-ddp");

    public record Result(int status, String out, String err) {
        public JsonNode json() {
            try {
                return new ObjectMapper().readTree(out);
            } catch (IOException failure) {
                throw new AssertionError(out + err, failure);
            }
        }

        public List<JsonNode> rows() {
            return json().path("rows").valueStream().toList();
        }

        public List<String> column(String key) {
            return rows().stream().map(row -> row.get(key).asText()).toList();
        }
    }

    private static final WindowOpener NO_DISPLAY = new WindowOpener() {
        @Override
        public boolean hasDisplay() {
            return false;
        }

        @Override
        public void show(Request request) {
            throw Unavailable.noDisplay(null);
        }
    };

    public final Path workspace;

    private WindowOpener window = NO_DISPLAY;

    public Commands(Path workspace) {
        this.workspace = workspace;
    }

    /** The same, with a display whose window only hears what it is to show. */
    public Commands withWindow(Consumer<WindowOpener.Request> shown) {
        Commands other = new Commands(workspace);
        other.window = new WindowOpener() {
            @Override
            public boolean hasDisplay() {
                return true;
            }

            @Override
            public void show(Request request) {
                shown.accept(request);
            }
        };
        return other;
    }

    /** Skips the test unless the build was given the folder of real data. */
    public static Path realCapture(String name) {
        return SharedData.data("captures/" + name);
    }

    public Result run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Cli.run(
                withWorkspace(arguments).toArray(String[]::new),
                new Console(new PrintWriter(out), new PrintWriter(err), false),
                window);
        return new Result(status, out.toString(), err.toString());
    }

    public Result json(Object... arguments) {
        return run(Stream.concat(Arrays.stream(arguments), Stream.of("--format", "json"))
                .toArray());
    }

    /** The same command line as a process of its own. */
    public ProcessBuilder process(List<String> javaOptions, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                "-Xlog:disable",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(javaOptions);
        command.add(Main.class.getName());
        command.addAll(withWorkspace(arguments));
        return new ProcessBuilder(command);
    }

    public static Result finish(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.start();
        CompletableFuture<String> err = CompletableFuture.supplyAsync(
                () -> process.errorReader(UTF_8).lines().collect(Collectors.joining("\n")),
                work -> new Thread(work).start());
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), out, err.join());
    }

    private List<String> withWorkspace(Object[] arguments) {
        return Stream.concat(Stream.of("--workspace", workspace), Arrays.stream(arguments))
                .map(String::valueOf)
                .toList();
    }
}
