package dev.ridgeline.store.spill;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * A stable merge sort of records' offsets that costs little where the records are nearly in order, as a trace's are:
 * of two halves, it moves only the parts that overlap. Field 1 travels with each offset, so only ties reach the records.
 */
final class OffsetSort {
    private static final int INSERTION_LENGTH = 24;

    private final long[] records;
    private final int laterKeyFields;
    private final int[] offsets;
    private final long[] keys;
    private int[] heldOffsets = new int[0];
    private long[] heldKeys = new long[0];

    private OffsetSort(long[] records, int keyFields, int count) {
        this.records = records;
        this.laterKeyFields = keyFields - 2;
        this.offsets = new int[count];
        this.keys = new long[count];
    }

    /** Where each record starts, in the order of their first fields. Field 0, the group, is sorted by counting. */
    static int[] offsetsOf(long[] records, int used, int width, int keyFields) {
        OffsetSort sort = new OffsetSort(records, keyFields, used / width);
        int[] bounds = sizesOfGroups(records, used, width);
        for (int group = 1; group < bounds.length; group++) {
            bounds[group] += bounds[group - 1];
        }
        sort.distribute(bounds, width);
        for (int group = 0; group + 1 < bounds.length && keyFields > 1; group++) {
            sort.sort(group == 0 ? 0 : bounds[group - 1], bounds[group]);
        }
        return sort.offsets;
    }

    /** Each stands at the index after its group's. */
    private static int[] sizesOfGroups(long[] records, int used, int width) {
        int[] sizes = new int[256];
        for (int at = 0; at < used; at += width) {
            int group = (int) records[at];
            if (group + 1 >= sizes.length) {
                sizes = IntArrays.grow(sizes, group + 2);
            }
            sizes[group + 1]++;
        }
        return sizes;
    }

    /** Turns each group's start into its end. */
    private void distribute(int[] bounds, int width) {
        for (int index = 0; index < offsets.length; index++) {
            int place = bounds[(int) records[index * width]]++;
            offsets[place] = index * width;
            keys[place] = records[index * width + 1];
        }
    }

    private void sort(int from, int to) {
        if (to - from <= INSERTION_LENGTH) {
            insertEach(from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        sort(from, middle);
        sort(middle, to);
        if (precedes(keys[middle], offsets[middle], keys[middle - 1], offsets[middle - 1])) {
            merge(firstDisplacedBy(middle, from), middle, to);
        }
    }

    private void insertEach(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long key = keys[next];
            int offset = offsets[next];
            int place = next;
            for (; place > from && precedes(key, offset, keys[place - 1], offsets[place - 1]); place--) {
                keys[place] = keys[place - 1];
                offsets[place] = offsets[place - 1];
            }
            keys[place] = key;
            offsets[place] = offset;
        }
    }

    private int firstDisplacedBy(int middle, int from) {
        int low = from;
        int high = middle - 1;
        while (low < high) {
            int probe = (low + high) >>> 1;
            if (precedes(keys[middle], offsets[middle], keys[probe], offsets[probe])) {
                high = probe;
            } else {
                low = probe + 1;
            }
        }
        return low;
    }

    private void merge(int from, int middle, int to) {
        int held = middle - from;
        heldKeys = LongArrays.grow(heldKeys, held, 0);
        heldOffsets = IntArrays.grow(heldOffsets, held, 0);
        System.arraycopy(keys, from, heldKeys, 0, held);
        System.arraycopy(offsets, from, heldOffsets, 0, held);
        int left = 0;
        int right = middle;
        for (int out = from; left < held; out++) {
            if (right < to && precedes(keys[right], offsets[right], heldKeys[left], heldOffsets[left])) {
                keys[out] = keys[right];
                offsets[out] = offsets[right++];
            } else {
                keys[out] = heldKeys[left];
                offsets[out] = heldOffsets[left++];
            }
        }
    }

    private boolean precedes(long key, int offset, long otherKey, int otherOffset) {
        return key != otherKey
                ? key < otherKey
                : RecordSorter.compare(records, offset + 2, records, otherOffset + 2, laterKeyFields) < 0;
    }
}
