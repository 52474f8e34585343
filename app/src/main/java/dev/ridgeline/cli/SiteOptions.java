package dev.ridgeline.cli;

import dev.ridgeline.capture.session.Site;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** Which machines a command is about. */
final class SiteOptions {
    @CommandLine.Option(
            names = "--ssh",
            split = ",",
            paramLabel = "HOST",
            order = 60,
            description =
                    "The target, as [user@]host[:port] or a Host of ~/.ssh/config; several make one run. Default: this machine.")
    private List<String> hosts = new ArrayList<>();

    @CommandLine.Option(
            names = "--ssh-config",
            paramLabel = "FILE",
            order = 61,
            description = "In place of ~/.ssh/config.")
    private String sshConfig = "";

    @CommandLine.Option(
            names = "--prefix",
            paramLabel = "WORDS",
            order = 62,
            description = "What enters the job's container, such as 'docker exec -i NAME'.")
    private String prefix = "";

    @CommandLine.Option(
            names = "--cann",
            paramLabel = "DIR",
            order = 63,
            description = "The target's folder with set_env.sh. Default: searched for.")
    private String cann = "";

    Site site() {
        return new Site(hosts, prefix, cann, sshConfig);
    }
}
