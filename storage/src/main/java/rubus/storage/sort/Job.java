package rubus.storage.sort;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A computation that a thread of the common pool may do while its owner gets on with something else. If none has
/// begun it by the time that the result is wanted, the owner does it, so a busy pool delays nobody.
///
/// A job touches only memory that its owner leaves alone meanwhile, so one that is no longer wanted can be abandoned.
public final class Job<T extends @Nullable Object> {
    private final AtomicReference<@Nullable Supplier<T>> untaken;
    private final CompletableFuture<T> result = new CompletableFuture<>();

    private Job(Supplier<T> work) {
        untaken = new AtomicReference<>(work);
    }

    public static <T extends @Nullable Object> Job<T> start(Supplier<T> work) {
        Job<T> job = new Job<>(work);
        ForkJoinPool.commonPool().execute(job::runUnlessTaken);
        return job;
    }

    /// A job that is too short to be worth waking another thread for.
    public static <T> Job<T> keep(Supplier<T> work) {
        return new Job<>(work);
    }

    /// Returns the result or throws what the work threw. Rather than wait, it does some of the `others`.
    public T await(Iterable<? extends Job<?>> others) {
        runUnlessTaken();
        for (Job<?> other : others) {
            if (result.isDone()) {
                break;
            }
            other.runUnlessTaken();
        }
        try {
            return result.join();
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapped.getCause() instanceof RuntimeException exception ? exception : wrapped;
        }
    }

    /// Spares the work, if it has not begun. The job must not be awaited afterwards.
    public void abandon() {
        untaken.set(null);
    }

    private void runUnlessTaken() {
        Supplier<T> work = untaken.getAndSet(null);
        if (work != null) {
            try {
                result.complete(work.get());
            } catch (RuntimeException | Error failure) {
                result.completeExceptionally(failure);
            }
        }
    }
}
