package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.WireGraph;
import java.util.concurrent.CompletableFuture;

/** What waits for the job's next call. */
sealed interface PendingCommand {
    /** @param steps 0 pauses, and -1 sets no limit */
    record Run(int steps) implements PendingCommand {}

    /** @param target empty for the next node */
    record RunTo(String target) implements PendingCommand {}

    record Recheck() implements PendingCommand {}

    record Exit() implements PendingCommand {}

    /** Tells the job of that watchpoint as it then is. It comes to nothing if the watchpoint has come and gone. */
    record Sync(int watchpoint) implements PendingCommand {}

    record View(WireGraph.TensorProto tensor, Wire.ViewCMD.Level level, CompletableFuture<Tensor> answer)
            implements PendingCommand {
        View at(Wire.ViewCMD.Level other) {
            return new View(tensor, other, answer);
        }
    }
}
