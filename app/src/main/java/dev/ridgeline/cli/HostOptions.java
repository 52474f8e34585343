package dev.ridgeline.cli;

import dev.ridgeline.capture.session.CaptureHosts;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which machines a command is about. */
final class HostOptions {
    @Option(names = "--ssh", split = ",", paramLabel = "HOST", order = 60)
    private List<String> hosts = new ArrayList<>();

    @Option(names = "--ssh-config", paramLabel = "FILE", order = 61)
    private String sshConfig = "";

    @Option(names = "--prefix", paramLabel = "WORDS", order = 62)
    private String prefix = "";

    @Option(names = "--cann", paramLabel = "DIR", order = 63)
    private String cann = "";

    CaptureHosts site() {
        return new CaptureHosts(hosts, prefix, cann, sshConfig);
    }
}
