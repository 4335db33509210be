package rubus.protocol.connection;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.time.Duration;
import java.util.concurrent.Future;

/// A Netty channel as a blocking stream of bytes.
///
/// The channel has an event loop to itself, and the loop has no thread: whenever the connection's own thread has to
/// wait for the socket, it turns the loop. Other threads may only [#interrupt] or [#wake] it.
final class Wire implements AutoCloseable {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int INITIAL_INBOX_BYTES = 1 << 10;

    /// How far a client may run ahead while it is not reading its answers, and the largest inbox that is kept.
    private static final int READ_AHEAD_BYTES = 1 << 20;

    /// A client that sends its next request within this time saves the cost of putting a thread to sleep and waking it.
    private static final long POLL_NANOS = 60_000;

    private static final long UNTIL_EVENT = 0;

    private final Channel channel;
    private final CoreGauge cores;
    private final ManualIoEventLoop loop;
    private final ByteBuf incoming = Unpooled.directBuffer(CHUNK_BYTES, CHUNK_BYTES);
    private final ByteBuf outgoing = Unpooled.directBuffer(CHUNK_BYTES, CHUNK_BYTES);
    private ByteBuf inbox = Unpooled.buffer(INITIAL_INBOX_BYTES);
    private boolean inputEnded;
    private long reportedPeriod;
    private volatile boolean interrupted;
    private volatile boolean awoken;
    private boolean awaitingInput;
    private Runnable whenAwoken = () -> {};

    /// Takes over a channel that has just been accepted, for use by the calling thread.
    @SuppressWarnings("deprecation") // This loop marks every way of registering a channel as deprecated.
    Wire(Channel channel, Transport transport, CoreGauge cores) {
        this.channel = channel;
        this.cores = cores;
        this.loop = new ManualIoEventLoop(Thread.currentThread(), transport.handlerFactory()) {
            // Asked just before sleeping, so an interrupt cannot slip in unseen.
            @Override
            protected boolean canBlock() {
                return !interrupted && !(awoken && awaitingInput);
            }
        };
        channel.config().setOption(ChannelOption.TCP_NODELAY, true);
        channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
        channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
        channel.config().setRecvByteBufAllocator(new OneBuffer());
        channel.pipeline().addLast(new Receiver());
        var _ = loop.register(channel);
    }

    /// Waits until the inbox has `count` readable bytes.
    ByteBuf receive(int count) {
        if (inbox.readableBytes() < count) {
            tidyInbox();
            poll(count);
            while (inbox.readableBytes() < count) {
                if (inputEnded) {
                    throw new Disconnected();
                }
                growInbox(count);
                awaitInput();
            }
        }
        return inbox;
    }

    /// Sends the readable bytes, and waits until the operating system has taken them.
    void send(ByteBuf bytes) {
        while (bytes.isReadable()) {
            if (isSending() || !channel.isActive()) {
                throw new Disconnected();
            }
            outgoing.clear().writeBytes(bytes, Math.min(bytes.readableBytes(), CHUNK_BYTES));
            var _ = channel.writeAndFlush(outgoing.retain(), channel.voidPromise());
            if (isSending()) {
                awaitSent();
            }
        }
    }

    /// Makes the current wait, and every later one, end the connection.
    void interrupt() {
        interrupted = true;
        loop.wakeup();
    }

    /// Has the connection's thread run the action of [#whenAwoken], as soon as it is waiting for input.
    void wake() {
        if (!awoken) {
            awoken = true;
            loop.wakeup();
        }
    }

    void whenAwoken(Runnable action) {
        whenAwoken = action;
    }

    /// Arranges an [#interrupt] that happens unless the result is cancelled in time.
    Future<?> interruptAfter(Duration delay) {
        return loop.schedule(this::interrupt, delay.toNanos(), NANOSECONDS);
    }

    @Override
    public void close() {
        var _ = channel.close();
        var stopped = loop.shutdownGracefully(0, 0, NANOSECONDS);
        while (!stopped.isDone()) {
            loop.runNow();
        }
        incoming.release();
        outgoing.release();
    }

    /// Netty holds a reference to the buffer until it has written all of it or given up.
    private boolean isSending() {
        return outgoing.refCnt() > 1;
    }

    private void awaitSent() {
        while (isSending()) {
            channel.config().setAutoRead(inbox.readableBytes() < READ_AHEAD_BYTES);
            awaitEvent();
        }
        channel.config().setAutoRead(true);
    }

    private void poll(int count) {
        long start = System.nanoTime();
        if (CoreGauge.periodOf(start) != reportedPeriod) {
            reportedPeriod = CoreGauge.periodOf(start);
            cores.reportActive(reportedPeriod);
        }
        while (cores.coreIsFree() && inbox.readableBytes() < count && System.nanoTime() - start < POLL_NANOS) {
            loop.runNow();
        }
    }

    private void awaitInput() {
        if (awoken) {
            awoken = false;
            whenAwoken.run();
            return;
        }
        awaitingInput = true;
        awaitEvent();
        awaitingInput = false;
    }

    private void awaitEvent() {
        if (interrupted) {
            throw new Disconnected();
        }
        loop.run(UNTIL_EVENT);
    }

    private void tidyInbox() {
        if (inbox.capacity() > READ_AHEAD_BYTES && inbox.readableBytes() < CHUNK_BYTES) {
            inbox = Unpooled.buffer(CHUNK_BYTES).writeBytes(inbox);
        } else {
            inbox.discardReadBytes();
        }
    }

    /// Doubles the inbox as a long message arrives. Left to itself, it would grow by fixed steps in quadratic time.
    private void growInbox(int count) {
        if (inbox.writableBytes() < CHUNK_BYTES && inbox.capacity() < count) {
            inbox.capacity((int) Math.min(2L * inbox.capacity(), count) + CHUNK_BYTES);
        }
    }

    private final class Receiver extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            try {
                inbox.writeBytes(incoming);
            } finally {
                incoming.release();
            }
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            inputEnded |= event instanceof ChannelInputShutdownEvent;
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            inputEnded = true;
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            inputEnded = true;
            var _ = context.close();
        }
    }

    /// Has Netty read into the same buffer every time, once for each turn of the loop.
    private final class OneBuffer extends DefaultMaxMessagesRecvByteBufAllocator {
        @Override
        @SuppressWarnings("deprecation") // The handle inherits these methods from a deprecated interface.
        public ExtendedHandle newHandle() {
            return new MaxMessageHandle() {
                @Override
                public ByteBuf allocate(ByteBufAllocator allocator) {
                    return incoming.clear().retain();
                }

                @Override
                public int guess() {
                    return CHUNK_BYTES;
                }
            };
        }
    }
}
