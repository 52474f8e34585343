package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Guarded;
import dev.ridgeline.capture.machine.Target;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/** A vLLM server's endpoints, reached from the first host. The others only hold their workers' captures. */
final class VllmDriver extends Driver {
    /** The stop answers when the workers have written their data. */
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private record Server(String host, int port, String path) {
        static Server of(String url) {
            URI address = URI.create(url);
            String[] authority = address.getAuthority().split(":", 2);
            return new Server(
                    authority[0],
                    authority.length < 2 ? 80 : Integer.parseInt(authority[1]),
                    address.getPath().replaceFirst("/+$", ""));
        }

        String urlOf(String endpoint) {
            return "http://%s:%d%s/%s".formatted(host, port, path, endpoint);
        }

        String standIn() {
            return Words.script("posted_if_left %s %s %s", host, port, path + "/stop_profile");
        }
    }

    VllmDriver(Request request, Control control) {
        super(request, control);
    }

    @Override
    public void check(Host host) {
        checkTorchParser(host);
    }

    @Override
    public List<Step> steps(Host host) {
        return host.index > 0
                ? List.of()
                : servers().stream()
                        .map(server -> new Step(
                                "POST %s, then after %s s POST %s. If the desktop is gone by then:"
                                        .formatted(
                                                server.urlOf("start_profile"),
                                                request.text(Setting.DURATION),
                                                server.urlOf("stop_profile")),
                                server.standIn()))
                        .toList();
    }

    @Override
    public void record(List<Host> hosts) {
        Host head = hosts.get(0);
        control.all(servers(), server -> {
            try (Guarded standIn = new Guarded(head.machine, server.standIn(), control.linesOf(head))) {
                try {
                    post(head, server, "start_profile");
                } catch (NothingRecorded refused) {
                    dismiss(standIn);
                    throw refused;
                }
                control.journal.tell("%s:%d is recording. Send it requests now.".formatted(server.host, server.port));
                control.recordFor(Duration.ofSeconds(request.number(Setting.DURATION)), standIn);
                post(head, server, "stop_profile");
                dismiss(standIn);
                return true;
            }
        });
    }

    @Override
    public String whyNothing() {
        return "--output must be the server's own folder. "
                + request.way().needs.replace("OUTPUT", request.folder());
    }

    private List<Server> servers() {
        return request.items(Setting.URL).stream().map(Server::of).distinct().toList();
    }

    private static void dismiss(Guarded standIn) {
        standIn.send("done");
        standIn.await(Duration.ofSeconds(10));
    }

    private void post(Host head, Server server, String endpoint) {
        String url = server.urlOf(endpoint);
        Function<String, CaptureException> failure =
                endpoint.equals("start_profile") ? NothingRecorded::new : CaptureException::new;
        int status;
        try (Target.Tunnel tunnel = head.machine.target().reach(server.host, server.port)) {
            Server entrance = new Server(
                    tunnel.entrance().getHostString(), tunnel.entrance().getPort(), server.path);
            status = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .connectTimeout(Duration.ofSeconds(20))
                    .build()
                    .send(
                            HttpRequest.newBuilder(URI.create(entrance.urlOf(endpoint)))
                                    .timeout(PATIENCE)
                                    .POST(HttpRequest.BodyPublishers.noBody())
                                    .build(),
                            HttpResponse.BodyHandlers.discarding())
                    .statusCode();
        } catch (IOException | IllegalArgumentException unreachable) {
            throw failure.apply(
                    "%s gave %s no answer. Check --url and that the server runs; a container must publish the port."
                            .formatted(url, head.machine.name()));
        } catch (InterruptedException cancelled) {
            throw new CancellationException();
        }
        if (status / 100 != 2) {
            throw failure.apply("%s answered %d. %s"
                    .formatted(
                            url,
                            status,
                            status == 404
                                    ? request.way().needs.replace("OUTPUT", request.folder())
                                    : "See the server's log."));
        }
    }
}
