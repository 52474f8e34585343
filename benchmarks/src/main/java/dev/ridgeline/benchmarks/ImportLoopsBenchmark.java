package dev.ridgeline.benchmarks;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.read.trace.TraceReader;
import dev.ridgeline.read.trace.TraceRules;
import dev.ridgeline.store.spill.RecordCursor;
import dev.ridgeline.store.spill.RecordSorter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** The loops in which an import spends its time, once they are compiled. All times are for one slice. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(ImportLoopsBenchmark.SLICES)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsAppend = "-XX:ActiveProcessorCount=1")
public class ImportLoopsBenchmark {
    static final int SLICES = 200_000;

    private final Path folder;
    private final Path trace;
    private final long[] starts =
            new SplittableRandom(3).longs(SLICES, 0, 5_000).toArray();

    public ImportLoopsBenchmark() {
        try {
            folder = Files.createTempDirectory("ridgeline-benchmark");
            trace = folder.resolve("trace.json");
            try (Writer out = Files.newBufferedWriter(trace)) {
                NestedTrace.write(SLICES, out);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @TearDown
    public void deleteFiles() throws IOException {
        PathUtils.deleteDirectory(folder);
    }

    @Benchmark
    public long floor() throws IOException {
        try (JsonParser parser = new JsonFactory().createParser(trace.toFile())) {
            return JsonScanBaseline.countTokens(parser);
        }
    }

    /** Scans, decodes and interns the events, and compresses their arguments, on one thread. */
    @Benchmark
    public void parse(Blackhole consumer) throws IOException {
        SourceMetadata facts = new SourceMetadata();
        CaptureSink sink = new CaptureSink() {
            @Override
            public void add(EventBatch batch) {
                consumer.consume(batch);
            }

            @Override
            public void addCollectiveTiming(CollectiveTiming timing) {}

            @Override
            public SourceMetadata facts() {
                return facts;
            }
        };
        new TraceReader(trace, sink, TraceRules.USUAL).read(Progress.NONE);
    }

    /** Sorts records that are nearly in order, through a spill file. */
    @Benchmark
    public long sortAndMerge() throws IOException {
        try (RecordSorter sorter = new RecordSorter(EventBatch.Slice.WIDTH, EventBatch.Slice.LABEL, 2 << 20, folder)) {
            for (int slice = 0; slice < SLICES; slice++) {
                sorter.add(
                        slice % 15,
                        slice * 100L - starts[slice],
                        -starts[slice],
                        slice,
                        slice % 500,
                        slice,
                        0,
                        slice * 40L);
            }
            long sum = 0;
            for (RecordCursor cursor = sorter.sorted(); cursor.next(); ) {
                sum += cursor.get(EventBatch.Slice.START);
            }
            return sum;
        }
    }
}
