package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import dev.ridgeline.capture.settings.Way;
import java.util.List;
import java.util.Set;

/** A way to record. As it is, it records nothing, for captures that are there already. */
public class Driver {
    /** A failure that leaves no data to point to. */
    public static final class NothingRecorded extends CaptureException {
        public NothingRecorded(String message) {
            super(message);
        }
    }

    final Request request;
    final Control control;

    Driver(Request request, Control control) {
        this.request = request;
        this.control = control;
    }

    public static Driver of(Request request, Control control) {
        return switch (request.way()) {
            case RUN -> new LaunchDriver(request, control);
            case ATTACH -> new AttachDriver(request, control);
            case TRIGGER -> new TriggerDriver(request, control);
            case VERL -> new VerlDriver(request, control);
            case VLLM -> new VllmDriver(request, control);
            case PARSE, FETCH -> new Driver(request, control);
        };
    }

    public boolean records() {
        return !Set.of(Way.PARSE, Way.FETCH).contains(request.way());
    }

    /** Learns what the steps depend on, and changes nothing. */
    public void check(Host host) {}

    /** What {@link #record} sends to that host. */
    public List<Step> steps(Host host) {
        return List.of();
    }

    /** Returns when the profilers have ended. */
    public void record(List<Host> hosts) {}

    /** The likely cause if no capture is found afterwards. */
    public String whyNothing() {
        return "A capture is a folder named PROF_* or *_ascend_pt; check the path.";
    }

    public Wanted wanted() {
        return Wanted.NOTHING;
    }

    /** Better learned before a job has been held up for nothing. */
    final void checkTorchParser(Host host) {
        String python = request.text(Setting.PYTHON);
        if (host.machine
                        .run(Words.script(
                                "%s -c %s",
                                python,
                                "import importlib.util, sys; sys.exit(not importlib.util.find_spec(\"torch_npu\"))"))
                        .status()
                != 0) {
            control.journal.warn(
                    "no_parser",
                    "%s on %s has no torch_npu, so the capture will stay raw. Name the job's Python with --python."
                            .formatted(python, host.machine.name()));
        }
    }
}
