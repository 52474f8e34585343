package dev.ridgeline.store.spill;

import dev.ridgeline.io.DamagedFileException;
import it.unimi.dsi.fastutil.objects.ObjectHeapPriorityQueue;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Merges the sorted runs of a spill file. Of two equal records, that of the earlier run comes first. */
final class RunMerge extends RecordCursor {
    private static final int READ_BYTES = 32 * 1024;

    private final FileChannel file;
    private final int width;
    private final int keyFields;

    private final ObjectHeapPriorityQueue<Run> runs = new ObjectHeapPriorityQueue<>(this::compareRuns);
    private @Nullable Run current;

    RunMerge(FileChannel file, long[] runStarts, int width, int keyFields) throws IOException {
        this.file = file;
        this.width = width;
        this.keyFields = keyFields;
        for (int index = 0; index + 1 < runStarts.length; index++) {
            Run run = new Run(runStarts[index], runStarts[index + 1]);
            if (run.advance()) {
                runs.enqueue(run);
            }
        }
    }

    @Override
    public boolean next() throws IOException {
        // A run usually stays ahead for many records, so it is kept out of the heap.
        if (current == null || !current.advance()) {
            current = runs.isEmpty() ? null : runs.dequeue();
        } else if (!runs.isEmpty() && compareRuns(current, runs.first()) > 0) {
            runs.enqueue(current);
            current = runs.dequeue();
        }
        if (current == null) {
            return false;
        }
        fields = current.record;
        return true;
    }

    private int compareRuns(Run left, Run right) {
        int order = RecordSorter.compare(left.record, 0, right.record, 0, keyFields);
        return order != 0 ? order : Long.compare(left.end, right.end);
    }

    private final class Run {
        private final byte[] bytes = new byte[READ_BYTES + PackedRecords.MAX_BYTES];
        private final long[] record = new long[width];
        private final long end;
        private long position;
        private int at;
        private int filled;

        Run(long start, long end) {
            this.position = start;
            this.end = end;
        }

        boolean advance() throws IOException {
            if (filled - at < PackedRecords.MAX_BYTES && !refill()) {
                return false;
            }
            at = PackedRecords.unpack(bytes, at, record);
            return true;
        }

        /** Returns whether any record is left. */
        private boolean refill() throws IOException {
            int kept = filled - at;
            System.arraycopy(bytes, at, bytes, 0, kept);
            at = 0;
            filled = (int) Math.min(READ_BYTES, kept + end - position);
            for (ByteBuffer block = ByteBuffer.wrap(bytes, kept, filled - kept); block.hasRemaining(); ) {
                int read = file.read(block, position);
                if (read < 0) {
                    throw new DamagedFileException("store.spill_cut");
                }
                position += read;
            }
            return filled > 0;
        }
    }
}
