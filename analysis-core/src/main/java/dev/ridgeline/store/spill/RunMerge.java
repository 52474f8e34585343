package dev.ridgeline.store.spill;

import dev.ridgeline.io.DamagedFileException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;

/**
 * Merges the sorted runs of a spill file. Of two equal records, that of the earlier run comes first. A run usually stays
 * ahead for many records, which are then handed out as one stretch.
 */
final class RunMerge extends RecordCursor {
    /** So many records, and where their blocks lie in the file, each after its length. */
    record Extent(int records, long start, long end) {}

    private final FileChannel file;
    private final int keyFields;
    private final PackedBlock block;

    /** All runs read through it, so that each holds only its current records. */
    private final ByteBuffer packed;

    /** From {@link #first} on, those that have records left, in the order of their next ones. */
    private final Run[] runs;

    private int first;

    RunMerge(FileChannel file, List<Extent> extents, int width, int keyFields) throws IOException {
        super(width);
        this.file = file;
        this.keyFields = keyFields;
        this.block = new PackedBlock(width);
        this.packed = ByteBuffer.allocate(block.maxBytes() + Integer.BYTES);
        this.runs = new Run[extents.size()];
        for (first = runs.length - 1; first >= 0; first--) {
            runs[first] = new Run(extents.get(first));
            runs[first].load();
            moveFirstToItsPlace();
        }
        first = 0;
    }

    @Override
    boolean nextStretch() throws IOException {
        if (first < runs.length && runs[first].at == runs[first].filled && !runs[first].load()) {
            first++;
        }
        if (first == runs.length) {
            limit = offset = 0;
            return false;
        }
        moveFirstToItsPlace();
        Run run = runs[first];
        fields = run.records;
        offset = run.at;
        limit = first + 1 < runs.length ? run.endOfLeadOver(runs[first + 1]) : run.filled;
        run.at = limit;
        return true;
    }

    /** Where two runs take turns, the first probes settle it. */
    private void moveFirstToItsPlace() {
        Run run = runs[first];
        int low = first + 1;
        int high = runs.length;
        while (low < high) {
            int probe = low < first + 3 ? low : (low + high) >>> 1;
            if (run.precedes(run.at, runs[probe])) {
                high = probe;
            } else {
                low = probe + 1;
            }
        }
        if (low == first + 2) {
            runs[first] = runs[first + 1];
        } else {
            System.arraycopy(runs, first + 1, runs, first, low - first - 1);
        }
        runs[low - 1] = run;
    }

    private final class Run {
        private final long[] records = new long[PackedBlock.RECORDS * width];
        private final long end;
        private long position;
        private int nextBlockBytes;
        private int unread;
        private int at;
        private int filled;

        Run(Extent extent) throws IOException {
            position = extent.start;
            end = extent.end;
            unread = extent.records;
            read();
        }

        /** Whether the record at that offset comes before the other's next one. */
        boolean precedes(int record, Run other) {
            int order = RecordSorter.compare(records, record, other.records, other.at, keyFields);
            return order < 0 || (order == 0 && end < other.end);
        }

        /** The next record is known to lead. The search doubles its step, and then halves it. */
        int endOfLeadOver(Run other) {
            int leading = at;
            int step = width;
            for (; leading + step < filled && precedes(leading + step, other); step *= 2) {
                leading += step;
            }
            for (step /= 2; step >= width; step /= 2) {
                leading += leading + step < filled && precedes(leading + step, other) ? step : 0;
            }
            return leading + width;
        }

        /** Returns whether there was another block. */
        boolean load() throws IOException {
            int count = Math.min(unread, PackedBlock.RECORDS);
            if (count == 0) {
                return false;
            }
            read();
            block.unpack(packed.array(), count, records);
            unread -= count;
            at = 0;
            filled = count * width;
            return true;
        }

        /** Reads the next block, and with it the length of the one after it. */
        private void read() throws IOException {
            packed.clear().limit((int) Math.min(nextBlockBytes + Integer.BYTES, end - position));
            while (packed.hasRemaining()) {
                int count = file.read(packed, position);
                if (count < 0) {
                    throw new DamagedFileException("store.spill_cut");
                }
                position += count;
            }
            nextBlockBytes = position < end ? packed.getInt(nextBlockBytes) : 0;
        }
    }
}
