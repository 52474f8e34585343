package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.bridge.CaptureImporter;
import dev.ridgeline.bridge.DeviceAndCaptureTables;
import dev.ridgeline.capture.drivers.CaptureControl;
import dev.ridgeline.capture.drivers.CaptureListener;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.session.CaptureResult;
import dev.ridgeline.capture.session.CaptureSession;
import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.io.OutputErrors;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javafx.stage.Stage;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One of the {@code capture} commands. Its settings are added to these options. */
@Command
final class CaptureMethodCommand extends Subcommand implements CaptureListener {
    private final CaptureMethod method;
    private final List<Warning> told = new CopyOnWriteArrayList<>();
    private int toldTenths;

    @Mixin
    private HostOptions where = new HostOptions();

    @Option(names = "--dry-run", order = 70, descriptionKey = "capture.dry-run")
    private boolean dryRun;

    @Option(names = "--into", order = 71, paramLabel = "DIR", descriptionKey = "capture.into")
    private @Nullable Path into;

    @Option(names = "--name", order = 72, paramLabel = "NAME", descriptionKey = "capture.name")
    private String name = "";

    @Option(names = "--open", order = 73, descriptionKey = "capture.open")
    private boolean opens;

    @Option(names = "--format", order = 74, paramLabel = "FORMAT", descriptionKey = "capture.format")
    private @Nullable TableFormat format;

    @Option(names = "-o", order = 75, paramLabel = "FILE", descriptionKey = "capture.file")
    private @Nullable Path file;

    CaptureMethodCommand(CaptureMethod method) {
        this.method = method;
    }

    @Override
    public void log(Message line) {
        console().tell(line);
    }

    @Override
    public void warn(WarningCode code, Message message) {
        Note note = new Note(code, message);
        told.add(note);
        console().warn(note);
    }

    @Override
    public void entered(Stage stage) {
        if (stage == Stage.RECORDING) {
            log(Message.of("cli.recording"));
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
    int run(CommandContext context) {
        CaptureRequest request = CaptureCommand.requestOf(method, spec());
        if (!request.faults().isEmpty()) {
            throw wrongUsage(request.faults().entrySet().stream()
                    .map(fault -> Message.of("common.subject", fault.getKey().title(), fault.getValue()))
                    .reduce((first, second) -> Message.of("common.clauses", first, second))
                    .orElseThrow());
        }
        CaptureControl control = new CaptureControl(this);
        CaptureSession session = new CaptureSession(where.site(), request, new TerminalPrompts(console()), control);
        if (dryRun) {
            return print(session.dryRun(console().language()));
        }
        CaptureResult result =
                withSignalHandlers(control, () -> session.run(CaptureImporter.downloadsOf(root().workspace()), into));
        if (!result.printed().isEmpty()) {
            return print(result.printed() + "\n");
        }
        int status = result.someRaw() ? ExitStatus.SOME_FAILED : ExitStatus.DONE;
        if (result.here().isEmpty()) {
            write(DeviceAndCaptureTables.onTarget(result), "");
            return status;
        }
        int imported = importResult(result, context);
        return imported == ExitStatus.DONE ? status : imported;
    }

    private int importResult(CaptureResult result, CommandContext context) {
        Report<CaptureImport> report = TerminalImport.run(
                context,
                result.here(),
                name.isBlank()
                        ? CaptureImporter.optionsFor(result)
                        : ImportOptions.defaults().withName(name));
        List<RunCoverage> runs = ImportCommand.coverageOf(report, context);
        List<Warning> missing = CaptureImporter.missing(result.expected(), report, context.workspace());
        write(
                StepTables.imports(report, runs).withWarningsFirst(missing),
                runs.isEmpty() ? "" : runs.get(0).run());
        int status = ImportCommand.statusOf(report, console());
        if (opens && !runs.isEmpty()) {
            try {
                root().window
                        .show(WindowOpener.Request.of(
                                root().workspace(), runs.get(0).run(), WindowOpener.View.TIMELINE));
            } catch (WindowOpener.Unavailable none) {
                log(Message.of("cli.timeline_not_opened", none.text()));
            }
        }
        return status == ExitStatus.DONE && !missing.isEmpty() ? ExitStatus.SOME_FAILED : status;
    }

    private void write(ResultTable<?> table, String run) {
        OutputOptions.of(format, file).write(table.withWarningsFirst(told), console(), told);
        if (!run.isEmpty() && !opens) {
            log(Message.of("cli.next", ShellQuoting.join(List.of("ridgeline", "open", run))));
        }
    }

    private int print(String text) {
        if (format == TableFormat.JSON) {
            write(ResultTable.<String>of(List.of(), List.of()).with("text", text), "");
        } else if (file != null) {
            try {
                Files.writeString(file, text);
            } catch (IOException failure) {
                throw OutputErrors.cannotWrite(file, failure);
            }
        } else {
            console().out().print(text);
        }
        return ExitStatus.DONE;
    }

    private static CaptureResult withSignalHandlers(CaptureControl control, Supplier<CaptureResult> work) {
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
