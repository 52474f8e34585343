package dev.ridgeline.whatif.graph;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.replay.SharedLink;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Joins the ranks. A collective's own time is what follows the last rank's arrival; its waiting comes out of the replay. */
final class Meetings {
    private final GraphDraft draft;
    private final Map<Object, Meeting> all = new LinkedHashMap<>();

    Meetings(GraphDraft draft) {
        this.draft = draft;
    }

    /** @param lacksRanks whether the job has ranks that were not captured, or may have */
    Meeting addCollective(Task task, boolean sharesLink, boolean lacksRanks) {
        RankCall call = task.call;
        boolean isWhole = call != null && (call.isWhole() || (!lacksRanks && call.match().ranks > 1));
        Meeting meeting = all.computeIfAbsent(
                call == null ? task : call.match(),
                unseen -> new Meeting(
                        call,
                        isWhole || !lacksRanks
                                ? Category.START_UP
                                : call != null && call.betweenStages()
                                        ? Category.MISSING_STAGE
                                        : Category.MISSING_RANKS,
                        sharesLink));
        meeting.parts.add(new Meeting.Part(
                task.startNode, task.endNode, new TimeSpan(task.startNs, task.endNs).shifted(draft.shiftNs)));
        return meeting;
    }

    /** The driver calls a role when every rank has returned from the one before. */
    void addRoleCall(Object call, int returnedNode, int calledNode, TimeSpan wait) {
        all.computeIfAbsent(call, unseen -> new Meeting(null, Category.BETWEEN_ROLES, false))
                .parts
                .add(new Meeting.Part(returnedNode, calledNode, wait.shifted(draft.shiftNs)));
    }

    /** After the last capture. */
    List<Meeting> finish() {
        List<Meeting> meetings = List.copyOf(all.values());
        Map<List<Object>, Double> bestNsPerByte = new HashMap<>();
        meetings.stream()
                .filter(meeting -> meeting.bytes > 0)
                .forEach(meeting -> bestNsPerByte.merge(
                        sortOf(meeting),
                        (double) meeting.sharedSpan().durationNs() / (double) meeting.bytes,
                        Math::min));
        meetings.forEach(meeting -> join(meeting, bestNsPerByte));
        shareLink(meetings.stream().filter(meeting -> meeting.sharesLink).toList());
        return meetings;
    }

    private void join(Meeting meeting, Map<List<Object>, Double> bestNsPerByte) {
        TimeSpan span = meeting.sharedSpan();
        long transferNs = Math.min(span.durationNs(), transferNs(meeting, bestNsPerByte));
        int last = Collections.max(
                        meeting.parts,
                        Comparator.comparingLong(part -> part.span().startNs()))
                .cameNode();
        int met = draft.nodes.addShared(meeting.rest, 0, last);
        meeting.restNode = draft.nodes.addShared(meeting.rest, span.durationNs() - transferNs, last);
        meeting.transferNode = draft.nodes.addShared(Category.TRANSFER, transferNs, last);
        draft.edges.addEdge(met, meeting.restNode);
        draft.edges.addEdge(meeting.restNode, meeting.transferNode);
        long lastEndNs = meeting.parts.stream()
                .mapToLong(part -> part.span().endNs())
                .max()
                .orElseThrow();
        Category own = transferNs == span.durationNs() && transferNs > 0
                ? Category.TRANSFER
                : meeting.rest == Category.BETWEEN_ROLES ? meeting.rest : Category.START_UP;
        for (Meeting.Part part : meeting.parts) {
            boolean awaitsTransfer = meeting.awaitsTransfer(part, span.startNs(), lastEndNs);
            boolean leftEarly = !awaitsTransfer && part.span().endNs() < span.startNs();
            draft.edges.addEdge(part.cameNode(), met);
            draft.edges.addEdge(
                    awaitsTransfer ? meeting.transferNode : leftEarly ? part.cameNode() : met, part.leftNode());
            draft.nodes.set(
                    part.leftNode(),
                    own,
                    part.span().endNs()
                            - (awaitsTransfer
                                    ? span.endNs()
                                    : leftEarly ? part.span().startNs() : span.startNs()));
        }
    }

    /** Where ranks are missing and the vendor says nothing, the quickest call of its sort has waited least. */
    private static long transferNs(Meeting meeting, Map<List<Object>, Double> bestNsPerByte) {
        if (meeting.rest == Category.BETWEEN_ROLES) {
            return 0;
        }
        if (meeting.transitNs > 0 || (meeting.transitNs == 0 && meeting.bytes < RankCall.SMALL_BYTES)) {
            return meeting.transitNs;
        }
        return meeting.rest == Category.START_UP || meeting.bytes <= 0 || meeting.sharesLink
                ? Long.MAX_VALUE
                : Math.round(requireNonNull(bestNsPerByte.get(sortOf(meeting))) * (double) meeting.bytes);
    }

    /** gloo runs several transfers at a time, and each then looks slower than it is. */
    private void shareLink(List<Meeting> meetings) {
        List<TimeSpan> spans = meetings.stream().map(Meeting::sharedSpan).toList();
        long[] workNs = SharedLink.workOf(
                spans.stream().mapToLong(TimeSpan::startNs).toArray(),
                spans.stream().mapToLong(TimeSpan::endNs).toArray());
        for (int index = 0; index < workNs.length; index++) {
            draft.nodes.set(meetings.get(index).transferNode, Category.TRANSFER, workNs[index]);
            draft.edges.share(meetings.get(index).transferNode);
        }
    }

    private static List<Object> sortOf(Meeting meeting) {
        return List.of(requireNonNull(meeting.key).group(), meeting.key.kind());
    }
}
