package rubus.storage.sort;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/// Runs a few tasks at once, on the caller's thread and on whichever threads of the common pool are free.
public final class Parallel {
    private Parallel() {}

    /// The most tasks that can run at once.
    public static int width() {
        return ForkJoinPool.getCommonPoolParallelism() + 1;
    }

    /// Runs tasks 0 to `count` − 1, the first on this thread, and returns or throws only once all have ended.
    ///
    /// @param onFailure tells the other tasks to stop early
    public static void run(int count, IntConsumer task, Runnable onFailure) {
        List<ForkJoinTask<@Nullable Throwable>> others = new ArrayList<>();
        for (int i = 1; i < count; i++) {
            int number = i;
            others.add(ForkJoinTask.<@Nullable Throwable>adapt(() -> attempt(task, number, onFailure))
                    .fork());
        }
        Throwable failure = attempt(task, 0, onFailure);
        for (ForkJoinTask<@Nullable Throwable> other : others.reversed()) {
            Throwable theirs = other.tryUnfork() ? other.invoke() : other.join();
            failure = failure != null ? failure : theirs;
        }
        switch (failure) {
            case null -> {}
            case RuntimeException exception -> throw exception;
            default -> throw (Error) failure;
        }
    }

    private static @Nullable Throwable attempt(IntConsumer task, int number, Runnable onFailure) {
        try {
            task.accept(number);
            return null;
        } catch (RuntimeException | Error failure) {
            onFailure.run();
            return failure;
        }
    }
}
