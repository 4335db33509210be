package rubus.regress.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.benchmark.InsertRace.Contender;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// Measures what append-optimized tables are for, and what they are worst at.
@Command(
        name = "append",
        description = "Measures loads, narrow scans and single-row inserts of append-optimized tables.")
final class AppendBenchmark implements Callable<Integer> {

    private static final String VALUES = "g, g % 100003, date '2020-01-01' + g % 1500, g % 9973 * 0.25, 'order ' || g";
    private static final int WIDE_COLUMNS = 40;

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
            narrowScan();
            InsertRace.singleRows(rounds, inserts, Contender.onRubus(rubus, "heap", "ao_row", "ao_column"));
        }
        return 0;
    }

    private void bulkLoad(Client rubus, Client postgres) {
        System.out.printf("%nINSERT ... SELECT of %,d rows from a heap table%n", rows);
        for (Client client : List.of(rubus, postgres)) {
            client.query("CREATE TABLE source " + InsertRace.COLUMNS);
            client.query("INSERT INTO source SELECT " + VALUES + " FROM generate_series(1, " + rows + ") g");
            client.query("VACUUM ANALYZE source");
            client.query("CHECKPOINT");
        }
        List<Contender> contenders = new ArrayList<>(Contender.onRubus(rubus, "ao_row", "ao_column", "pax"));
        contenders.addFirst(new Contender("PostgreSQL heap", postgres, "heap"));
        new InsertRace(rounds, rows, 1, _ -> "INSERT INTO target SELECT * FROM source").run(contenders);
    }

    /// On a server without a chunk cache, which would have the rows that were just loaded.
    private void narrowScan() throws IOException, SQLException {
        try (ScratchDirectory directory = ScratchDirectory.create();
                ServerProcess server = options.startRubus(directory.path(), "-c", "chunk_cache_size=0");
                Client rubus = new Client(server.endpoint().connect())) {
            narrowScan(rubus);
        }
    }

    private void narrowScan(Client rubus) {
        rubus.query("CREATE TABLE wide (" + wideList(column -> "c" + column + " int") + ") USING ao_column");
        rubus.query("INSERT INTO wide SELECT " + wideList(column -> "g + " + column) + " FROM generate_series(1, "
                + wideRows + ") g");
        long read = ScanFigures.of(rubus, "SELECT sum(c20) FROM wide").get("Bytes Read");
        long size = rubus.queryLong("SELECT pg_relation_size('wide')");
        System.out.printf(
                "%nSumming one column of %d reads %,d of %,d bytes (%.1f%%)%n",
                WIDE_COLUMNS, read, size, 100.0 * read / size);
    }

    private static String wideList(IntFunction<String> item) {
        return IntStream.rangeClosed(1, WIDE_COLUMNS).mapToObj(item).collect(joining(", "));
    }
}
