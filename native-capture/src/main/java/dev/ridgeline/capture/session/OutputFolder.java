package dev.ridgeline.capture.session;

import dev.ridgeline.capture.drivers.CaptureHost;
import dev.ridgeline.capture.drivers.CaptureListener;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The checks of the folder that a capture is about. */
final class OutputFolder {
    private static final long LEAST_MB = 200;
    private static final long AMPLE_MB = 5_000;

    private OutputFolder() {}

    /** Settles on an empty folder that the profilers accept and that has room. */
    static void choose(List<CaptureHost> hosts, String spare, CaptureListener listener) {
        makeFresh(hosts, spare);
        for (CaptureHost host : hosts) {
            List<String> facts = host.machine
                    .run(ShellQuoting.script(
                            "d=%s; until [ -e \"$d\" ]; do d=$(dirname \"$d\"); done; echo \"$d\"; "
                                    + "[ -d \"$d\" ] && [ -w \"$d\" ] && echo writable && df -Pk \"$d\" | tail -n 1",
                            host.folder))
                    .lines();
            if (facts.size() < 2) {
                throw new CaptureException("capture.cannot_make", host.folder, host.machine.name(), facts.get(0));
            }
            Matcher free = Pattern.compile("(\\d{1,18})\\s+\\d+%").matcher(facts.get(facts.size() - 1));
            long freeMb = free.find() ? Long.parseLong(free.group(1)) * 1024 / 1_000_000 : AMPLE_MB;
            Message room = Message.of("capture.free_space", facts.get(0), host.machine.name(), freeMb);
            if (freeMb < LEAST_MB) {
                throw new CaptureException("capture.no_room", room);
            } else if (freeMb < AMPLE_MB) {
                listener.warn(WarningCode.LITTLE_SPACE, "capture.little_room", room);
            }
        }
    }

    /** Two recordings in one folder could not be told apart. */
    static void makeFresh(List<CaptureHost> hosts, String spare) {
        for (CaptureHost host : hosts) {
            if (!host.folder.matches("[\\w./-]{1,900}")) {
                throw new CaptureException("capture.bad_folder_name", host.folder);
            }
        }
        if (hosts.stream()
                .anyMatch(host -> host.machine
                                .run(ShellQuoting.script("[ -d %s ] && [ -n \"$(ls -A %1$s)\" ]", host.folder))
                                .status()
                        == 0)) {
            hosts.forEach(host -> host.folder += "/" + spare);
        }
    }

    static void requireExisting(List<CaptureHost> hosts) {
        if (hosts.stream()
                .noneMatch(host -> host.machine
                                .run(ShellQuoting.script("[ -d %s ]", host.folder))
                                .status()
                        == 0)) {
            throw new CaptureException(
                    "capture.no_folder",
                    hosts.get(0).folder,
                    hosts.get(0).machine.name());
        }
    }
}
