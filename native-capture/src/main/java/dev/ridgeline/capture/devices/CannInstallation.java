package dev.ridgeline.capture.devices;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.text.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A machine's CANN.
 *
 * @param script its set_env.sh; null if msprof is on the path without one
 */
public record CannInstallation(@Nullable String script, String version) {
    private static final String USUAL_PLACES =
            "${ASCEND_HOME_PATH:+\"$ASCEND_HOME_PATH\" \"$(dirname \"$ASCEND_HOME_PATH\")\"} "
                    + "{/usr/local/Ascend,~/Ascend}/{cann,ascend-toolkit}";

    /** No CANN, with where it was looked for. */
    public static final class NotFound extends CaptureException {
        NotFound(Message machine, List<String> places) {
            super(Message.of("machine.no_cann", machine, places));
        }
    }

    /** @param folder the user's choice; empty to search */
    public static CannInstallation find(TargetShell machine, String folder) {
        String places = folder.isEmpty() ? USUAL_PLACES : ShellQuoting.quote(folder.replaceFirst("/set_env\\.sh$", ""));
        TargetShell.Output found = machine.run("for place in " + places
                + "; do echo \"$place\"; [ -f \"$place/set_env.sh\" ] && realpath -s -- \"$place/set_env.sh\" && exit; done; "
                + (folder.isEmpty() ? "command -v msprof >/dev/null && exit 2; " : "") + "exit 1");
        if (found.status() != 0 && found.status() != 2) {
            throw new NotFound(machine.name(), found.lines().stream().distinct().toList());
        }
        String script = found.status() == 0 ? found.lines().get(found.lines().size() - 1) : null;
        String version = machine.sourcing(script)
                .run(
                        "cat \"$ASCEND_HOME_PATH\"/*-linux/ascend_toolkit_install.info 2>/dev/null | sed -n 's/^version=//p' | head -n 1")
                .text()
                .strip();
        return new CannInstallation(script, version.isEmpty() ? "unknown" : version);
    }
}
