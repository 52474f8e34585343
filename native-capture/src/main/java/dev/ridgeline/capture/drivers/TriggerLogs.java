package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.ShellQuoting;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What torch_npu's logs in the config folder say.
 *
 * @param events lines of note, each with its file and line number
 * @param liveRanks the rank of each log whose process still runs on that host
 */
record TriggerLogs(boolean exist, Set<String> events, Map<String, Integer> liveRanks) {
    private static final Pattern LOG = Pattern.compile("dp_(.*)_(\\d+)_rank_(-?\\d{1,9})\\.log");

    static TriggerLogs read(CaptureHost host, String configFolder) {
        List<String> lines = host.machine
                .run(ShellQuoting.script(
                        "cd %s || exit; uname -n; ls . /proc; grep -Hna 'Dynamic Profiler at\\|load json failed' -- *.log",
                        configFolder + "/log"))
                .lines();
        Set<String> all = new LinkedHashSet<>(lines);
        Map<String, Integer> live = new HashMap<>();
        for (String line : all) {
            Matcher log = LOG.matcher(line);
            if (log.matches() && log.group(1).equals(lines.get(0)) && all.contains(log.group(2))) {
                live.put(line, Integer.valueOf(log.group(3)));
            }
        }
        all.removeIf(line -> !line.contains(".log:"));
        return new TriggerLogs(!lines.isEmpty(), all, live);
    }

    /** The logs that have gained a line with that text. */
    Set<String> linesContaining(String text, TriggerLogs earlier) {
        return events.stream()
                .filter(line -> line.contains(text) && !earlier.events.contains(line))
                .map(line -> line.substring(0, line.indexOf(".log:") + ".log".length()))
                .collect(Collectors.toSet());
    }
}
