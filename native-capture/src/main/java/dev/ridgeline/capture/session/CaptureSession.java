package dev.ridgeline.capture.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.capture.devices.Toolkit;
import dev.ridgeline.capture.drivers.Control;
import dev.ridgeline.capture.drivers.Driver;
import dev.ridgeline.capture.drivers.Host;
import dev.ridgeline.capture.drivers.Journal;
import dev.ridgeline.capture.drivers.Wanted;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Machine;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import dev.ridgeline.capture.settings.Way;
import dev.ridgeline.capture.ssh.Prompts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a request through its stages on every host of a site. */
public final class CaptureSession {
    private final Site site;
    private final Request request;
    private final Control control;
    private final Driver driver;
    private final List<Host> hosts = new ArrayList<>();
    private final String stamp =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS").format(LocalDateTime.now(ZoneId.systemDefault()));

    /** @param request without faults */
    public CaptureSession(Site site, Request request, Prompts prompts, Control control) {
        this.site = site;
        this.request = request;
        this.control = control;
        this.driver = Driver.of(request, control);
        List<Machine> machines = site.machines(prompts);
        machines.forEach(machine -> hosts.add(new Host(machine, hosts.size(), machines.size(), request.folder())));
    }

    /** What would be run on a current CANN, without asking the target. */
    public String preview() {
        return Script.of(request, driver, hosts, false);
    }

    /** Exactly what would be run and written. The target is looked at, and what cannot be learned of it is assumed, with a warning. */
    public String dryRun() {
        return connected(() -> {
            try {
                check();
            } catch (CaptureException unfit) {
                control.journal.warn("would_fail", unfit.getMessage() + " What follows assumes a current CANN.");
            }
            return Script.of(request, driver, hosts, true);
        });
    }

    /**
     * @param downloads under which a folder is made for what is fetched
     * @param into that folder itself, if the user has chosen one
     * @throws CaptureException also when it is cancelled; it says where the data is
     */
    public Outcome run(Path downloads, @Nullable Path into) {
        return connected(() -> {
            if (request.way() == Way.VERL && !driver.records() && !request.has(Setting.COLLECT)) {
                return overrides();
            }
            check();
            Path folder = requireNonNullElse(into, downloadFolder(downloads));
            try {
                Set<String> earlier = request.way() == Way.VLLM
                        ? hosts.stream()
                                .flatMap(host -> Recorded.allOn(host).stream())
                                .map(Recorded::folder)
                                .collect(Collectors.toSet())
                        : Set.of();
                if (driver.records()) {
                    control.enter(Journal.Stage.RECORDING);
                    hosts.forEach(host -> host.machine.require(
                            "make the output folder", Words.script("mkdir -p -- %s", host.folder)));
                    driver.record(hosts);
                }
                return collect(earlier, folder);
            } catch (Driver.NothingRecorded nothing) {
                throw nothing;
            } catch (CaptureException | CancellationException failure) {
                throw new CaptureException(
                        "%s %s"
                                .formatted(
                                        failure instanceof CaptureException ? failure.getMessage() : "Cancelled.",
                                        whereabouts(folder)),
                        failure);
            }
        });
    }

    private <T> T connected(Supplier<T> work) {
        try {
            return control.all(List.of(work), Supplier::get).get(0);
        } catch (CancellationException cancelled) {
            throw new CaptureException("Cancelled before anything was recorded.", cancelled);
        } finally {
            hosts.forEach(host -> host.machine.target().close());
        }
    }

    /** Changes nothing on any host. */
    private void check() {
        control.enter(Journal.Stage.CHECKING);
        control.journal.tell(request.way().needs.replace("OUTPUT", request.folder()));
        hosts.forEach(host -> host.machine.checkPrefix());
        if (request.way() != Way.FETCH) {
            for (Host host : hosts) {
                Toolkit toolkit = Toolkit.find(host.machine, site.cann());
                host.machine = host.machine.sourcing(toolkit.script());
                control.journal.tell("%s has CANN of version %s, from %s."
                        .formatted(
                                host.machine.name(),
                                toolkit.version(),
                                requireNonNullElse(toolkit.script(), "its path")));
            }
        }
        settleFolder();
        hosts.forEach(driver::check);
    }

    private void settleFolder() {
        hosts.forEach(host -> host.folder = host.resolve(request.folder()));
        if (request.has(Setting.OUTPUT) && !request.has(Setting.COLLECT)) {
            OutputFolder.choose(hosts, "capture-" + stamp, control.journal);
        } else if (!driver.records()) {
            OutputFolder.requireExisting(hosts);
        }
    }

    private Outcome overrides() {
        hosts.forEach(host -> host.folder = host.resolve(request.folder()));
        OutputFolder.makeFresh(hosts, "capture-" + stamp);
        hosts.forEach(driver::check);
        Stream<String> same = Stream.of(Setting.RANKS, Setting.WORKERS)
                .filter(request.given()::containsKey)
                .map(setting -> setting.flag + "=" + request.text(setting));
        control.journal.tell("Append these to verl's command. When it has run: "
                + command("verl", Stream.concat(Stream.of("--collect", "--output", hosts.get(0).folder), same)));
        return new Outcome(
                List.of(), List.of(), null, driver.steps(hosts.get(0)).get(0).script(), Wanted.NOTHING);
    }

    private Outcome collect(Set<String> earlier, Path folder) {
        List<Recorded> found = Recorded.allOn(hosts, earlier);
        if (found.isEmpty()) {
            throw new Driver.NothingRecorded("%s on %s holds no %scapture. %s"
                    .formatted(hosts.get(0).folder, names(), earlier.isEmpty() ? "" : "new ", driver.whyNothing()));
        }
        if (request.way() != Way.FETCH && found.stream().anyMatch(capture -> !capture.parsed())) {
            control.enter(Journal.Stage.PARSING);
            new Parser(request, control).parse(found);
            found = Recorded.allOn(hosts, earlier);
        }
        List<Recorded> parsed = found.stream().filter(Recorded::parsed).toList();
        if (parsed.isEmpty()) {
            throw new CaptureException(
                    request.way() == Way.FETCH
                            ? "No capture there is parsed yet."
                            : "No capture could be parsed; the parser's words are above.");
        }
        found.stream()
                .filter(capture -> !capture.parsed())
                .forEach(capture -> control.journal.warn(
                        "raw",
                        "%s on %s is not parsed, and was left out."
                                .formatted(
                                        capture.folder(), capture.host().machine.name())));
        List<Outcome.Item> items = found.stream()
                .map(capture -> new Outcome.Item(
                        capture.host().machine.name(), capture.folder(), capture.parsed(), capture.bytes()))
                .toList();
        if (request.way() == Way.PARSE && !request.has(Setting.THEN_FETCH)) {
            return new Outcome(items, List.of(), null, "", Wanted.NOTHING);
        }
        if (!hosts.get(0).machine.sharesFiles()) {
            control.enter(Journal.Stage.DOWNLOADING);
            new Download(folder, control).fetch(parsed);
            return new Outcome(items, List.of(folder), null, "", driver.wanted());
        }
        return earlier.isEmpty() && parsed.size() == found.size()
                ? new Outcome(items, List.of(Path.of(hosts.get(0).folder)), null, "", driver.wanted())
                : new Outcome(
                        items,
                        parsed.stream()
                                .map(capture -> Path.of(capture.folder()))
                                .toList(),
                        baseName() + "-" + stamp,
                        "",
                        driver.wanted());
    }

    /** A fetch of the same folder finds what the last one left; a new recording never does. */
    private Path downloadFolder(Path downloads) {
        String source = UUID.nameUUIDFromBytes((site.hosts() + site.prefix() + hosts.get(0).folder).getBytes(UTF_8))
                .toString()
                .substring(0, 8);
        return downloads.resolve(driver.records() ? stamp : source).resolve(baseName());
    }

    private String baseName() {
        String folder = hosts.get(0).folder;
        return folder.equals("/") ? "root" : folder.substring(folder.lastIndexOf('/') + 1);
    }

    private String whereabouts(Path folder) {
        Stream<String> arguments = Stream.concat(
                Stream.of("--fetch", hosts.get(0).folder),
                Stream.concat(
                        request.given().containsKey(Setting.PYTHON)
                                ? Stream.of("--python", request.text(Setting.PYTHON))
                                : Stream.empty(),
                        Files.exists(folder) ? Stream.of("--into", folder.toString()) : Stream.empty()));
        return "What was recorded stays in %s on %s. To go on from there: %s"
                .formatted(hosts.get(0).folder, names(), command("parse", arguments));
    }

    private String command(String way, Stream<String> arguments) {
        return Words.join(Stream.of(Stream.of("ridgeline", "capture", way), site.flags().stream(), arguments)
                .flatMap(words -> words)
                .toList());
    }

    private String names() {
        return hosts.stream().map(host -> host.machine.name()).collect(Collectors.joining(", "));
    }
}
