package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.Wire.EventReply;

/** The replies that a job can get. */
final class DebuggerReplies {
    static final EventReply OK = EventReply.getDefaultInstance();
    static final EventReply FAILED =
            EventReply.newBuilder().setStatus(EventReply.Status.FAILED).build();
    static final EventReply EXIT = EventReply.newBuilder().setExit(true).build();

    /** A job runs one step whatever the count, so the server does the counting. */
    static final EventReply STEP =
            run(Wire.RunCMD.newBuilder().setRunLevel("step").setRunSteps(1));

    static final EventReply NEXT_NODE =
            run(Wire.RunCMD.newBuilder().setRunLevel("node").setNodeName(""));
    static final EventReply RECHECK = run(Wire.RunCMD.newBuilder().setRunLevel("recheck"));

    private DebuggerReplies() {}

    /** A job from 1.1 on ends its training unless the field is there. */
    static EventReply welcome(DebuggedJob job) {
        return job.version().isEmpty()
                ? OK
                : EventReply.newBuilder().setVersionMatched(job.isKnown()).build();
    }

    static EventReply set(Wire.SetCMD command) {
        return EventReply.newBuilder().setSetCmd(command).build();
    }

    static EventReply view(PendingCommand.View view) {
        return EventReply.newBuilder()
                .setViewCmd(Wire.ViewCMD.newBuilder().addTensors(view.tensor()).setLevel(view.level()))
                .build();
    }

    private static EventReply run(Wire.RunCMD.Builder command) {
        return EventReply.newBuilder().setRunCmd(command).build();
    }
}
