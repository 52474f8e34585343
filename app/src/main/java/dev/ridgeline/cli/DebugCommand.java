package dev.ridgeline.cli;

import dev.ridgeline.bridge.LiveRuns;
import dev.ridgeline.bridge.NodeKernelMatcher;
import dev.ridgeline.capture.debug.DebugServer;
import dev.ridgeline.capture.debug.Watchpoint;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "debug")
final class DebugCommand extends Subcommand {
    @Option(names = "--port", paramLabel = "N")
    private int port = DebugServer.DEFAULT_PORT;

    @Option(names = "--run")
    private boolean unattended;

    @Option(names = "--watch", paramLabel = "WATCHPOINT")
    private List<String> watchpoints = new ArrayList<>();

    @Option(names = "--profile", paramLabel = "RUN")
    private @Nullable String profile;

    @Override
    int run(CommandContext context) {
        if (port < 0 || port > 65_535) {
            throw wrongUsage("cli.bad_port", port);
        }
        List<Watchpoint> watches = watchpoints.stream().map(this::parse).toList();
        NodeKernelMatcher links = profile == null
                ? NodeKernelMatcher.NONE
                : NodeKernelMatcher.of(context.resolve(profile).onlyOne());
        TerminalDebugger episode = new TerminalDebugger(console(), links, watches);
        int status;
        try (DebugServer server = DebugServer.listen(port, LiveRuns.recordsOf(context.workspace().root), episode)) {
            console().tell("cli.listening", server.port());
            console().out().println(server.variables());
            console().out().flush();
            status = episode.follow(server, unattended ? InputStream.nullInputStream() : System.in);
        }
        episode.recordings.forEach(recording ->
                console().tell("cli.record_saved", ShellQuoting.quote(LiveRuns.save(context.workspace(), recording))));
        return status;
    }

    private Watchpoint parse(String text) {
        try {
            return Watchpoint.parse(ShellQuoting.split(text));
        } catch (CaptureException | IllegalArgumentException wrong) {
            throw wrongUsage("common.about", "--watch '" + text + "'", wrong);
        }
    }
}
