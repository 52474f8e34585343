package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.Machine;
import dev.ridgeline.capture.machine.Words;

/** One machine of a capture. The checks replace what was assumed of it by what they find. */
public final class Host {
    public Machine machine;
    public String folder;

    final int index;
    final int count;

    public Host(Machine machine, int index, int count, String folder) {
        this.machine = machine;
        this.index = index;
        this.count = count;
        this.folder = folder;
    }

    /** Absolute and without links, which the profilers refuse. A leading ~ is the target's home. */
    public String resolve(String path) {
        String word = path.matches("~(/.*)?") ? "~/" + Words.quote("." + path.substring(1)) : Words.quote(path);
        return machine.require("look up " + path, "realpath -m -- " + word)
                .text()
                .replaceFirst("\n$", "");
    }

    /** Hosts may share the folder. */
    String file(String stem, String extension) {
        return folder + "/" + stem + (count > 1 ? "-" + index : "") + extension;
    }
}
