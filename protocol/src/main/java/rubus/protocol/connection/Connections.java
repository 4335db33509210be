package rubus.protocol.connection;

import io.netty.channel.Channel;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/// The threads of a server's open connections.
final class Connections {
    /// Parsing, analysis and planning recurse over SQL of any depth. Only the pages that get used take memory.
    private static final long STACK_BYTES = 32 << 20;

    private final Transport transport;
    private final int limit;
    private final Duration loginTimeout;
    private final @Nullable Encryption encryption;
    private final Semaphore room;
    private final CoreGauge cores = new CoreGauge();
    private final Set<Wire> wires = ConcurrentHashMap.newKeySet();
    private volatile boolean closing;

    Connections(Transport transport, int limit, Duration loginTimeout, @Nullable Encryption encryption) {
        this.encryption = encryption;
        this.transport = transport;
        this.limit = limit;
        this.loginTimeout = loginTimeout;
        this.room = new Semaphore(limit);
    }

    /// Gives an accepted channel its thread, unless there are too many.
    boolean start(Channel channel, Service service, boolean serverOwner) {
        if (!room.tryAcquire()) {
            return false;
        }
        Thread thread = new FastThreadLocalThread(
                null, () -> run(channel, service, serverOwner), "rubus-connection", STACK_BYTES);
        thread.setDaemon(true);
        try {
            thread.start();
        } catch (OutOfMemoryError noThread) {
            room.release();
            throw noThread;
        }
        return true;
    }

    /// Ends every connection at its next wait, and returns when all have ended.
    void close() {
        closing = true;
        wires.forEach(Wire::interrupt);
        room.acquireUninterruptibly(limit);
        room.release(limit);
    }

    private void run(Channel channel, Service service, boolean serverOwner) {
        InetSocketAddress address = channel.remoteAddress() instanceof InetSocketAddress tcp ? tcp : null;
        try (Wire wire = new Wire(channel, transport, cores)) {
            wires.add(wire);
            try {
                if (!closing) {
                    new Connection(wire, encryption, service, address, serverOwner).serve(loginTimeout);
                }
            } finally {
                wires.remove(wire);
            }
        } finally {
            if (channel.isOpen()) {
                channel.unsafe().closeForcibly();
            }
            room.release();
        }
    }
}
