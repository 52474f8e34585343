package dev.ridgeline.capture.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.capture.devices.CannInstallation;
import dev.ridgeline.capture.drivers.CaptureControl;
import dev.ridgeline.capture.drivers.CaptureDriver;
import dev.ridgeline.capture.drivers.CaptureHost;
import dev.ridgeline.capture.drivers.CaptureListener;
import dev.ridgeline.capture.drivers.ExpectedCoverage;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.capture.ssh.LoginPrompts;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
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

/** Runs the stages of one capture on every host. */
public final class CaptureSession {
    private final CaptureHosts captureHosts;
    private final CaptureRequest request;
    private final CaptureControl control;
    private final CaptureDriver driver;
    private final List<CaptureHost> hosts = new ArrayList<>();
    private final String stamp =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS").format(LocalDateTime.now(ZoneId.systemDefault()));

    /** @param request without faults */
    public CaptureSession(
            CaptureHosts captureHosts, CaptureRequest request, LoginPrompts prompts, CaptureControl control) {
        this.captureHosts = captureHosts;
        this.request = request;
        this.control = control;
        this.driver = CaptureDriver.of(request, control);
        List<TargetShell> machines = captureHosts.machines(prompts);
        machines.forEach(
                machine -> hosts.add(new CaptureHost(machine, hosts.size(), machines.size(), request.folder())));
    }

    /** What would be run on a current CANN, without asking the target. */
    public String preview(Language language) {
        return DryRunScript.of(request, driver, hosts, false, language);
    }

    /** The command that makes the same capture. */
    public String commandLine() {
        return ShellQuoting.join(Stream.of(
                        List.of("ridgeline", "capture", request.method().word()),
                        captureHosts.flags(),
                        request.arguments())
                .flatMap(List::stream)
                .toList());
    }

    /** Exactly what would be run and written. The target is looked at, and what cannot be learned of it is assumed, with a warning. */
    public String dryRun(Language language) {
        return connected(() -> {
            driver.checkRequest();
            try {
                check();
            } catch (CaptureException unfit) {
                control.listener.warn(WarningCode.WOULD_FAIL, "capture.would_fail", unfit);
            }
            return DryRunScript.of(request, driver, hosts, true, language);
        });
    }

    /**
     * @param downloads under which a folder is made for what is fetched
     * @param into that folder itself, if the user has chosen one
     * @throws CaptureException also when it is cancelled; it says where the data is
     */
    public CaptureResult run(Path downloads, @Nullable Path into) {
        return connected(() -> {
            driver.checkRequest();
            if (request.method() == CaptureMethod.VERL && !driver.records() && !request.has(CaptureSetting.COLLECT)) {
                return overrides();
            }
            check();
            Path folder = requireNonNullElse(into, downloadFolder(downloads));
            try {
                Set<String> earlier = request.method() == CaptureMethod.VLLM
                        ? hosts.stream()
                                .flatMap(host -> RemoteCapture.allOn(host).stream())
                                .map(RemoteCapture::folder)
                                .collect(Collectors.toSet())
                        : Set.of();
                if (driver.records()) {
                    control.enter(CaptureListener.Stage.RECORDING);
                    hosts.forEach(host -> host.machine.require(
                            Message.of("capture.make_folder"), ShellQuoting.script("mkdir -p -- %s", host.folder)));
                    driver.record(hosts);
                }
                return collect(earlier, folder);
            } catch (CaptureDriver.NothingRecorded nothing) {
                throw nothing;
            } catch (CaptureException | CancellationException failure) {
                throw new CaptureException(
                        Message.sentences(
                                failure instanceof CaptureException ? failure : Message.of("capture.cancelled"),
                                howToContinue(folder)),
                        failure);
            }
        });
    }

    private <T> T connected(Supplier<T> work) {
        try {
            return control.all(List.of(work), Supplier::get).get(0);
        } catch (CancellationException cancelled) {
            throw new CaptureException("capture.cancelled_early", cancelled);
        } finally {
            hosts.forEach(host -> host.machine.target.close());
        }
    }

    /** Changes nothing on any host. */
    private void check() {
        control.enter(CaptureListener.Stage.CHECKING);
        control.listener.log(request.requirement());
        hosts.forEach(host -> host.machine.checkPrefix());
        if (request.method() != CaptureMethod.FETCH) {
            for (CaptureHost host : hosts) {
                CannInstallation toolkit = CannInstallation.find(host.machine, captureHosts.cann());
                host.machine = host.machine.sourcing(toolkit.script());
                control.listener.log(
                        "capture.cann_found",
                        host.machine.name(),
                        toolkit.version(),
                        requireNonNullElse(toolkit.script(), Message.of("capture.its_path")));
            }
        }
        settleFolder();
        hosts.forEach(driver::check);
    }

    private void settleFolder() {
        hosts.forEach(host -> host.folder = host.resolve(request.folder()));
        if (request.has(CaptureSetting.OUTPUT) && !request.has(CaptureSetting.COLLECT)) {
            OutputFolder.choose(hosts, "capture-" + stamp, control.listener);
        } else if (!driver.records()) {
            OutputFolder.requireExisting(hosts);
        }
    }

    private CaptureResult overrides() {
        hosts.forEach(host -> host.folder = host.resolve(request.folder()));
        OutputFolder.makeFresh(hosts, "capture-" + stamp);
        hosts.forEach(driver::check);
        Stream<String> same = Stream.of(CaptureSetting.RANKS, CaptureSetting.WORKERS)
                .filter(request.given()::containsKey)
                .map(setting -> setting.flag + "=" + request.text(setting));
        control.listener.log(
                "capture.append_overrides",
                command("verl", Stream.concat(Stream.of("--collect", "--output", hosts.get(0).folder), same)));
        return new CaptureResult(
                List.of(), List.of(), null, driver.steps(hosts.get(0)).get(0).script(), ExpectedCoverage.NOTHING);
    }

    private CaptureResult collect(Set<String> earlier, Path folder) {
        List<RemoteCapture> found = RemoteCapture.allOn(hosts, earlier);
        if (found.isEmpty()) {
            throw new CaptureDriver.NothingRecorded(
                    earlier.isEmpty() ? "capture.none" : "capture.none_new",
                    hosts.get(0).folder,
                    names(),
                    driver.likelyCauseOfNoCapture());
        }
        if (request.method() != CaptureMethod.FETCH && found.stream().anyMatch(capture -> !capture.parsed())) {
            control.enter(CaptureListener.Stage.PARSING);
            new RawCaptureParser(request, control).parse(found);
            found = RemoteCapture.allOn(hosts, earlier);
        }
        List<RemoteCapture> parsed =
                found.stream().filter(RemoteCapture::parsed).toList();
        if (parsed.isEmpty()) {
            throw new CaptureException(
                    request.method() == CaptureMethod.FETCH ? "capture.none_parsed" : "capture.parse_failed");
        }
        found.stream()
                .filter(capture -> !capture.parsed())
                .forEach(capture -> control.listener.warn(
                        WarningCode.RAW,
                        "capture.left_raw",
                        capture.folder(),
                        capture.host().machine.name()));
        List<CaptureResult.Item> items = found.stream()
                .map(capture -> new CaptureResult.Item(
                        capture.host().machine.name(), capture.folder(), capture.parsed(), capture.bytes()))
                .toList();
        if (request.method() == CaptureMethod.PARSE && !request.has(CaptureSetting.THEN_FETCH)) {
            return new CaptureResult(items, List.of(), null, "", ExpectedCoverage.NOTHING);
        }
        if (!hosts.get(0).machine.sharesFiles()) {
            control.enter(CaptureListener.Stage.DOWNLOADING);
            new CaptureDownload(folder, control).fetch(parsed);
            return new CaptureResult(items, List.of(folder), null, "", driver.expectedCoverage());
        }
        return earlier.isEmpty() && parsed.size() == found.size()
                ? new CaptureResult(items, List.of(Path.of(hosts.get(0).folder)), null, "", driver.expectedCoverage())
                : new CaptureResult(
                        items,
                        parsed.stream()
                                .map(capture -> Path.of(capture.folder()))
                                .toList(),
                        baseName() + "-" + stamp,
                        "",
                        driver.expectedCoverage());
    }

    /** A fetch of the same folder finds what the last one left; a new recording never does. */
    private Path downloadFolder(Path downloads) {
        String source = UUID.nameUUIDFromBytes(
                        (captureHosts.hosts() + captureHosts.prefix() + hosts.get(0).folder).getBytes(UTF_8))
                .toString()
                .substring(0, 8);
        return downloads.resolve(driver.records() ? stamp : source).resolve(baseName());
    }

    private String baseName() {
        String folder = hosts.get(0).folder;
        return folder.equals("/") ? "root" : folder.substring(folder.lastIndexOf('/') + 1);
    }

    private Message howToContinue(Path folder) {
        Stream<String> arguments = Stream.concat(
                Stream.of("--fetch", hosts.get(0).folder),
                Stream.concat(
                        request.given().containsKey(CaptureSetting.PYTHON)
                                ? Stream.of("--python", request.text(CaptureSetting.PYTHON))
                                : Stream.empty(),
                        Files.exists(folder) ? Stream.of("--into", folder.toString()) : Stream.empty()));
        return Message.of("capture.continue", hosts.get(0).folder, names(), command("parse", arguments));
    }

    private String command(String way, Stream<String> arguments) {
        return ShellQuoting.join(
                Stream.of(Stream.of("ridgeline", "capture", way), captureHosts.flags().stream(), arguments)
                        .flatMap(words -> words)
                        .toList());
    }

    private Message names() {
        return Message.list(hosts.stream().map(host -> host.machine.name()).toList());
    }
}
