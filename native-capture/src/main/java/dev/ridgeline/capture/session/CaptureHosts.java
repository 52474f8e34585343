package dev.ridgeline.capture.session;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.LocalTarget;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.capture.ssh.LoginPrompts;
import dev.ridgeline.capture.ssh.SshTarget;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a capture happens.
 *
 * @param hosts SSH addresses; none for this machine
 * @param prefix the words that enter a container, as one line
 * @param cann the folder of set_env.sh; empty to search
 * @param sshConfig empty for ~/.ssh/config
 */
public record CaptureHosts(List<String> hosts, String prefix, String cann, String sshConfig) {
    public static final CaptureHosts LOCAL = new CaptureHosts(List.of(), "", "", "");

    /** Nothing is connected yet. Close their targets afterwards. */
    public List<TargetShell> machines(LoginPrompts prompts) {
        List<String> words;
        try {
            words = ShellQuoting.split(prefix);
        } catch (IllegalArgumentException unclosed) {
            throw new CaptureException("machine.prefix_fault", unclosed);
        }
        return hosts.isEmpty()
                ? List.of(new TargetShell(new LocalTarget(), words))
                : hosts.stream()
                        .distinct()
                        .map(host -> new TargetShell(
                                new SshTarget(host, sshConfig.isEmpty() ? null : Path.of(sshConfig), prompts), words))
                        .toList();
    }

    /** The flags that name it. */
    List<String> flags() {
        return Stream.concat(
                        hosts.stream().map(host -> List.of("--ssh", host)),
                        Stream.of(
                                List.of("--ssh-config", sshConfig),
                                List.of("--prefix", prefix),
                                List.of("--cann", cann)))
                .filter(flag -> !flag.get(1).isEmpty())
                .flatMap(List::stream)
                .toList();
    }
}
