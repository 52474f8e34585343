package dev.ridgeline.samples.text;

import dev.ridgeline.samples.answers.StepAnswer;
import dev.ridgeline.samples.job.ProfilerSettings;
import dev.ridgeline.samples.job.Tensor;
import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.Kernel;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.schedule.Streams;
import dev.ridgeline.samples.vendor.Units;
import dev.ridgeline.samples.vendor.VendorCapture;
import dev.ridgeline.samples.vendor.VendorNames;
import dev.ridgeline.samples.vendor.VendorStepRow;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The CSV files beside the timeline. */
final class CsvTables {
    private static final String STEP_HEADER = "Step,Computing,Communication(Not Overlapped),Overlapped,Communication,"
            + "Free,Stage,Bubble,Communication(Not Overlapped and Exclude Receive),Preparing";
    private static final List<String> LEVEL0_COLUMNS =
            List.of("Name", "Type", "Accelerator Core", "Start Time(us)", "Duration(us)", "Wait Time(us)", "Block Dim");
    private static final List<String> LEVEL1_COLUMNS = List.of(
            "Model ID",
            "Task ID",
            "Stream ID",
            "Name",
            "Type",
            "OP State",
            "Accelerator Core",
            "Start Time(us)",
            "Duration(us)",
            "Wait Time(us)",
            "Block Dim",
            "Mix Block Dim",
            "HF32 Eligible",
            "Input Shapes",
            "Input Data Types",
            "Input Formats",
            "Output Shapes",
            "Output Data Types",
            "Output Formats",
            "Context ID");

    /** Cells by column; a missing one is not available. */
    private record Row(Span span, Map<String, String> cells) {}

    private CsvTables() {}

    static void writeStepTraceTime(VendorCapture capture, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(STEP_HEADER + "\n");
            for (StepAnswer step : capture.stepTable()) {
                out.write(step.step() == null ? "" : step.step());
                for (BigDecimal cell : VendorStepRow.micros(step)) {
                    out.write("," + cell.toPlainString());
                }
                out.write("\n");
            }
        }
    }

    static void writeKernelDetails(VendorCapture capture, Path file) throws IOException {
        ProfilerSettings recording = capture.recording();
        List<String> columns = new ArrayList<>(recording.detailed() ? LEVEL1_COLUMNS : LEVEL0_COLUMNS);
        if (recording.stepMarkers()) {
            columns.add(0, "Step Id");
        }
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(String.join(",", columns) + "\n");
            long previousEndNs = Long.MAX_VALUE;
            for (Step step : capture.steps()) {
                for (Row row : rowsByStart(step, recording.detailed())) {
                    Map<String, String> cells = row.cells();
                    cells.put("Step Id", Integer.toString(step.number()));
                    cells.put("Model ID", Long.toString(VendorNames.NO_ID));
                    // The tab keeps a spreadsheet from rounding the timestamp.
                    cells.put("Start Time(us)", micros(row.span().startNs()) + "\t");
                    cells.put("Duration(us)", micros(row.span().durationNs()));
                    cells.put("Wait Time(us)", micros(Math.max(0, row.span().startNs() - previousEndNs)));
                    out.write(columns.stream()
                            .map(column -> cells.getOrDefault(column, VendorNames.NOT_AVAILABLE))
                            .collect(Collectors.joining(",", "", "\n")));
                    previousEndNs = row.span().endNs();
                }
            }
        }
    }

    private static List<Row> rowsByStart(Step step, boolean detailed) {
        return Stream.concat(
                        step.device().kernels().stream().map(kernel -> kernelRow(kernel, detailed)),
                        step.device().collectives().stream().map(collective -> collectiveRow(collective, detailed)))
                .sorted(Comparator.comparingLong(row -> row.span().startNs()))
                .toList();
    }

    private static Row kernelRow(Kernel kernel, boolean detailed) {
        Map<String, String> cells = new HashMap<>();
        cells.put("Name", kernel.operator().kernelName());
        cells.put("Block Dim", detailed ? "24" : "0");
        if (detailed) {
            cells.put("Task ID", Integer.toString(kernel.taskId()));
            cells.put("Stream ID", Integer.toString(Streams.COMPUTE));
            cells.put("Type", kernel.operator().type());
            cells.put("OP State", "dynamic");
            cells.put("Accelerator Core", VendorNames.core(kernel.operator()));
            cells.put("Mix Block Dim", "0");
            cells.put("HF32 Eligible", "NO");
            putTensors(cells, "Input", kernel.operands().inputs());
            putTensors(cells, "Output", kernel.operands().outputs());
        }
        return new Row(kernel.span(), cells);
    }

    private static void putTensors(Map<String, String> cells, String side, List<Tensor> tensors) {
        if (!tensors.isEmpty()) {
            // Shapes are quoted twice, so one pair of quotes survives CSV decoding.
            cells.put(side + " Shapes", "\"\"" + VendorNames.kernelShapes(tensors) + "\"\"");
            cells.put(side + " Data Types", VendorNames.kernelTypes(tensors));
            cells.put(side + " Formats", VendorNames.kernelFormats(tensors));
        }
    }

    private static Row collectiveRow(Collective collective, boolean detailed) {
        Map<String, String> cells = new HashMap<>();
        cells.put("Name", VendorNames.collective(collective));
        cells.put("Type", detailed ? VendorNames.operatorType(collective) : VendorNames.NOT_AVAILABLE);
        cells.put("Accelerator Core", "HCCL");
        cells.put("Block Dim", "0");
        return new Row(collective.span(), cells);
    }

    private static String micros(long ns) {
        return Units.micros(ns).toPlainString();
    }
}
