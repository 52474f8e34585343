package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.text.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commands that wait, and the steps still owed. Its session's lock guards it. */
final class CommandQueue {
    /** Above this, only the job's statistics of a tensor are fetched. */
    private static final long MOST_FETCHED_BYTES = 64 << 20;

    final Watchpoints watchpoints;
    private final Deque<PendingCommand> queued = new ArrayDeque<>();
    private int owedSteps;
    private @Nullable String targetNode;
    private PendingCommand.@Nullable View awaited;

    CommandQueue(Watchpoints watchpoints) {
        this.watchpoints = watchpoints;
        // Those that were still queued when a connection dropped.
        watchpoints.ids().forEach(id -> add(new PendingCommand.Sync(id)));
    }

    void add(PendingCommand command) {
        queued.add(command);
    }

    /** Whether the job would go on without another word from the user. */
    boolean willRun() {
        return owedSteps != 0
                || queued.stream()
                        .anyMatch(command -> command instanceof PendingCommand.RunTo
                                || (command instanceof PendingCommand.Run run && run.steps() != 0));
    }

    boolean willExit() {
        return queued.contains(new PendingCommand.Exit());
    }

    /** The reply to a call for a command; empty if that is to be held. */
    Optional<Wire.EventReply> next(String node) {
        // A tensor of no bytes is answered with no piece at all.
        answer(Tensor.MISSING);
        if (node.equals(targetNode)) {
            targetNode = null;
        }
        for (PendingCommand command = queued.poll(); command != null; command = queued.poll()) {
            Wire.EventReply reply = replyTo(command);
            if (reply != null) {
                return Optional.of(reply);
            }
        }
        return Optional.ofNullable(targetNode != null ? DebuggerReplies.NEXT_NODE : owedStep());
    }

    void stopOwing() {
        owedSteps = 0;
        targetNode = null;
    }

    /** All else stays, since the user sees it as done. */
    void dropRuns() {
        stopOwing();
        queued.removeIf(command -> command instanceof PendingCommand.Run || command instanceof PendingCommand.RunTo);
    }

    void dropAll() {
        stopOwing();
        Tensor gone = Tensor.without(Message.of("debug.left_before_answer"));
        answer(gone);
        for (PendingCommand command = queued.poll(); command != null; command = queued.poll()) {
            if (command instanceof PendingCommand.View view) {
                view.answer().complete(gone);
            }
        }
    }

    void answer(Tensor tensor) {
        if (awaited != null) {
            awaited.answer().complete(tensor);
            awaited = null;
        }
    }

    /** The size decides what is asked for next. */
    void answer(Wire.TensorBase base) {
        if (awaited != null && awaited.level() == Wire.ViewCMD.Level.LEVEL_BASE && base.getDataSize() > 0) {
            queued.addFirst(awaited.at(
                    base.getDataSize() > MOST_FETCHED_BYTES
                            ? Wire.ViewCMD.Level.LEVEL_STATISTICS
                            : Wire.ViewCMD.Level.LEVEL_VALUE));
            awaited = null;
        }
    }

    private Wire.@Nullable EventReply replyTo(PendingCommand command) {
        if (command instanceof PendingCommand.Run run) {
            stopOwing();
            owedSteps = run.steps();
            return owedStep();
        } else if (command instanceof PendingCommand.RunTo run) {
            targetNode = run.target().isEmpty() ? null : run.target();
            return DebuggerReplies.NEXT_NODE;
        } else if (command instanceof PendingCommand.Sync sync) {
            return watchpoints
                    .changeOf(sync.watchpoint())
                    .map(DebuggerReplies::set)
                    .orElse(null);
        } else if (command instanceof PendingCommand.View view) {
            awaited = view;
            return view.tensor().getNodeName().isEmpty() ? null : DebuggerReplies.view(view);
        }
        return command instanceof PendingCommand.Exit ? DebuggerReplies.EXIT : DebuggerReplies.RECHECK;
    }

    private Wire.@Nullable EventReply owedStep() {
        if (owedSteps == 0) {
            return null;
        }
        owedSteps -= owedSteps > 0 ? 1 : 0;
        return DebuggerReplies.STEP;
    }
}
