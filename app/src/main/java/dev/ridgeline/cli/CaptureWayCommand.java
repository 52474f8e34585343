package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.bridge.CaptureTables;
import dev.ridgeline.bridge.Landing;
import dev.ridgeline.capture.drivers.Control;
import dev.ridgeline.capture.drivers.Journal;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.session.CaptureSession;
import dev.ridgeline.capture.session.Outcome;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Way;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.ResultTables;
import dev.ridgeline.export.TableFormat;
import dev.ridgeline.model.Failures;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.stage.Stage;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** One of the {@code capture} commands. Its settings are added to these options. */
@CommandLine.Command
final class CaptureWayCommand extends Subcommand implements Journal {
    private final Way way;
    private final List<Warning> told = new CopyOnWriteArrayList<>();
    private int toldTenths;

    @CommandLine.Mixin
    private SiteOptions where = new SiteOptions();

    @CommandLine.Option(
            names = "--dry-run",
            order = 70,
            description = "Print what would be run and written, and change nothing.")
    private boolean dryRun;

    @CommandLine.Option(
            names = "--into",
            order = 71,
            paramLabel = "DIR",
            description = "Where to download to. Default: the workspace's downloads folder.")
    private @Nullable Path into;

    @CommandLine.Option(
            names = "--name",
            order = 72,
            paramLabel = "NAME",
            description = "The run's name. Default: its folder's.")
    private String name = "";

    @CommandLine.Option(names = "--open", order = 73, description = "Then open the timeline.")
    private boolean opens;

    @CommandLine.Option(
            names = "--format",
            order = 74,
            paramLabel = "FORMAT",
            description = "Of the result: table (default), json, csv, tsv or markdown.")
    private @Nullable TableFormat format;

    @CommandLine.Option(
            names = "-o",
            order = 75,
            paramLabel = "FILE",
            description = "Write the result to this file instead of standard output.")
    private @Nullable Path file;

    CaptureWayCommand(Way way) {
        this.way = way;
    }

    @Override
    public void tell(String line) {
        console().tell(line);
    }

    @Override
    public void warn(String code, String message) {
        Note note = new Note(code, message);
        told.add(note);
        console().warn(note);
    }

    @Override
    public void entered(Stage stage) {
        if (stage == Stage.RECORDING) {
            tell("Recording. Ctrl+C stops, and keeps what was recorded.");
        }
    }

    @Override
    public synchronized void downloaded(long bytes, long of) {
        int tenths = (int) (10 * bytes / Math.max(1, of));
        if (console().interactive() && tenths > toldTenths) {
            toldTenths = tenths;
            console().err().print(10 * tenths + (tenths < 10 ? "% " : "%\n"));
            console().err().flush();
        }
    }

    @Override
    int run(Ridgeline ridgeline) {
        Request request = CaptureCommand.requestOf(way, spec());
        if (!request.faults().isEmpty()) {
            throw wrongUsage(request.faults().entrySet().stream()
                    .map(fault -> fault.getKey().title() + " " + fault.getValue())
                    .collect(Collectors.joining("; ")));
        }
        Control control = new Control(this);
        CaptureSession session = new CaptureSession(where.site(), request, new TerminalPrompts(console()), control);
        if (dryRun) {
            return print(session.dryRun());
        }
        Outcome outcome = heedingSignals(control, () -> session.run(Landing.downloadsOf(root().workspace()), into));
        if (!outcome.printed().isEmpty()) {
            return print(outcome.printed() + "\n");
        }
        int status = outcome.someRaw() ? ExitStatus.SOME_FAILED : ExitStatus.DONE;
        if (outcome.here().isEmpty()) {
            write(CaptureTables.onTarget(outcome), "");
            return status;
        }
        int imported = land(outcome, ridgeline);
        return imported == ExitStatus.DONE ? status : imported;
    }

    private int land(Outcome outcome, Ridgeline ridgeline) {
        Report<CaptureImport> report = TerminalImport.run(
                ridgeline,
                outcome.here(),
                name.isBlank()
                        ? Landing.optionsFor(outcome)
                        : ImportOptions.defaults().withName(name),
                console());
        List<RunCoverage> runs = ImportCommand.coverageOf(report, ridgeline);
        List<Warning> missing = Landing.missing(outcome.wanted(), report, workspace());
        write(
                ResultTables.imports(report, runs).withWarningsFirst(missing),
                runs.isEmpty() ? "" : runs.get(0).run());
        int status = ImportCommand.statusOf(report, console());
        if (opens && !runs.isEmpty()) {
            try {
                root().window
                        .show(Window.Request.of(root().workspace(), runs.get(0).run(), Window.View.TIMELINE));
            } catch (Window.Unavailable none) {
                tell("The timeline was not opened. " + none.getMessage());
            }
        }
        return status == ExitStatus.DONE && !missing.isEmpty() ? ExitStatus.SOME_FAILED : status;
    }

    private void write(ResultTable<?> table, String run) {
        OutputOptions.of(format, file).write(table.withWarningsFirst(told), console(), told);
        if (!run.isEmpty() && !opens) {
            tell("Next: " + Words.join(List.of("ridgeline", "open", run)));
        }
    }

    private int print(String text) {
        if (format == TableFormat.JSON) {
            write(ResultTable.<String>of(List.of(), List.of()).with("text", text), "");
        } else if (file != null) {
            try {
                Files.writeString(file, text);
            } catch (IOException failure) {
                throw Failures.cannotWrite(file, failure);
            }
        } else {
            console().out().print(text);
        }
        return ExitStatus.DONE;
    }

    private static Outcome heedingSignals(Control control, Supplier<Outcome> work) {
        Object onInterrupt = Signals.register("INT", control::stopOrCancel);
        Object onTermination = Signals.register("TERM", control::cancel);
        try {
            return work.get();
        } finally {
            Signals.unregister("INT", onInterrupt);
            Signals.unregister("TERM", onTermination);
        }
    }
}
