package rubus.executor.session.channel;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// The notifications that one session has yet to pass on. Any thread may add to it.
final class Inbox {
    private static final long CAPACITY_BYTES = 128 << 20;

    private final Queue<Notification> queue = new ConcurrentLinkedQueue<>();
    private final AtomicLong bytes = new AtomicLong();
    private final Runnable wake;

    Inbox(Runnable wake) {
        this.wake = wake;
    }

    void add(Notification notification) {
        bytes.addAndGet(notification.retainedBytes());
        queue.add(notification);
        wake.run();
    }

    @Nullable
    Notification poll() {
        Notification notification = queue.poll();
        if (notification != null) {
            bytes.addAndGet(-notification.retainedBytes());
        }
        return notification;
    }

    /// The share of the capacity that is in use.
    double usage() {
        return (double) bytes.get() / CAPACITY_BYTES;
    }
}
