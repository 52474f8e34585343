package dev.ridgeline.capture.session;

import dev.ridgeline.capture.drivers.Host;
import dev.ridgeline.capture.drivers.Journal;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Words;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The checks of the folder that a capture is about. */
final class OutputFolder {
    private static final long LEAST_MB = 200;
    private static final long AMPLE_MB = 5_000;

    private OutputFolder() {}

    /** Settles on an empty folder that the profilers accept and that has room. */
    static void choose(List<Host> hosts, String spare, Journal journal) {
        makeFresh(hosts, spare);
        for (Host host : hosts) {
            List<String> facts = host.machine
                    .run(Words.script(
                            "d=%s; until [ -e \"$d\" ]; do d=$(dirname \"$d\"); done; echo \"$d\"; "
                                    + "[ -d \"$d\" ] && [ -w \"$d\" ] && echo writable && df -Pk \"$d\" | tail -n 1",
                            host.folder))
                    .lines();
            if (facts.size() < 2) {
                throw new CaptureException(
                        "%s cannot be made on %s: %s is no folder that this user may write to. Choose another --output."
                                .formatted(host.folder, host.machine.name(), facts.get(0)));
            }
            Matcher free = Pattern.compile("(\\d{1,18})\\s+\\d+%").matcher(facts.get(facts.size() - 1));
            long freeMb = free.find() ? Long.parseLong(free.group(1)) * 1024 / 1_000_000 : AMPLE_MB;
            String room = "%s on %s has only %d MB free".formatted(facts.get(0), host.machine.name(), freeMb);
            if (freeMb < LEAST_MB) {
                throw new CaptureException(room + ". Make room, or choose another --output.");
            } else if (freeMb < AMPLE_MB) {
                journal.warn("little_space", room + ", and a few steps can take gigabytes.");
            }
        }
    }

    /** Two recordings in one folder could not be told apart. */
    static void makeFresh(List<Host> hosts, String spare) {
        for (Host host : hosts) {
            if (!host.folder.matches("[\\w./-]{1,900}")) {
                throw new CaptureException(
                        "The profilers refuse the folder %s. Choose an --output of letters, digits and _ . / - only."
                                .formatted(host.folder));
            }
        }
        if (hosts.stream()
                .anyMatch(host -> host.machine
                                .run(Words.script("[ -d %s ] && [ -n \"$(ls -A %1$s)\" ]", host.folder))
                                .status()
                        == 0)) {
            hosts.forEach(host -> host.folder += "/" + spare);
        }
    }

    static void requireExisting(List<Host> hosts) {
        if (hosts.stream()
                .noneMatch(host ->
                        host.machine.run(Words.script("[ -d %s ]", host.folder)).status() == 0)) {
            throw new CaptureException(
                    "There is no folder %s on %s. Check the path, and --prefix if it is in a container."
                            .formatted(hosts.get(0).folder, hosts.get(0).machine.name()));
        }
    }
}
