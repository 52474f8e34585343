package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.bridge.KernelLinks;
import dev.ridgeline.bridge.LiveRuns;
import dev.ridgeline.capture.debug.DebugServer;
import dev.ridgeline.capture.debug.Watch;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Words;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "debug",
        description = "Pause, step and watch a MindSpore job (1.0 to about 2.3), and save what it did as a run.",
        footerHeading = "%nCommands, from standard input:%n",
        footer = DebugPrompt.HELP)
final class DebugCommand extends Subcommand {
    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port on 127.0.0.1; 0 takes a free one. Default: ${DEFAULT-VALUE}.")
    private int port = DebugServer.DEFAULT_PORT;

    @Option(names = "--run", description = "Read no commands: let the job run, and log its hits.")
    private boolean unattended;

    @Option(
            names = "--watch",
            paramLabel = "WATCHPOINT",
            description =
                    "Set this before the first step, such as 'nan' or 'too_large max_gt=100 Gradients'. Repeatable.")
    private List<String> watchpoints = new ArrayList<>();

    @Option(
            names = "--profile",
            paramLabel = "RUN",
            description = "A profile of the same compilation, which gives nodes and hits their kernel times.")
    private @Nullable String profile;

    @Override
    int run(Ridgeline ridgeline) {
        if (port < 0 || port > 65_535) {
            throw wrongUsage("--port takes a number from 0 to 65535, not " + port);
        }
        List<Watch> watches = watchpoints.stream().map(this::parse).toList();
        KernelLinks links = profile == null
                ? KernelLinks.NONE
                : KernelLinks.of(
                        Inputs.resolve(ridgeline, workspace(), List.of(profile), ImportOptions.defaults(), console())
                                .onlyOne());
        DebugEpisode episode = new DebugEpisode(console(), links, watches);
        int status;
        try (DebugServer server =
                DebugServer.listen(port, LiveRuns.recordsOf(workspace().root()), episode)) {
            console().tell("Listening on 127.0.0.1:%d. Start the job with:".formatted(server.port()));
            console().out().println(server.variables());
            console().out().flush();
            status = episode.follow(server, unattended ? InputStream.nullInputStream() : System.in);
        }
        episode.recordings()
                .forEach(recording -> console()
                        .tell("The record is saved. See it with: ridgeline open --view timeline "
                                + Words.quote(LiveRuns.save(workspace(), recording))));
        return status;
    }

    private Watch parse(String text) {
        try {
            return Watch.parse(Words.split(text));
        } catch (CaptureException | IllegalArgumentException wrong) {
            throw wrongUsage("--watch '%s': %s".formatted(text, wrong.getMessage()));
        }
    }
}
