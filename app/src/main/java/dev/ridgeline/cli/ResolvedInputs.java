package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.tables.RunSummaryTables;
import dev.ridgeline.ingest.Reimport;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a command's arguments stand for: paths are imported if need be, and anything else must be a run's name.
 *
 * @param runs at least one
 * @param warnings the inputs that gave nothing, and what the search passed over
 */
record ResolvedInputs(List<RunAnalysis> runs, List<Warning> warnings, boolean someFailed) {

    /** @throws RidgelineException if no input is usable */
    static ResolvedInputs resolve(CommandContext context, List<String> arguments, ImportOptions options) {
        Workspace workspace = context.workspace();
        List<Path> paths = new ArrayList<>();
        Map<String, Set<String>> selections = new LinkedHashMap<>();
        List<Note> failures = new ArrayList<>();
        List<Warning> warnings = new ArrayList<>();
        for (String argument : arguments) {
            if (!argument.isEmpty() && new File(argument).exists()) {
                paths.add(Path.of(argument));
            } else if (workspace.findRun(argument).isPresent()) {
                Reimport.outdatedCaptures(workspace, argument);
                selections.put(argument, Set.of());
            } else {
                failures.add(Note.of(WarningCode.INPUT_FAILED, "cli.no_such_input", argument));
            }
        }
        if (!paths.isEmpty()) {
            try {
                Report<CaptureImport> report = TerminalImport.run(context, paths, options.withEarlierKept(true));
                addImported(report, selections, failures);
                // An analysis repeats all other warnings of an import, since they are kept with the capture.
                warnings.addAll(Note.select(
                        report.warnings(),
                        WarningCode.UNREADABLE,
                        WarningCode.FILE_PASSED_OVER,
                        WarningCode.ENTRIES_REFUSED,
                        WarningCode.EXPORT_CHOSEN,
                        WarningCode.EARLIER_KEPT));
            } catch (RidgelineException nothingFound) {
                failures.add(new Note(WarningCode.INPUT_FAILED, Message.reason(nothingFound)));
            }
        }
        if (selections.isEmpty()) {
            failures.subList(0, failures.size() - 1).forEach(failure -> context.console.error(failure.text()));
            throw new UserException(failures.get(failures.size() - 1).text());
        }
        warnings.addAll(0, Lists.concat(context.takeRecoveryNotes(), failures));
        return new ResolvedInputs(
                selections.entrySet().stream()
                        .map(chosen -> RunAnalysis.of(workspace.run(chosen.getKey()))
                                .narrowed(chosen.getValue(), Set.of(), Set.of(), Set.of()))
                        .toList(),
                warnings,
                !failures.isEmpty());
    }

    RunAnalysis onlyOne() {
        if (runs.size() > 1) {
            throw new UserException(
                    "cli.one_run",
                    runs.size(),
                    runs.stream().map(RunAnalysis::name).toList());
        }
        return runs.get(0);
    }

    /** For a question that a summary cannot answer. */
    ResolvedInputs withTimelines() {
        List<Warning> partly = new ArrayList<>();
        for (RunAnalysis each : runs) {
            StoredRun.Job job = each.run.job();
            if (each.run.members().isEmpty()) {
                throw new UserException("cli.only_summary", each.name(), RunSummaryTables.COMMANDS);
            } else if (job != null && each.run.members().size() < job.captures()) {
                partly.add(Note.of(
                        WarningCode.PART_OF_RUN,
                        "cli.part_of_run",
                        each.name(),
                        each.run.members().size(),
                        job.captures()));
            }
        }
        return new ResolvedInputs(runs, Lists.concat(warnings, partly), someFailed);
    }

    ResolvedInputs map(UnaryOperator<RunAnalysis> change) {
        return new ResolvedInputs(runs.stream().map(change).toList(), warnings, someFailed);
    }

    int status() {
        return someFailed ? ExitStatus.SOME_FAILED : ExitStatus.DONE;
    }

    /** A path stands for the captures that are there now, though its run may hold more. */
    private static void addImported(
            Report<CaptureImport> report, Map<String, Set<String>> selections, List<Note> failures) {
        Map<String, List<String>> capturesOfRun = new LinkedHashMap<>();
        for (CaptureImport row : report.rows()) {
            String run = row.run();
            if (run == null) {
                failures.add(Note.of(WarningCode.INPUT_FAILED, "common.embedded", row));
            } else {
                capturesOfRun
                        .computeIfAbsent(run, unseen -> new ArrayList<>())
                        .addAll(Stream.ofNullable(row.capture()).toList());
            }
        }
        capturesOfRun.forEach((run, captures) -> selections.putIfAbsent(run, Set.copyOf(captures)));
    }
}
