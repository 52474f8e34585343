package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.Set;

/** Records with one capture method. This base class records nothing, for captures that exist already. */
public class CaptureDriver {
    /** A failure that leaves no data to point to. */
    public static final class NothingRecorded extends CaptureException {
        public NothingRecorded(String key, Object... arguments) {
            this(Message.of(key, arguments));
        }

        public NothingRecorded(Message text) {
            super(text);
        }
    }

    final CaptureRequest request;
    final CaptureControl control;

    CaptureDriver(CaptureRequest request, CaptureControl control) {
        this.request = request;
        this.control = control;
    }

    public static CaptureDriver of(CaptureRequest request, CaptureControl control) {
        return switch (request.method()) {
            case RUN -> new LaunchDriver(request, control);
            case ATTACH -> new AttachDriver(request, control);
            case TRIGGER -> new TriggerDriver(request, control);
            case VERL -> new VerlDriver(request, control);
            case VLLM -> new VllmDriver(request, control);
            case PARSE, FETCH -> new CaptureDriver(request, control);
        };
    }

    public boolean records() {
        return !Set.of(CaptureMethod.PARSE, CaptureMethod.FETCH).contains(request.method());
    }

    /** Warns of what was asked for and will not be recorded, as far as that is known without a target. */
    public void checkRequest() {}

    /** Learns what the steps depend on, and changes nothing. */
    public void check(CaptureHost host) {}

    /** What {@link #record} sends to that host. */
    public List<ScriptStep> steps(CaptureHost host) {
        return List.of();
    }

    /** Returns when the profilers have ended. */
    public void record(List<CaptureHost> hosts) {}

    /** The likely cause if no capture is found afterwards. */
    public Message likelyCauseOfNoCapture() {
        return Message.of("capture.folder_names");
    }

    public ExpectedCoverage expectedCoverage() {
        return ExpectedCoverage.NOTHING;
    }

    /** Checked first, so that a job is not slowed down for a capture that cannot be parsed. */
    final void checkTorchParser(CaptureHost host) {
        String python = request.text(CaptureSetting.PYTHON);
        if (host.machine
                        .run(ShellQuoting.script(
                                "%s -c %s",
                                python,
                                "import importlib.util, sys; sys.exit(not importlib.util.find_spec(\"torch_npu\"))"))
                        .status()
                != 0) {
            control.listener.warn(WarningCode.NO_PARSER, "capture.no_parser", python, host.machine.name());
        }
    }
}
