package dev.ridgeline.query.tables;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Row numbers, as ranges. They can be gone through once. */
public final class RowRanges {
    /** The start and the end of each range. */
    private final IntArrayList edges = new IntArrayList();

    private int place;

    void add(int from, int to) {
        if (!edges.isEmpty() && edges.topInt() == from) {
            edges.set(edges.size() - 1, to);
        } else {
            edges.add(from);
            edges.add(to);
        }
    }

    List<RowRanges> inPartsOf(int rows) {
        List<RowRanges> parts = new ArrayList<>();
        int room = 0;
        for (int edge = 0; edge < edges.size(); edge += 2) {
            for (int from = edges.getInt(edge); from < edges.getInt(edge + 1); ) {
                if (room == 0) {
                    parts.add(new RowRanges());
                    room = rows;
                }
                int count = Math.min(room, edges.getInt(edge + 1) - from);
                parts.get(parts.size() - 1).add(from, from + count);
                from += count;
                room -= count;
            }
        }
        return parts;
    }

    /** Takes the next rows that are wanted. Returns how many, which is 0 only at the end. */
    public int take(int[] into, IntPredicate isWanted) {
        int count = 0;
        while (count < into.length && place < edges.size()) {
            int row = edges.getInt(place);
            for (int end = edges.getInt(place + 1); row < end && count < into.length; row++) {
                into[count] = row;
                count += isWanted.test(row) ? 1 : 0;
            }
            edges.set(place, row);
            place += row == edges.getInt(place + 1) ? 2 : 0;
        }
        return count;
    }
}
