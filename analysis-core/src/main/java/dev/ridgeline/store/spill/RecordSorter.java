package dev.ridgeline.store.spill;

import dev.ridgeline.batch.LongRecords;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stable external sort of fixed-width records of longs, by their first fields.
 *
 * <p>Field 0 must be a small non-negative number, such as a lane. Traces interleave lanes but are nearly in order
 * within each, so a counting sort on that field leaves the merge sort little to do.
 * Another thread sorts a full buffer and writes it to disk as a run, and the cursor merges the runs; a small input never touches the disk.
 */
public final class RecordSorter implements Closeable {
    private static final int WRITE_BYTES = 256 * 1024;

    private final int width;
    private final int keyFields;
    private final int capacity;
    private final Path directory;
    private final LongArrayList runStarts = LongArrayList.of(0);
    private long[] buffer = new long[0];
    private int length;

    /** The buffer before this one, which another thread writes out meanwhile. */
    private long[] spare = new long[0];

    private AsyncFileTask writing = AsyncFileTask.NOTHING;
    private @Nullable FileChannel spill;

    public RecordSorter(int width, int keyFields, int bufferBytes, Path directory) {
        this.width = width;
        this.keyFields = keyFields;
        this.capacity = Math.max(1, bufferBytes / Long.BYTES / width) * width;
        this.directory = directory;
    }

    /** Makes room for a record and returns its offset. Ask for {@link #fields()} afterwards, and set them all. */
    public int append() throws IOException {
        if (length == buffer.length) {
            makeRoom();
        }
        length += width;
        return length - width;
    }

    public long[] fields() {
        return buffer;
    }

    public void add(long... record) throws IOException {
        int at = append();
        System.arraycopy(record, 0, buffer, at, width);
    }

    public void addAll(LongRecords records) throws IOException {
        for (int from = 0; from < records.length(); ) {
            if (length == buffer.length) {
                makeRoom();
            }
            int part = Math.min(records.length() - from, buffer.length - length);
            System.arraycopy(records.fields(), from, buffer, length, part);
            length += part;
            from += part;
        }
    }

    /** Walks all that was added. It may be called again, but nothing may be added any more. */
    public RecordCursor sorted() throws IOException {
        if (spill == null) {
            return new BufferCursor(buffer, sortedOffsets(buffer, length));
        }
        if (length > 0) {
            startRun();
        }
        writing.await();
        buffer = new long[0];
        spare = buffer;
        return new RunMerge(spill, runStarts.toLongArray(), width, keyFields);
    }

    @Override
    public void close() throws IOException {
        writing.close();
        buffer = new long[0];
        spare = buffer;
        length = 0;
        if (spill != null) {
            spill.close();
        }
    }

    static int compare(long[] left, int leftAt, long[] right, int rightAt, int keyFields) {
        for (int field = 0; field < keyFields; field++) {
            if (left[leftAt + field] != right[rightAt + field]) {
                return left[leftAt + field] < right[rightAt + field] ? -1 : 1;
            }
        }
        return 0;
    }

    private void makeRoom() throws IOException {
        if (buffer.length < capacity) {
            buffer = Arrays.copyOf(buffer, (int) Math.min(capacity, Math.max(width * 256L, buffer.length * 4L)));
        } else {
            startRun();
            buffer = LongArrays.ensureCapacity(buffer, capacity, 0);
        }
    }

    private int[] sortedOffsets(long[] records, int used) {
        int groups = 0;
        for (int at = 0; at < used; at += width) {
            groups = Math.max(groups, (int) records[at] + 1);
        }
        int[] groupEnds = new int[groups + 1];
        for (int at = 0; at < used; at += width) {
            groupEnds[(int) records[at] + 1]++;
        }
        for (int group = 0; group < groups; group++) {
            groupEnds[group + 1] += groupEnds[group];
        }
        int[] offsets = new int[used / width];
        for (int at = 0; at < used; at += width) {
            offsets[groupEnds[(int) records[at]]++] = at;
        }
        if (keyFields > 1) {
            OffsetSort sort = new OffsetSort(records, keyFields, offsets);
            for (int group = 0; group < groups; group++) {
                sort.sort(group == 0 ? 0 : groupEnds[group - 1], groupEnds[group]);
            }
        }
        return offsets;
    }

    private void startRun() throws IOException {
        writing.await();
        if (spill == null) {
            spill = FileChannel.open(
                    Files.createTempFile(directory, "sort", ".spill"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        FileChannel file = spill;
        long[] full = buffer;
        int used = length;
        writing = AsyncFileTask.start(() -> writeRun(full, sortedOffsets(full, used), file));
        buffer = spare;
        spare = full;
        length = 0;
    }

    private void writeRun(long[] records, int[] offsets, FileChannel file) throws IOException {
        byte[] bytes = new byte[WRITE_BYTES];
        long[] previous = new long[width];

        for (int next = 0; next < offsets.length; ) {
            int used = 0;
            for (; next < offsets.length && used <= bytes.length - PackedRecords.MAX_BYTES; next++) {
                used = PackedRecords.pack(records, offsets[next], previous, bytes, used);
            }
            for (ByteBuffer block = ByteBuffer.wrap(bytes, 0, used); block.hasRemaining(); ) {
                file.write(block);
            }
        }
        runStarts.add(file.position());
    }

    private static final class BufferCursor extends RecordCursor {
        private final int[] offsets;
        private int next;

        BufferCursor(long[] records, int[] offsets) {
            this.fields = records;
            this.offsets = offsets;
        }

        @Override
        public boolean next() {
            if (next == offsets.length) {
                return false;
            }
            offset = offsets[next++];
            return true;
        }
    }
}
