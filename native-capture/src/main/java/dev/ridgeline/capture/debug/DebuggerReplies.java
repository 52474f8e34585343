package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.wire.Wire;

/** The replies that a job can get. */
final class DebuggerReplies {
    static final Wire.EventReply OK = Wire.EventReply.getDefaultInstance();
    static final Wire.EventReply FAILED = Wire.EventReply.newBuilder()
            .setStatus(Wire.EventReply.Status.FAILED)
            .build();
    static final Wire.EventReply EXIT =
            Wire.EventReply.newBuilder().setExit(true).build();

    /** A job runs one step whatever the count, so the server does the counting. */
    static final Wire.EventReply STEP =
            run(Wire.RunCMD.newBuilder().setRunLevel("step").setRunSteps(1));

    static final Wire.EventReply NEXT_NODE =
            run(Wire.RunCMD.newBuilder().setRunLevel("node").setNodeName(""));
    static final Wire.EventReply RECHECK = run(Wire.RunCMD.newBuilder().setRunLevel("recheck"));

    private DebuggerReplies() {}

    /** A job from 1.1 on ends its training unless the field is there. */
    static Wire.EventReply welcome(DebuggedJob job) {
        return job.version().isEmpty()
                ? OK
                : Wire.EventReply.newBuilder().setVersionMatched(job.isKnown()).build();
    }

    static Wire.EventReply set(Wire.SetCMD command) {
        return Wire.EventReply.newBuilder().setSetCmd(command).build();
    }

    static Wire.EventReply view(PendingCommand.View view) {
        return Wire.EventReply.newBuilder()
                .setViewCmd(Wire.ViewCMD.newBuilder().addTensors(view.tensor()).setLevel(view.level()))
                .build();
    }

    private static Wire.EventReply run(Wire.RunCMD.Builder command) {
        return Wire.EventReply.newBuilder().setRunCmd(command).build();
    }
}
