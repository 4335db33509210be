package rubus.regress.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// Measures what append-optimized tables are for, and what they are worst at. Each time is the median of some rounds,
/// after one that warms the server up, and the contenders take turns.
@Command(
        name = "append",
        description = "Measures loads, narrow scans and single-row inserts of append-optimized tables.")
final class AppendBenchmark implements Callable<Integer> {
    private static final List<String> KINDS = List.of("ao_row", "ao_column");
    private static final String COLUMNS = "(id int, customer bigint, day date, amount numeric(12, 2), note text)";
    private static final String VALUES = "g, g % 100003, date '2020-01-01' + g % 1500, g % 9973 * 0.25, 'order ' || g";
    private static final int WIDE_COLUMNS = 40;
    private static final String BYTES_READ = "Bytes Read: ";
    private static final double NANOS_PER_MILLI = 1e6;

    /// A kind of table on one of the servers.
    private record Contender(String label, Client client, String kind) {}

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--rows", description = "The rows of the bulk load.")
    int rows = 5_000_000;

    @Option(names = "--wide-rows", description = "The rows of the table of forty columns.")
    int wideRows = 1_000_000;

    @Option(names = "--inserts", description = "The number of single-row inserts, each a transaction.")
    int inserts = 10_000;

    @Option(names = "--rounds", description = "The number of measured runs, of which the median counts.")
    int rounds = 3;

    @Override
    public Integer call() throws IOException, SQLException {
        try (ScratchDirectory rubusDirectory = ScratchDirectory.create();
                ScratchDirectory postgresDirectory = ScratchDirectory.create();
                ServerProcess rubusServer = options.startRubus(rubusDirectory.path());
                ServerProcess postgresServer = ServerProcess.postgres(
                        postgresDirectory.path(), "-c", "shared_buffers=1GB", "-c", "max_wal_size=4GB");
                Client rubus = new Client(rubusServer.endpoint().connect());
                Client postgres = new Client(postgresServer.endpoint().connect())) {
            System.out.printf(
                    "PostgreSQL %s, %d processors%n",
                    postgres.query("SHOW server_version").getFirst().getFirst(),
                    Runtime.getRuntime().availableProcessors());
            bulkLoad(rubus, postgres);
            narrowScan(rubus);
            singleRows(rubus);
        }
        return 0;
    }

    private void bulkLoad(Client rubus, Client postgres) {
        System.out.printf("%nINSERT ... SELECT of %,d rows from a heap table%n", rows);
        for (Client client : List.of(rubus, postgres)) {
            client.query("CREATE TABLE source " + COLUMNS);
            client.query("INSERT INTO source SELECT " + VALUES + " FROM generate_series(1, " + rows + ") g");
            client.query("VACUUM ANALYZE source");
            client.query("CHECKPOINT");
        }
        compare(
                new Contender("PostgreSQL heap", postgres, "heap"),
                rubus,
                rows,
                1,
                _ -> "INSERT INTO target SELECT * FROM source");
    }

    /// Nothing has read the table before, so none of it is in the chunk cache.
    private void narrowScan(Client rubus) {
        rubus.query("CREATE TABLE wide (" + wideList(column -> "c" + column + " int") + ") USING ao_column");
        rubus.query("INSERT INTO wide SELECT " + wideList(column -> "g + " + column) + " FROM generate_series(1, "
                + wideRows + ") g");
        long read = rubus.query("EXPLAIN (ANALYZE, VERBOSE) SELECT sum(c20) FROM wide").stream()
                .map(row -> String.valueOf(row.getFirst()).strip())
                .filter(line -> line.startsWith(BYTES_READ))
                .mapToLong(line -> Long.parseLong(line.substring(BYTES_READ.length())))
                .findFirst()
                .orElseThrow();
        long size = rubus.queryLong("SELECT pg_relation_size('wide')");
        System.out.printf(
                "%nSumming one column of %d reads %,d of %,d bytes (%.1f%%)%n",
                WIDE_COLUMNS, read, size, 100.0 * read / size);
    }

    private void singleRows(Client rubus) {
        System.out.printf("%n%,d single-row inserts%n", inserts);
        compare(
                new Contender("Rubus heap", rubus, "heap"),
                rubus,
                inserts,
                inserts,
                id -> "INSERT INTO target VALUES (" + id + ", 17, '2020-01-01', 9.75, 'order " + id + "')");
    }

    /// Prints how long some statements take on each kind of table, and how that compares with the baseline.
    private void compare(
            Contender baseline, Client rubus, int rowCount, int statements, IntFunction<String> statement) {
        List<Contender> contenders = Stream.concat(
                        Stream.of(baseline), KINDS.stream().map(kind -> new Contender("Rubus " + kind, rubus, kind)))
                .toList();
        double[][] millis = new double[contenders.size()][rounds];
        contenders.forEach(contender -> time(contender, rowCount, statements, statement));
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < contenders.size(); i++) {
                millis[i][round] = time(contenders.get(i), rowCount, statements, statement);
            }
        }
        for (int i = 0; i < contenders.size(); i++) {
            double median = Benchmark.median(millis[i]);
            System.out.printf(
                    "%-18s %,9.0f ms %6.2f of the first%n",
                    contenders.get(i).label, median, median / Benchmark.median(millis[0]));
        }
    }

    private static double time(Contender contender, int rowCount, int statements, IntFunction<String> statement) {
        Client client = contender.client;
        client.query("CREATE TABLE target " + COLUMNS + " USING " + contender.kind);
        long started = System.nanoTime();
        for (int i = 0; i < statements; i++) {
            client.query(statement.apply(i));
        }
        long nanos = System.nanoTime() - started;
        if (client.queryLong("SELECT count(id) FROM target") != rowCount) {
            throw new IllegalStateException(contender.label + " does not have the rows that were inserted");
        }
        client.query("DROP TABLE target");
        return nanos / NANOS_PER_MILLI;
    }

    private static String wideList(IntFunction<String> item) {
        return IntStream.rangeClosed(1, WIDE_COLUMNS).mapToObj(item).collect(joining(", "));
    }
}
