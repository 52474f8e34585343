package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.text.Message;

/** One machine of a capture. The checks replace what was assumed of it by what they find. */
public final class CaptureHost {
    public TargetShell machine;
    public String folder;

    final int index;
    final int count;

    public CaptureHost(TargetShell machine, int index, int count, String folder) {
        this.machine = machine;
        this.index = index;
        this.count = count;
        this.folder = folder;
    }

    /** Absolute and without links, which the profilers refuse. A leading ~ is the target's home. */
    public String resolve(String path) {
        String word =
                path.matches("~(/.*)?") ? "~/" + ShellQuoting.quote("." + path.substring(1)) : ShellQuoting.quote(path);
        return machine.require(Message.of("machine.look_up", path), "realpath -m -- " + word)
                .text()
                .replaceFirst("\n$", "");
    }

    /** Hosts may share the folder. */
    String file(String stem, String extension) {
        return folder + "/" + stem + (count > 1 ? "-" + index : "") + extension;
    }
}
