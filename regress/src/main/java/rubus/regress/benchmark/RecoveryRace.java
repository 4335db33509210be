package rubus.regress.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// Times a start after SIGKILL, up to the first answer. Each server has done the same work since its last checkpoint.
final class RecoveryRace {
    static final String NAME = "crash recovery";

    private static final int ROWS = 1_000_000;
    private static final List<String> WORK = List.of(
            "CREATE TABLE events (id int PRIMARY KEY, account int, note text)",
            "CREATE INDEX ON events (account)",
            "CHECKPOINT",
            "INSERT INTO events SELECT n, n * 7919::bigint % 100000, md5(n::text) FROM generate_series(1, {rows}) n",
            "UPDATE events SET note = upper(note) WHERE id % 5 = 0",
            "DELETE FROM events WHERE id % 10 = 1");
    private static final String CHECK = "SELECT count(*), sum(account), min(note), max(note) FROM events";

    /// Starts a server on a directory, which is empty the first time.
    interface Launcher {
        ServerProcess start(Path directory) throws IOException;
    }

    private RecoveryRace() {}

    /// Returns the median milliseconds of each server.
    static double[] run(List<Launcher> launchers, int rounds) throws IOException, SQLException {
        double[][] millis = new double[launchers.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < launchers.size(); i++) {
                millis[i][round] = time(launchers.get(i));
            }
        }
        return Arrays.stream(millis).mapToDouble(Benchmark::median).toArray();
    }

    private static double time(Launcher launcher) throws IOException, SQLException {
        try (ScratchDirectory directory = ScratchDirectory.create()) {
            long before;
            try (ServerProcess server = launcher.start(directory.path());
                    Contestant contestant = new Contestant(server, "heap", ROWS)) {
                contestant.runAll(WORK);
                before = contestant.run(CHECK);
                server.kill();
            }
            long started = System.nanoTime();
            try (ServerProcess server = launcher.start(directory.path());
                    Contestant contestant = new Contestant(server, "heap", ROWS)) {
                double millis = Benchmark.millisSince(started);
                if (contestant.run(CHECK) != before) {
                    throw new IllegalStateException("the rows differ after recovery");
                }
                return millis;
            }
        }
    }
}
