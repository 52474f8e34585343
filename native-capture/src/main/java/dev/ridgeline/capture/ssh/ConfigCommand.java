package dev.ridgeline.capture.ssh;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.DaemonThreads;
import dev.ridgeline.capture.machine.OutputTail;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A command of the user's own SSH configuration: a {@code Match exec}, or a {@code ProxyCommand} while it runs. */
final class ConfigCommand implements Closeable {
    private static final int MOST_SECONDS = 30;
    private static final int BUFFER_BYTES = 64 * 1024;

    private final Process process;
    private final ServerSocket listener;
    private final OutputTail errors = new OutputTail();
    private final Future<Long> errorsRead;

    /** The SSH library needs a socket, so the command's streams are joined to one connection on the loopback address. */
    ConfigCommand(String proxy) throws IOException {
        listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        try {
            process = inShell(proxy).start();
        } catch (IOException failure) {
            listener.close();
            throw failure;
        }
        errorsRead = DaemonThreads.start(() -> process.getErrorStream().transferTo(errors));
        DaemonThreads.run(this::relay);
    }

    static boolean succeeds(String command, SshConfigFile.Line line) {
        try {
            Process test = inShell(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            test.getOutputStream().close();
            if (test.waitFor(MOST_SECONDS, TimeUnit.SECONDS)) {
                return test.exitValue() == 0;
            }
            stop(test);
            throw new CaptureException("ssh.command_hangs", line.file(), line.number(), MOST_SECONDS);
        } catch (IOException failure) {
            throw new CaptureException("ssh.config_unreadable", line.file(), failure);
        } catch (InterruptedException cancelled) {
            throw new CancellationException();
        }
    }

    SocketAddress address() {
        return listener.getLocalSocketAddress();
    }

    /** The end of what it has written to standard error. */
    String errors() {
        DaemonThreads.await(errorsRead, Duration.ofMillis(200));
        return errors.toString();
    }

    @Override
    public void close() {
        try (listener) {
            stop(process);
        } catch (IOException gone) {
            // Nothing listens any more.
        }
    }

    private void relay() {
        try (Socket client = listener.accept()) {
            listener.close();
            client.setTcpNoDelay(true);
            InputStream sent = client.getInputStream();
            DaemonThreads.run(() -> copy(sent, process.getOutputStream()));
            copy(process.getInputStream(), client.getOutputStream());
        } catch (IOException closed) {
            // The login reports the connection that it did not get.
        }
    }

    private static void copy(InputStream from, OutputStream to) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (to) {
            for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                to.write(buffer, 0, count);
                to.flush();
            }
        } catch (IOException ended) {
            // Closing passes the end on.
        }
    }

    private static void stop(Process process) {
        process.descendants().forEach(ProcessHandle::destroy);
        process.toHandle().destroy();
    }

    private static ProcessBuilder inShell(String command) {
        if (!System.getProperty("os.name", "").startsWith("Windows")) {
            return new ProcessBuilder(System.getenv().getOrDefault("SHELL", "/bin/sh"), "-c", command);
        }
        // Java passes on a word that is in quotes already, and /s takes just those off.
        return new ProcessBuilder("cmd.exe", "/d", "/s", "/c", '"' + command + '"');
    }
}
