package dev.ridgeline.store.spill;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges the sorted runs of a spill file. Of two equal records, that of the earlier run comes first. */
final class RunMerge extends RecordCursor {
    private static final int READ_BYTES = 64 * 1024;

    private final FileChannel file;
    private final int width;
    private final int keyFields;
    private final ByteBuffer bytes = ByteBuffer.allocate(READ_BYTES).order(ByteOrder.nativeOrder());
    private final PriorityQueue<Run> waiting = new PriorityQueue<>(this::compareRuns);
    private @Nullable Run current;

    RunMerge(FileChannel file, long[] runStarts, int width, int keyFields) throws IOException {
        this.file = file;
        this.width = width;
        this.keyFields = keyFields;
        for (int index = 0; index + 1 < runStarts.length; index++) {
            Run run = new Run(runStarts[index], runStarts[index + 1]);
            if (run.advance()) {
                waiting.add(run);
            }
        }
    }

    @Override
    public boolean next() throws IOException {
        Run run = current;
        if (run == null || !run.advance()) {
            run = waiting.poll();
        } else if (!waiting.isEmpty() && compareRuns(run, waiting.element()) > 0) {
            // Runs rarely interleave, so most records cost one comparison and no change to the queue.
            waiting.add(run);
            run = waiting.poll();
        }
        current = run;
        if (run == null) {
            return false;
        }
        fields = run.block;
        offset = run.at;
        return true;
    }

    private int compareRuns(Run left, Run right) {
        int order = RecordSorter.compare(left.block, left.at, right.block, right.at, keyFields);
        return order != 0 ? order : Long.compare(left.end, right.end);
    }

    private final class Run {
        private final long[] block = new long[READ_BYTES / Long.BYTES / width * width];
        private final long end;
        private long position;
        private int at = -width;
        private int filled;

        Run(long start, long end) {
            this.position = start;
            this.end = end;
        }

        boolean advance() throws IOException {
            at += width;
            return at < filled || refill();
        }

        private boolean refill() throws IOException {
            filled = (int) Math.min(block.length, (end - position) / Long.BYTES);
            at = 0;
            bytes.clear().limit(filled * Long.BYTES);
            while (bytes.hasRemaining()) {
                int read = file.read(bytes, position);
                if (read < 0) {
                    throw new EOFException("a temporary file of the import was cut short");
                }
                position += read;
            }
            bytes.flip().asLongBuffer().get(block, 0, filled);
            return filled > 0;
        }
    }
}
