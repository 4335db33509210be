package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// Measures what clustered PAX tables are for, and what they are worst at.
@Command(name = "pax", description = "Measures pruning after a Z-order CLUSTER, and single-row inserts of PAX tables.")
final class PaxBenchmark implements Callable<Integer> {
    private static final int RANGE = 1_000_000;

    /// Each query wants one row in a thousand.
    private static final int WIDTH = RANGE / 1000;

    private static final int QUERIES = 10;
    private static final double NANOS_PER_SECOND = 1e9;

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--rows", description = "The rows of the clustered table.")
    int rows = 10_000_000;

    @Option(names = "--group-rows", description = "The rows of each of its groups.")
    int groupRows = 2000;

    @Option(names = "--inserts", description = "The number of single-row inserts, each a transaction.")
    int inserts = 10_000;

    @Option(names = "--rounds", description = "The number of measured runs, of which the median counts.")
    int rounds = 3;

    @Override
    public Integer call() throws IOException, SQLException {
        try (ScratchDirectory directory = ScratchDirectory.create();
                ServerProcess server = options.startRubus(directory.path());
                Client rubus = new Client(server.endpoint().connect())) {
            pruning(rubus);
            InsertRace.singleRows(rounds, inserts, InsertRace.Contender.onRubus(rubus, "heap", "pax"));
        }
        return 0;
    }

    private void pruning(Client rubus) {
        rubus.query("SET pax.max_tuples_per_group = " + groupRows);
        rubus.query("""
                CREATE TABLE points (id int, x int, y int) USING pax
                WITH (minmax_columns = 'x,y', cluster_columns = 'x,y', autovacuum_enabled = off)""");
        time(
                rubus,
                "Loading %,d rows".formatted(rows),
                "INSERT INTO points SELECT g, random() * %1$d, random() * %1$d FROM generate_series(1, %2$d) g"
                        .formatted(RANGE, rows));
        time(rubus, "CLUSTER", "CLUSTER points");
        for (String column : List.of("x", "y")) {
            long most = 0;
            long groups = 0;
            for (int low = RANGE / QUERIES / 2; low < RANGE; low += RANGE / QUERIES) {
                ScanFigures scan = ScanFigures.of(
                        rubus,
                        "SELECT count(*) FROM points WHERE %s BETWEEN %d AND %d".formatted(column, low, low + WIDTH));
                most = Math.max(most, scan.get("Groups Scanned"));
                groups = scan.get("Groups Scanned") + scan.get("Groups Skipped");
            }
            System.out.printf(
                    "The worst of %d ranges of %s reads %,d of %,d groups (%.1f%%)%n",
                    QUERIES, column, most, groups, 100.0 * most / groups);
        }
        rubus.query("DROP TABLE points; RESET pax.max_tuples_per_group");
    }

    private static void time(Client rubus, String label, String statement) {
        long started = System.nanoTime();
        rubus.query(statement);
        System.out.printf("%s takes %.1f s%n", label, (System.nanoTime() - started) / NANOS_PER_SECOND);
    }
}
