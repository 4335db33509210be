package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import rubus.regress.process.ServerProcess;

/// PostgreSQL and some kinds of table on Rubus, which take turns at tasks. PostgreSQL comes first.
final class TaskRace implements AutoCloseable {
    private final List<Contestant> contestants = new ArrayList<>();

    TaskRace(ServerProcess postgres, ServerProcess rubus, List<String> kinds, int rows) throws SQLException {
        contestants.add(new Contestant(postgres, "heap", rows));
        for (String kind : kinds) {
            contestants.add(new Contestant(rubus, kind, rows));
        }
    }

    /// One contestant for each server.
    List<Contestant> servers() {
        return contestants.subList(0, 2);
    }

    /// Returns the median milliseconds of each contestant, and fails if any result differs from PostgreSQL's.
    double[] run(Task task, int rounds) throws IOException, SQLException {
        double[][] millis = new double[contestants.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            boolean last = round == rounds - 1;
            List<List<Long>> results = new ArrayList<>();
            for (int i = 0; i < contestants.size(); i++) {
                Contestant contestant = contestants.get(i);
                if (round == 0 || !task.repeatable()) {
                    contestant.runAll(task.setUp());
                    // Otherwise the set-up's writes would be paid for in whichever turn came next.
                    contestant.run("CHECKPOINT");
                }
                long started = System.nanoTime();
                long outcome = task.work().run(contestant);
                millis[i][round] = Benchmark.millisSince(started);
                results.add(List.of(outcome, last && !task.check().isEmpty() ? contestant.run(task.check()) : 0));
                if (last || !task.repeatable()) {
                    contestant.runAll(task.tearDown());
                }
            }
            if (results.stream().distinct().count() > 1) {
                throw new IllegalStateException("the results of " + task.name() + " differ: " + results);
            }
        }
        return Arrays.stream(millis).mapToDouble(Benchmark::median).toArray();
    }

    @Override
    public void close() throws SQLException {
        for (Contestant contestant : contestants) {
            contestant.close();
        }
    }
}
