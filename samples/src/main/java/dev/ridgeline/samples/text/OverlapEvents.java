package dev.ridgeline.samples.text;

import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Spans;
import dev.ridgeline.samples.schedule.Step;
import java.io.IOException;
import java.util.List;

/** The four lanes that the vendor derives from kernels and collectives. Steps must be given in order. */
final class OverlapEvents {
    private final TraceWriter trace;
    private final Lanes lanes;
    private long previousEndNs = Long.MAX_VALUE;

    OverlapEvents(TraceWriter trace, Lanes lanes) {
        this.trace = trace;
        this.lanes = lanes;
    }

    void write(Step step) throws IOException {
        List<Span> kernels = step.kernelSpans();
        List<Span> collectives = step.collectiveSpans();
        List<Span> work = Spans.concat(kernels, collectives);
        Span extent = Spans.hull(work);
        write("Computing", Spans.union(kernels));
        write("Communication", Spans.union(collectives));
        for (Span collective : collectives) {
            write("Communication(Not Overlapped)", Spans.outside(collective, kernels));
        }
        // The time between two steps is Free as well.
        write("Free", Spans.outside(new Span(Math.min(previousEndNs, extent.startNs()), extent.endNs()), work));
        previousEndNs = extent.endNs();
    }

    private void write(String name, List<Span> spans) throws IOException {
        Lane lane = lanes.overlap(name);
        for (Span span : spans) {
            trace.slice(lane, name, span).end();
        }
    }
}
