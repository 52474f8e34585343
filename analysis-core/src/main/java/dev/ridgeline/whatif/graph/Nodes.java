package dev.ridgeline.whatif.graph;

import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each node of a job's graph stands for, in columns. */
public final class Nodes {
    private final LongArrayList durationsNs = new LongArrayList();
    private final IntArrayList categories = new IntArrayList();
    private final IntArrayList captures = new IntArrayList();
    private final IntArrayList slices = new IntArrayList();
    private final IntArrayList types = new IntArrayList();
    private final LongArrayList hostTimesNs = new LongArrayList();
    private final IntArrayList steps = new IntArrayList();
    private final IntArrayList ordinals = new IntArrayList();
    private final BitSet onHostThread = new BitSet();
    private final BitSet boundsOfSteps = new BitSet();

    /** @param owner the task that it is, or that it leads to */
    int add(Category category, long durationNs, int capture, @Nullable Task owner) {
        durationsNs.add(Math.max(0, durationNs));
        categories.add(category.ordinal());
        captures.add(capture);
        slices.add(Missing.INDEX);
        types.add(Missing.INDEX);
        hostTimesNs.add(owner == null ? Missing.VALUE : owner.issueNs);
        steps.add(owner == null ? Missing.INDEX : owner.step);
        ordinals.add(owner == null ? Missing.INDEX : owner.ordinal);
        return size() - 1;
    }

    /** Makes the node the task itself, or a part of it. */
    int addTask(Category category, long durationNs, int capture, Task task) {
        int node = add(category, durationNs, capture, task);
        slices.set(node, task.slice);
        types.set(node, task.type);
        boundsOfSteps.set(node, task.kind != Task.Kind.COPY && task.step != Missing.INDEX);
        return node;
    }

    /** A part of a collective that all its ranks share. It goes by the slice of one of them. */
    int addShared(Category category, long durationNs, int like) {
        int node = add(category, durationNs, captures.getInt(like), null);
        slices.set(node, slices.getInt(like));
        types.set(node, types.getInt(like));
        return node;
    }

    void setOnHostThread(int node, long startNs) {
        hostTimesNs.set(node, startNs);
        onHostThread.set(node);
    }

    void set(int node, Category category, long durationNs) {
        categories.set(node, category.ordinal());
        durationsNs.set(node, Math.max(0, durationNs));
    }

    public int size() {
        return durationsNs.size();
    }

    /** A copy, for a scenario to change. */
    public long[] durationsNs() {
        return durationsNs.toLongArray();
    }

    public long durationNs(int node) {
        return durationsNs.getLong(node);
    }

    public Category category(int node) {
        return Category.of(categories.getInt(node));
    }

    /** Its place among the graph's captures. */
    public int capture(int node) {
        return captures.getInt(node);
    }

    /** {@link Missing#INDEX} unless it is a task or a part of one; so too for the operator type, a string of its capture. */
    public int slice(int node) {
        return slices.getInt(node);
    }

    public int type(int node) {
        return types.getInt(node);
    }

    /** On its capture's clock: when it started on the host's thread, or else when its task was issued. It can be missing. */
    public long hostTimeNs(int node) {
        return hostTimesNs.getLong(node);
    }

    public boolean isOnHostThread(int node) {
        return onHostThread.get(node);
    }

    /** Its place among the graph's steps, if it has one. */
    public int step(int node) {
        return steps.getInt(node);
    }

    /** Its task's place in the step, in order of issue. Peers have the same. */
    public int ordinal(int node) {
        return ordinals.getInt(node);
    }

    /** The kernels and collectives, between which a step lies. */
    public IntStream boundsOfSteps() {
        return boundsOfSteps.stream();
    }
}
