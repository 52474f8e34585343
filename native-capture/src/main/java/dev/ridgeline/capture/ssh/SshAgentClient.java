package dev.ridgeline.capture.ssh;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.agent.SshAgent;
import org.apache.sshd.agent.SshAgentFactory;
import org.apache.sshd.agent.SshAgentServer;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.common.FactoryManager;
import org.apache.sshd.common.channel.ChannelFactory;
import org.apache.sshd.common.session.ConnectionService;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;

/** The user's ssh-agent. The library's own client needs a native library for the socket, which Java has itself. */
final class SshAgentClient extends AbstractAgentProxy {
    private static final int LONGEST_REPLY = 256 * 1024;

    private final ByteChannel socket;

    /** @param address of a socket, or on Windows of a named pipe */
    private SshAgentClient(String address) throws IOException {
        super(null);
        socket = address.matches("[\\\\/]{2}\\.[\\\\/]pipe[\\\\/].*")
                ? new RandomAccessFile(address, "rw").getChannel()
                : SocketChannel.open(UnixDomainSocketAddress.of(address));
    }

    /** Empty if no agent listens there, as after the login that started it has ended. */
    static Optional<SshAgentFactory> at(String address) {
        try (SshAgentClient trial = new SshAgentClient(address)) {
            trial.getIdentities();
        } catch (IOException | UnsupportedOperationException | InvalidPathException absent) {
            return Optional.empty();
        }
        return Optional.of(new SshAgentFactory() {
            @Override
            public List<ChannelFactory> getChannelForwardingFactories(FactoryManager manager) {
                return List.of();
            }

            @Override
            public SshAgent createClient(Session session, FactoryManager manager) throws IOException {
                return new SshAgentClient(address);
            }

            @Override
            public SshAgentServer createServer(ConnectionService service) throws IOException {
                throw new IOException("the agent is never forwarded");
            }
        });
    }

    @Override
    public boolean isOpen() {
        return socket.isOpen();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    @Override
    protected synchronized Buffer request(Buffer request) throws IOException {
        Channels.newOutputStream(socket).write(request.array(), request.rpos(), request.available());
        DataInputStream reply = new DataInputStream(Channels.newInputStream(socket));
        int length = reply.readInt();
        if (length < 1 || length > LONGEST_REPLY) {
            throw new IOException("the agent's reply is malformed");
        }
        return new ByteArrayBuffer(reply.readNBytes(length));
    }
}
