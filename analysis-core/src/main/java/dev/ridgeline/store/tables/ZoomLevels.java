package dev.ridgeline.store.tables;

import java.util.Arrays;

/**
 * The layout of a table that sums up another for zoomed-out views. Level 1 has a row for each whole group of
 * {@code 1 << shift} items, level 2 one for each as many groups, and so on. The levels follow each other in the table.
 */
public final class ZoomLevels {
    private final int shift;
    private final int[] firstRows;

    /** By a size's logarithm. It spares the drawing loop a division. */
    private final int[] levels = new int[Integer.SIZE];

    public ZoomLevels(int items, int shift) {
        this.shift = shift;
        Arrays.setAll(levels, bits -> bits / shift);
        int top = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(items | 1)) / shift;
        firstRows = new int[top + 1];
        for (int level = 2; level <= top; level++) {
            firstRows[level] = firstRows[level - 1] + (items >>> (shift * (level - 1)));
        }
    }

    /** How many items a group of that level has. Level 0 is the items themselves. */
    public int size(int level) {
        return 1 << (shift * level);
    }

    /** The highest level at which a group starts with this item and ends by {@code end}, which is above it. */
    public int highestAt(int item, int end) {
        return levels[
                Math.min(
                        Integer.numberOfTrailingZeros(item),
                        Integer.SIZE - 1 - Integer.numberOfLeadingZeros(end - item))];
    }

    public int rowOf(int level, int item) {
        return firstRows[level] + (item >>> (shift * level));
    }
}
