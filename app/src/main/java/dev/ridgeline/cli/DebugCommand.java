package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.bridge.LiveRuns;
import dev.ridgeline.bridge.NodeKernelMatcher;
import dev.ridgeline.capture.debug.DebugServer;
import dev.ridgeline.capture.debug.Watchpoint;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.text.Message;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "debug")
final class DebugCommand extends Subcommand {
    @Option(names = "--port", paramLabel = "N", descriptionKey = "debug.port")
    private int port = DebugServer.DEFAULT_PORT;

    @Option(names = "--run", descriptionKey = "debug.run")
    private boolean unattended;

    @Option(names = "--watch", paramLabel = "WATCHPOINT", descriptionKey = "debug.watch")
    private List<String> watchpoints = new ArrayList<>();

    @Option(names = "--profile", paramLabel = "RUN", descriptionKey = "debug.profile")
    private @Nullable String profile;

    @Override
    int run(Ridgeline ridgeline) {
        if (port < 0 || port > 65_535) {
            throw wrongUsage("cli.bad_port", port);
        }
        List<Watchpoint> watches = watchpoints.stream().map(this::parse).toList();
        NodeKernelMatcher links = profile == null
                ? NodeKernelMatcher.NONE
                : NodeKernelMatcher.of(ResolvedInputs.resolve(
                                ridgeline, workspace(), List.of(profile), ImportOptions.defaults(), console())
                        .onlyOne());
        TerminalDebugger episode = new TerminalDebugger(console(), links, watches);
        int status;
        try (DebugServer server =
                DebugServer.listen(port, LiveRuns.recordsOf(workspace().root()), episode)) {
            console().tell(Message.of("cli.listening", server.port()));
            console().out().println(server.variables());
            console().out().flush();
            status = episode.follow(server, unattended ? InputStream.nullInputStream() : System.in);
        }
        episode.recordings()
                .forEach(recording -> console()
                        .tell(Message.of(
                                "cli.record_saved", ShellQuoting.quote(LiveRuns.save(workspace(), recording)))));
        return status;
    }

    private Watchpoint parse(String text) {
        try {
            return Watchpoint.parse(ShellQuoting.split(text));
        } catch (CaptureException | IllegalArgumentException wrong) {
            throw wrongUsage(Message.of("common.about", "--watch '" + text + "'", wrong));
        }
    }
}
