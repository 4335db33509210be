package rubus.executor.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;

/// Runs copies of a pipeline over the morsels of one scan, each into groups of its own, and merges the groups.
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
    private boolean merged;

    ParallelAggregate(List<Worker> workers, Team team) {
        this.workers = workers;
        this.team = team;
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
            int running = team.prepare();
            team.run(running, number -> workers.get(number).drain());
            result.absorb(
                    workers.subList(1, running).stream().map(Worker::groups).toList());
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
}
