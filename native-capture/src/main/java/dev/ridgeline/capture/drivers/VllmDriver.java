package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.CaptureTarget;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.SupervisedCommand;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.text.Message;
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
final class VllmDriver extends CaptureDriver {
    /** The stop answers when the workers have written their data. */
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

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

        String stopIfAbandoned() {
            return ShellQuoting.script("posted_if_left %s %s %s", host, port, path + "/stop_profile");
        }
    }

    VllmDriver(CaptureRequest request, CaptureControl control) {
        super(request, control);
    }

    @Override
    public void check(CaptureHost host) {
        checkTorchParser(host);
    }

    @Override
    public List<ScriptStep> steps(CaptureHost host) {
        return host.index > 0
                ? List.of()
                : servers().stream()
                        .map(server -> new ScriptStep(
                                Message.of(
                                        "capture.script_vllm",
                                        server.urlOf("start_profile"),
                                        request.text(CaptureSetting.DURATION),
                                        server.urlOf("stop_profile")),
                                server.stopIfAbandoned()))
                        .toList();
    }

    @Override
    public void record(List<CaptureHost> hosts) {
        CaptureHost head = hosts.get(0);
        control.all(servers(), server -> {
            try (SupervisedCommand stopIfAbandoned =
                    new SupervisedCommand(head.machine, server.stopIfAbandoned(), control.linesOf(head))) {
                try {
                    post(head, server, "start_profile");
                } catch (NothingRecorded refused) {
                    dismiss(stopIfAbandoned);
                    throw refused;
                }
                control.listener.log("capture.vllm_recording", server.host, server.port);
                control.recordFor(Duration.ofSeconds(request.number(CaptureSetting.DURATION)), stopIfAbandoned);
                post(head, server, "stop_profile");
                dismiss(stopIfAbandoned);
                return true;
            }
        });
    }

    @Override
    public Message likelyCauseOfNoCapture() {
        return Message.of("capture.vllm_output", request.requirement());
    }

    private List<Server> servers() {
        return request.items(CaptureSetting.URL).stream()
                .map(Server::of)
                .distinct()
                .toList();
    }

    private static void dismiss(SupervisedCommand stopIfAbandoned) {
        stopIfAbandoned.send("done");
        stopIfAbandoned.await(Duration.ofSeconds(10));
    }

    private void post(CaptureHost head, Server server, String endpoint) {
        String url = server.urlOf(endpoint);
        Function<Message, CaptureException> failure =
                endpoint.equals("start_profile") ? NothingRecorded::new : CaptureException::new;
        int status;
        try (CaptureTarget.Tunnel tunnel = head.machine.target.reach(server.host, server.port)) {
            Server entrance = new Server(
                    tunnel.entrance().getHostString(), tunnel.entrance().getPort(), server.path);
            status = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .connectTimeout(Duration.ofSeconds(20))
                    .build()
                    .send(
                            HttpRequest.newBuilder(URI.create(entrance.urlOf(endpoint)))
                                    .timeout(TIMEOUT)
                                    .POST(HttpRequest.BodyPublishers.noBody())
                                    .build(),
                            HttpResponse.BodyHandlers.discarding())
                    .statusCode();
        } catch (IOException | IllegalArgumentException unreachable) {
            throw failure.apply(Message.of("capture.vllm_no_answer", url, head.machine.name()));
        } catch (InterruptedException cancelled) {
            throw new CancellationException();
        }
        if (status / 100 != 2) {
            throw failure.apply(Message.of(
                    "capture.vllm_status",
                    url,
                    status,
                    status == 404 ? request.requirement() : Message.of("capture.see_server_log")));
        }
    }
}
