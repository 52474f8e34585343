package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What a command's arguments stand for: paths are imported if need be, and anything else must be a run's name.
 *
 * @param runs at least one
 * @param warnings the inputs that gave nothing, and what the search passed over
 */
record Inputs(List<RunAnalysis> runs, List<Warning> warnings, boolean someFailed) {
    /** An analysis repeats all other warnings of an import, since they are kept with the capture. */
    private static final Set<String> OF_THE_SEARCH = Set.of("unreadable", "entries_refused", "export_chosen");

    /** @throws RidgelineException if no input is usable */
    static Inputs resolve(
            Ridgeline ridgeline, Workspace workspace, List<String> arguments, ImportOptions options, Console console) {
        List<Path> paths = new ArrayList<>();
        Map<String, Set<String>> selections = new LinkedHashMap<>();
        List<Warning> failures = new ArrayList<>();
        List<Warning> warnings = new ArrayList<>();
        for (String argument : arguments) {
            if (!argument.isEmpty() && new File(argument).exists()) {
                paths.add(Path.of(argument));
            } else if (workspace.findRun(argument).isPresent()) {
                selections.put(argument, Set.of());
            } else {
                failures.add(Note.of(
                        "input_failed", "%s does not exist and is not the name of a run; check the path.", argument));
            }
        }
        if (!paths.isEmpty()) {
            try {
                Report<CaptureImport> report = TerminalImport.run(ridgeline, paths, options, console);
                addImported(report, selections, failures);
                report.warnings().stream()
                        .filter(warning -> OF_THE_SEARCH.contains(warning.code()))
                        .forEach(warnings::add);
            } catch (RidgelineException nothingFound) {
                failures.add(new Note("input_failed", String.valueOf(nothingFound.getMessage())));
            }
        }
        if (selections.isEmpty()) {
            failures.subList(0, failures.size() - 1).forEach(failure -> console.error(failure.message()));
            throw new RidgelineException(failures.get(failures.size() - 1).message());
        }
        warnings.addAll(0, failures);
        return new Inputs(
                selections.entrySet().stream()
                        .map(chosen -> RunAnalysis.of(workspace.run(chosen.getKey()))
                                .narrowed(chosen.getValue(), Set.of(), Set.of(), Set.of()))
                        .toList(),
                warnings,
                !failures.isEmpty());
    }

    RunAnalysis onlyOne() {
        if (runs.size() > 1) {
            throw new RidgelineException("This command takes one run, but the paths hold %d: %s. Name one of them."
                    .formatted(runs.size(), runs.stream().map(RunAnalysis::name).collect(Collectors.joining(", "))));
        }
        return runs.get(0);
    }

    Inputs map(UnaryOperator<RunAnalysis> change) {
        return new Inputs(runs.stream().map(change).toList(), warnings, someFailed);
    }

    int status() {
        return someFailed ? ExitStatus.SOME_FAILED : ExitStatus.DONE;
    }

    /** A path stands for the captures that are there now, though its run may hold more. */
    private static void addImported(
            Report<CaptureImport> report, Map<String, Set<String>> selections, List<Warning> failures) {
        Map<String, List<String>> capturesOfRun = new LinkedHashMap<>();
        for (CaptureImport row : report.rows()) {
            String run = row.run();
            if (run == null) {
                failures.add(new Note("input_failed", row.message()));
            } else {
                capturesOfRun.computeIfAbsent(run, unseen -> new ArrayList<>()).add(requireNonNull(row.capture()));
            }
        }
        capturesOfRun.forEach((run, captures) -> selections.putIfAbsent(run, Set.copyOf(captures)));
    }
}
