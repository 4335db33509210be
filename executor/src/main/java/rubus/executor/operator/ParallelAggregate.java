package rubus.executor.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;

/// Runs copies of a pipeline over the morsels of one scan, each into groups of its own, and merges the groups.
///
/// The first copy runs on the session's thread, so the work gets done however busy the other cores are.
final class ParallelAggregate implements Source {
    record Worker(Pipeline input, AggregateOperator groups) {
        void drain() {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                groups.push(batch);
            }
        }
    }

    private final List<Worker> workers;
    private final Team team;
    private final StatementState state;
    private boolean merged;

    ParallelAggregate(List<Worker> workers, Team team, StatementState state) {
        this.workers = workers;
        this.team = team;
        this.state = state;
    }

    @Override
    public void open() {
        merged = false;
        for (Worker worker : workers) {
            worker.input.open();
            worker.groups.open();
        }
    }

    @Override
    public @Nullable Batch next() {
        AggregateOperator result = workers.getFirst().groups;
        if (!merged) {
            merged = true;
            // The reads of a serializable transaction are recorded by one thread.
            boolean shares = team.prepare(state.snapshot()) && state.snapshot().serializable() == null;
            List<Worker> others = workers.subList(1, shares ? workers.size() : 1);
            drainWith(others);
            result.absorb(others.stream().map(Worker::groups).toList());
            result.finish();
        }
        return result.poll();
    }

    @Override
    public void close() {
        for (Worker worker : workers) {
            worker.input.close();
            worker.groups.close();
        }
    }

    private void drainWith(List<Worker> others) {
        List<ForkJoinTask<@Nullable Throwable>> tasks = new ArrayList<>();
        for (Worker other : others) {
            tasks.add(ForkJoinTask.<@Nullable Throwable>adapt(() -> attempt(other))
                    .fork());
        }
        Throwable failure = attempt(workers.getFirst());
        for (ForkJoinTask<@Nullable Throwable> task : tasks.reversed()) {
            Throwable theirs = task.tryUnfork() ? null : task.join();
            failure = failure != null ? failure : theirs;
        }
        switch (failure) {
            case null -> {}
            case RuntimeException exception -> throw exception;
            default -> throw (Error) failure;
        }
    }

    /// Hands back the failure, if any, since no worker may still be running when it is thrown.
    private @Nullable Throwable attempt(Worker worker) {
        try {
            worker.drain();
            return null;
        } catch (RuntimeException | Error failure) {
            team.abandon();
            return failure;
        }
    }
}
