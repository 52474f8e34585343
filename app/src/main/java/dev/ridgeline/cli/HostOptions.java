package dev.ridgeline.cli;

import dev.ridgeline.capture.session.CaptureHosts;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** Which machines a command is about. */
final class HostOptions {
    @CommandLine.Option(names = "--ssh", split = ",", paramLabel = "HOST", order = 60, descriptionKey = "hosts.ssh")
    private List<String> hosts = new ArrayList<>();

    @CommandLine.Option(names = "--ssh-config", paramLabel = "FILE", order = 61, descriptionKey = "hosts.ssh-config")
    private String sshConfig = "";

    @CommandLine.Option(names = "--prefix", paramLabel = "WORDS", order = 62, descriptionKey = "hosts.prefix")
    private String prefix = "";

    @CommandLine.Option(names = "--cann", paramLabel = "DIR", order = 63, descriptionKey = "hosts.cann")
    private String cann = "";

    CaptureHosts site() {
        return new CaptureHosts(hosts, prefix, cann, sshConfig);
    }
}
