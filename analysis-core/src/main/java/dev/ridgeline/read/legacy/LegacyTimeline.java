package dev.ridgeline.read.legacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.read.io.BatchWriter;
import dev.ridgeline.read.io.DecimalParser;
import dev.ridgeline.read.table.CsvTable;
import dev.ridgeline.read.table.LegacyStepTable;
import dev.ridgeline.read.trace.TraceReader;
import dev.ridgeline.read.trace.TraceRules;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one rank's timeline onto the clock of its step file. */
public final class LegacyTimeline {
    private static final String AI_CPU_PROCESS = "9000";
    private static final String SEGMENTS_PROCESS = "10000";
    private static final int DEVICES_PER_SERVER = 8;

    private record Rules(Set<String> aiCoreProcesses, long shiftNs) implements TraceRules {
        @Override
        public @Nullable SliceKind kindIn(String process) {
            return aiCoreProcesses.contains(process) || process.equals(AI_CPU_PROCESS)
                    ? SliceKind.KERNEL
                    : SliceKind.DERIVED;
        }

        @Override
        public String nameArgument() {
            return "fullname";
        }

        @Override
        public String typeArgument() {
            return "type";
        }
    }

    private LegacyTimeline() {}

    /** @param origin the file that says where the timeline's zero lies, if there is one */
    public static void read(Path file, @Nullable Path origin, int rank, CaptureSink sink, Progress progress)
            throws IOException {
        // The process is the device, which is the rank only on the first server.
        Set<String> aiCore = Set.copyOf(List.of(Integer.toString(rank), Integer.toString(rank % DEVICES_PER_SERVER)));
        long shiftNs = origin == null ? Missing.VALUE : originOf(origin, file, aiCore);
        if (shiftNs == Missing.VALUE) {
            sink.facts().kernelsOffClock = true;
            sink.facts().note(WarningCode.CLOCK_UNKNOWN, "read.legacy_clock", file.getFileName(), rank);
        }
        new TraceReader(file, sink, new Rules(aiCore, shiftNs == Missing.VALUE ? 0 : shiftNs)).read(progress);
        BatchWriter feed = new BatchWriter(sink, progress);
        aiCore.forEach(process -> name(feed, process, "AI Core", 13));
        name(feed, AI_CPU_PROCESS, "AI CPU", 14);
        name(feed, SEGMENTS_PROCESS, "Communication (timeline's copy)", 30);
        feed.flush();
    }

    private static void name(BatchWriter feed, String process, String name, long sortIndex) {
        feed.batch.names.process(process).name = name;
        feed.batch.names.process(process).sortIndex = sortIndex;
    }

    private static long originOf(Path origin, Path timeline, Set<String> aiCore) throws IOException {
        if (String.valueOf(origin.getFileName()).toLowerCase(Locale.ROOT).startsWith("min_cycle_counter")) {
            try (InputStream in = SourceStreams.openAsUtf8(origin, Progress.NONE)) {
                return DecimalParser.scaled(
                        new String(in.readNBytes(100), UTF_8).replace("\uFEFF", ""), LegacyStepTable.TICKS);
            }
        }
        long firstOnClockNs = Long.MAX_VALUE;
        try (CsvTable table = new CsvTable(origin, new SourceMetadata(), Progress.NONE, "start_time(ms)")) {
            int start = table.requiredColumn("start_time(ms)");
            while (table.next()) {
                long startNs = table.timestamp(start, DecimalParser.MILLIS);
                firstOnClockNs = startNs == Missing.VALUE ? firstOnClockNs : Math.min(firstOnClockNs, startNs);
            }
        }
        FirstKernel first = new FirstKernel(aiCore);
        new TraceReader(timeline, first, TraceRules.USUAL).read(Progress.NONE);
        return firstOnClockNs == Long.MAX_VALUE || first.startNs == Long.MAX_VALUE
                ? Missing.VALUE
                : firstOnClockNs - first.startNs;
    }

    /** Keeps nothing but the earliest start of an AI Core kernel. */
    private static final class FirstKernel implements CaptureSink {
        private final Set<String> processes;
        private final SourceMetadata facts = new SourceMetadata();
        private long startNs = Long.MAX_VALUE;

        FirstKernel(Set<String> processes) {
            this.processes = processes;
        }

        @Override
        public void add(EventBatch batch) {
            long[] fields = batch.slices.fields();
            for (int at = 0; at < batch.slices.length(); at += EventBatch.Slice.WIDTH) {
                if (processes.contains(batch.lanes
                        .get((int) fields[at + EventBatch.Slice.LANE])
                        .process())) {
                    startNs = Math.min(startNs, fields[at + EventBatch.Slice.START]);
                }
            }
        }

        @Override
        public void addCollectiveTiming(CollectiveTiming timing) {}

        @Override
        public SourceMetadata facts() {
            return facts;
        }
    }
}
