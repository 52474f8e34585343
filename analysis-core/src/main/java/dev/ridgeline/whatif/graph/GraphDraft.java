package dev.ridgeline.whatif.graph;

import dev.ridgeline.replay.Graph;

/** A job's graph while it is built, one capture after another. */
final class GraphDraft {
    final Nodes nodes = new Nodes();
    final Graph.Builder edges = new Graph.Builder();
    final Meetings meetings = new Meetings(this);

    /** The run's time at which the replay starts. */
    final long originNs;

    /** The place of the capture that is being added, and what makes its times count from the origin. */
    int capture;

    long shiftNs;

    GraphDraft(long originNs) {
        this.originNs = originNs;
    }

    /** Something that follows nothing recorded starts when it did. */
    int addLateStart(long timeNs, Task first) {
        return nodes.add(Category.LATE_START, timeNs + shiftNs, capture, first);
    }

    /** Its own nodes, with no edges yet. */
    void addTask(Task task, Category category) {
        task.startNode = nodes.addTask(category, task.isCollective() ? 0 : task.endNs - task.startNs, capture, task);
        task.endNode = task.isCollective() ? nodes.addTask(Category.TRANSFER, 0, capture, task) : task.startNode;
    }
}
