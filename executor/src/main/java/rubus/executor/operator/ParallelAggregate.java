package rubus.executor.operator;

import java.util.ArrayDeque;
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
    /// The instances that have groups left to give out; null until the rows have been read.
    private @Nullable ArrayDeque<AggregateOperator> results;

    ParallelAggregate(List<Worker> workers, Team team) {
        this.workers = workers;
        this.team = team;
    }

    @Override
    public void open() {
        results = null;
        for (Worker worker : workers) {
            worker.input.open();
            worker.groups.open();
        }
    }

    @Override
    public @Nullable Batch next() {
        if (results == null) {
            int running = team.prepare();
            team.run(running, number -> workers.get(number).drain());
            results = new ArrayDeque<>(merge(
                    workers.subList(0, running).stream().map(Worker::groups).toList()));
            results.forEach(AggregateOperator::finish);
        }
        for (; !results.isEmpty(); results.remove()) {
            Batch groups = results.element().poll();
            if (groups != null) {
                return groups;
            }
        }
        return null;
    }

    /// Leaves each group in the first instance that has it, or else moves all to the first.
    private static List<AggregateOperator> merge(List<AggregateOperator> parts) {
        if (!parts.stream().allMatch(AggregateOperator::canYield)) {
            parts.getFirst().absorb(parts.subList(1, parts.size()));
            return parts.subList(0, 1);
        }
        for (int later = 1; later < parts.size(); later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                parts.get(later).yieldTo(parts.get(earlier), parts.size());
            }
        }
        return parts;
    }

    @Override
    public void close() {
        for (Worker worker : workers) {
            worker.input.close();
            worker.groups.close();
        }
    }
}
