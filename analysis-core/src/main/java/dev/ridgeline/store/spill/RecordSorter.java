package dev.ridgeline.store.spill;

import dev.ridgeline.batch.LongRecords;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    /** Merging takes memory for each run, so runs get longer as there are more. */
    private static final int FIRST_RUN_BYTES = 2 << 20;

    private static final int RUNS_OF_ONE_SIZE = 256;

    private final int width;
    private final int keyFields;
    private final int bufferBytes;
    private final Path directory;
    private final List<RunMerge.Extent> runs = new ArrayList<>();
    private long[] buffer = new long[0];
    private int length;
    private int runsStarted;

    /** The buffer before this one, which another thread writes out meanwhile. */
    private long[] spare = new long[0];

    private AsyncFileTask writing = AsyncFileTask.NOTHING;
    private @Nullable FileChannel spill;

    public RecordSorter(int width, int keyFields, int bufferBytes, Path directory) {
        this.width = width;
        this.keyFields = keyFields;
        this.bufferBytes = bufferBytes;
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
            return new BufferCursor(buffer, width, OffsetSort.offsetsOf(buffer, length, width, keyFields));
        }
        if (length > 0) {
            startRun();
        }
        writing.await();
        buffer = new long[0];
        spare = buffer;
        return new RunMerge(spill, runs, width, keyFields);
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
        long bytes = Math.min(bufferBytes, FIRST_RUN_BYTES * (1L + runsStarted / RUNS_OF_ONE_SIZE));
        int capacity = (int) Math.max(1, bytes / Long.BYTES / width) * width;
        if (buffer.length < capacity) {
            buffer = Arrays.copyOf(buffer, (int) Math.min(capacity, Math.max(width * 256L, buffer.length * 4L)));
        } else {
            startRun();
            buffer = LongArrays.ensureCapacity(buffer, capacity, 0);
        }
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
        writing = AsyncFileTask.start(() -> writeRun(full, OffsetSort.offsetsOf(full, used, width, keyFields), file));
        buffer = spare;
        spare = full;
        runsStarted++;
        length = 0;
    }

    private void writeRun(long[] records, int[] offsets, FileChannel file) throws IOException {
        PackedBlock block = new PackedBlock(width);
        byte[] bytes = new byte[WRITE_BYTES + Integer.BYTES + block.maxBytes()];
        long start = file.position();
        for (int next = 0; next < offsets.length; ) {
            int used = 0;
            for (; next < offsets.length && used < WRITE_BYTES; next += PackedBlock.RECORDS) {
                int count = Math.min(PackedBlock.RECORDS, offsets.length - next);
                int end = block.pack(records, offsets, next, count, bytes, used + Integer.BYTES);
                ByteBuffer.wrap(bytes).putInt(used, end - used - Integer.BYTES);
                used = end;
            }
            for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, used); rest.hasRemaining(); ) {
                file.write(rest);
            }
        }
        runs.add(new RunMerge.Extent(offsets.length, start, file.position()));
    }

    private static final class BufferCursor extends RecordCursor {
        private final int[] offsets;
        private int next;

        BufferCursor(long[] records, int width, int[] offsets) {
            super(width);
            this.fields = records;
            this.offsets = offsets;
        }

        @Override
        boolean nextStretch() {
            boolean hasNext = next < offsets.length;
            offset = hasNext ? offsets[next++] : 0;
            return hasNext;
        }
    }
}
