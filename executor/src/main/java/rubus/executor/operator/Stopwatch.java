package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;

/// Passes batches on, counting their rows and the time that the stages before it take.
final class Stopwatch implements Operator {
    private final NodeProfile profile;
    private @Nullable Batch pending;
    private boolean started;
    private boolean sawRow;
    private long askedAt;

    Stopwatch(NodeProfile profile) {
        this.profile = profile;
    }

    @Override
    public void open() {
        started = false;
        sawRow = false;
    }

    @Override
    public void push(Batch input) {
        pending = input;
        profile.rows += input.size();
        stop();
    }

    @Override
    public void finish() {
        if (started) {
            stop();
        }
    }

    @Override
    public @Nullable Batch poll() {
        if (!started) {
            started = true;
            profile.loops++;
        }
        Batch batch = pending;
        pending = null;
        askedAt = System.nanoTime();
        return batch;
    }

    @Override
    public void close() {
        pending = null;
    }

    private void stop() {
        long elapsed = System.nanoTime() - askedAt;
        profile.nanos += elapsed;
        if (!sawRow) {
            sawRow = true;
            profile.nanosToFirstRow += elapsed;
        }
    }
}
