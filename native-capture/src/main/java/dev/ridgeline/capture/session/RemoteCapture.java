package dev.ridgeline.capture.session;

import dev.ridgeline.capture.drivers.CaptureHost;
import dev.ridgeline.capture.machine.ShellQuoting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * One capture's folder on a target.
 *
 * @param files those that an import reads
 */
record RemoteCapture(CaptureHost host, String folder, List<File> files) {
    private static final Pattern PARSED =
            Pattern.compile("ASCEND_PROFILER_OUTPUT/(trace_view\\.json|ascend_\\w+\\.db)|msprof_\\w+\\.db|"
                    + "mindstudio_profiler_output/(msprof_\\w+\\.json|op_summary\\w*\\.csv)");
    private static final Pattern WANTED = Pattern.compile(
            "(ASCEND_PROFILER_OUTPUT|mindstudio_profiler_output|host|device_\\d+)/[^/]+|msprof_\\w+\\.db|profiler_\\w+\\.json|gradient_summary\\.csv");

    /** @param path within the capture */
    record File(String path, long bytes, long modifiedSeconds) {}

    /** Hosts that share their storage all see a capture, and the first of them takes it. */
    static List<RemoteCapture> allOn(List<CaptureHost> hosts, Set<String> except) {
        Set<String> seen = new HashSet<>();
        return hosts.stream()
                .flatMap(host -> allOn(host).stream())
                .filter(capture -> !except.contains(capture.folder) && seen.add(capture.relative()))
                .toList();
    }

    static List<RemoteCapture> allOn(CaptureHost host) {
        String listing = host.machine
                .run(ShellQuoting.script(
                        "find %s -type d \\( -name '*_ascend_pt' -o -name '*_ascend_ms' -o "
                                + "-name 'PROF_[0-9]*' \\) -prune -exec find {} -maxdepth 2 -printf %s \\;",
                        host.folder, "%y %s %Ts\\0%H\\0%P\\0"))
                .text();
        String[] fields = listing.split("\0", -1);
        Map<String, List<File>> filesOfFolder = new TreeMap<>();
        for (int at = 0; at + 2 < fields.length; at += 3) {
            String[] facts = fields[at].split(" ", 3);
            List<File> files = filesOfFolder.computeIfAbsent(fields[at + 1], unseen -> new ArrayList<>());
            if (facts[0].equals("f") && WANTED.matcher(fields[at + 2]).matches()) {
                files.add(new File(fields[at + 2], Long.parseLong(facts[1]), Long.parseLong(facts[2])));
            }
        }
        return filesOfFolder.entrySet().stream()
                .map(entry -> new RemoteCapture(host, entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The files decide, since the parsers report success after failing. */
    boolean parsed() {
        return files.stream()
                .anyMatch(file -> file.bytes > 0 && PARSED.matcher(file.path).matches());
    }

    long bytes() {
        return files.stream().mapToLong(File::bytes).sum();
    }

    /** From the host's folder, which keeps the role folders between. */
    String relative() {
        return folder.substring(host.folder.length()).replaceFirst("^/", "");
    }
}
