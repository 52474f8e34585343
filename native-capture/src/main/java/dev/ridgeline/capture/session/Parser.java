package dev.ridgeline.capture.session;

import dev.ridgeline.capture.drivers.Control;
import dev.ridgeline.capture.drivers.Host;
import dev.ridgeline.capture.machine.Guarded;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has the target's own tools parse raw captures. */
final class Parser {
    private static final int AT_ONCE = 4;

    private final Request request;
    private final Control control;

    Parser(Request request, Control control) {
        this.request = request;
        this.control = control;
    }

    /** Empty for MindSpore's, which its own script parses. */
    static Optional<String> scriptFor(String folder, Request request) {
        boolean toDatabase = request.text(Setting.EXPORT).equals("db");
        // Old releases have neither --type nor export_type, and text is their default.
        List<String> command = folder.endsWith("_ascend_pt")
                ? List.of(
                        request.text(Setting.PYTHON),
                        "-c",
                        "import sys; from torch_npu.profiler.profiler import analyse; analyse(sys.argv[1]%s)"
                                .formatted(toDatabase ? ", export_type=\"db\"" : ""),
                        folder)
                : Stream.of("msprof", "--export=on", "--output=" + folder, "--type=db")
                        .limit(toDatabase ? 4 : 3)
                        .toList();
        return folder.endsWith("_ascend_ms")
                ? Optional.empty()
                : Optional.of(Words.script("guarded %s /dev/null env %s ", folder, "RIDGELINE_JOB=" + folder)
                        + Words.join(command));
    }

    void parse(List<Recorded> captures) {
        Map<Host, Queue<Recorded>> waiting = captures.stream()
                .filter(capture -> !capture.parsed())
                .collect(Collectors.groupingBy(Recorded::host, Collectors.toCollection(ConcurrentLinkedQueue::new)));
        control.all(
                waiting.values().stream()
                        .flatMap(queue -> Collections.nCopies(AT_ONCE, queue).stream())
                        .toList(),
                queue -> {
                    for (Recorded next = queue.poll(); next != null; next = queue.poll()) {
                        parse(next);
                    }
                    return true;
                });
    }

    private void parse(Recorded capture) {
        scriptFor(capture.folder(), request).ifPresent(script -> {
            control.journal.tell("Parsing " + capture.folder());
            try (Guarded parser = new Guarded(capture.host().machine, script, control.linesOf(capture.host()))) {
                while (parser.await(Control.POLL).isEmpty()) {
                    control.checkCancelled();
                }
            }
        });
    }
}
