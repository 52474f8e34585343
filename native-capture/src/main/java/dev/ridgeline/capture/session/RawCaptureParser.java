package dev.ridgeline.capture.session;

import dev.ridgeline.capture.drivers.CaptureControl;
import dev.ridgeline.capture.drivers.CaptureHost;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.SupervisedCommand;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has the target's own tools parse raw captures. */
final class RawCaptureParser {
    private static final int AT_ONCE = 4;

    private final CaptureRequest request;
    private final CaptureControl control;

    RawCaptureParser(CaptureRequest request, CaptureControl control) {
        this.request = request;
        this.control = control;
    }

    /** Empty for MindSpore's, which its own script parses. */
    static Optional<String> scriptFor(String folder, CaptureRequest request) {
        boolean toDatabase = request.text(CaptureSetting.EXPORT).equals("db");
        // Old releases have neither --type nor export_type, and text is their default.
        List<String> command = folder.endsWith("_ascend_pt")
                ? List.of(
                        request.text(CaptureSetting.PYTHON),
                        "-c",
                        "import sys; from torch_npu.profiler.profiler import analyse; analyse(sys.argv[1]%s)"
                                .formatted(toDatabase ? ", export_type=\"db\"" : ""),
                        folder)
                : Stream.of("msprof", "--export=on", "--output=" + folder, "--type=db")
                        .limit(toDatabase ? 4 : 3)
                        .toList();
        return folder.endsWith("_ascend_ms")
                ? Optional.empty()
                : Optional.of(ShellQuoting.script("guarded %s /dev/null env %s ", folder, "RIDGELINE_JOB=" + folder)
                        + ShellQuoting.join(command));
    }

    void parse(List<RemoteCapture> captures) {
        Map<CaptureHost, Queue<RemoteCapture>> waiting = captures.stream()
                .filter(capture -> !capture.parsed())
                .collect(Collectors.groupingBy(
                        RemoteCapture::host, Collectors.toCollection(ConcurrentLinkedQueue::new)));
        control.all(
                waiting.values().stream()
                        .flatMap(queue -> Collections.nCopies(AT_ONCE, queue).stream())
                        .toList(),
                queue -> {
                    for (RemoteCapture next = queue.poll(); next != null; next = queue.poll()) {
                        parse(next);
                    }
                    return true;
                });
    }

    private void parse(RemoteCapture capture) {
        scriptFor(capture.folder(), request).ifPresent(script -> {
            control.listener.log("capture.parsing", capture.folder());
            try (SupervisedCommand parser =
                    new SupervisedCommand(capture.host().machine, script, control.linesOf(capture.host()))) {
                while (parser.await(CaptureControl.POLL).isEmpty()) {
                    control.checkCancelled();
                }
            }
        });
    }
}
