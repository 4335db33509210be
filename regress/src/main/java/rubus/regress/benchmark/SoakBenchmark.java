package rubus.regress.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.client.Client;
import rubus.regress.process.Programs;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;
import rubus.regress.process.Usage;

/// Shows whether anything grows under a mixed load that keeps the data the same size. It needs Linux's `/proc`.
@Command(name = "soak", description = "Prints memory, open files and disk use under a steady mixed load.")
final class SoakBenchmark implements Callable<Integer> {
    private static final List<String> KINDS = List.of("heap", "ao_row", "ao_column", "pax");
    private static final int ROWS = 20_000;
    private static final int REPORTS = 10;
    private static final Pattern LIVE_BYTES = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");

    /// Each takes a kind of table and a random id.
    private static final List<String> STATEMENTS = List.of(
            "UPDATE %1$s SET n = n + 1 WHERE id = %2$d",
            "UPDATE %1$s SET body = md5(body) WHERE id BETWEEN %2$d AND %2$d + 100",
            "BEGIN; DELETE FROM %1$s WHERE id = %2$d; INSERT INTO %1$s VALUES (%2$d, 0, repeat(md5('%2$d'), 500)); COMMIT",
            "BEGIN; INSERT INTO %1$s SELECT -g, 0, 'undone' FROM generate_series(1, 100) g; ROLLBACK",
            "SELECT * FROM %1$s WHERE id = %2$d",
            "SELECT n, count(*) AS rows_%2$d FROM %1$s GROUP BY n ORDER BY n",
            "CREATE TABLE scratch USING %1$s AS SELECT generate_series(1, 100) n; CREATE INDEX ON scratch (n); DROP TABLE scratch");

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--minutes", description = "How long it runs.")
    int minutes = 30;

    @Option(names = "--pause", description = "The milliseconds between statements.")
    int pauseMillis = 10;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        try (ScratchDirectory directory = ScratchDirectory.create();
                ServerProcess server = options.startRubus(
                        directory.path(),
                        "-c",
                        "autovacuum_naptime=5",
                        "-c",
                        "max_wal_size=128MB",
                        "-c",
                        "shared_buffers=64MB");
                Client monitor = new Client(server.endpoint().connect())) {
            for (String kind : KINDS) {
                monitor.query("CREATE TABLE %1$s (id int PRIMARY KEY, n int, body text) USING %1$s".formatted(kind));
                monitor.query(
                        "INSERT INTO %s SELECT g, 0, md5(g::text) FROM generate_series(1, %d) g".formatted(kind, ROWS));
            }
            System.out.println("minute  statements  live heap MB  resident MB  open files  files  data MB  log MB");
            Random random = new Random(1);
            long statements = 0;
            for (int report = 1; report <= REPORTS; report++) {
                Instant end = Instant.now().plus(Duration.ofMinutes(minutes).dividedBy(REPORTS));
                while (Instant.now().isBefore(end)) {
                    statements += runSession(server, random);
                }
                System.out.printf(
                        "%6.1f %,11d %s%n",
                        (double) minutes * report / REPORTS,
                        statements,
                        measure(server, ServerProcess.dataDirectory(directory.path())));
            }
        }
        return 0;
    }

    /// Returns the number of statements.
    private int runSession(ServerProcess server, Random random) throws SQLException, InterruptedException {
        int count = random.nextInt(1, 300);
        try (Client client = new Client(server.endpoint().connect())) {
            for (int i = 0; i < count; i++) {
                String statement = STATEMENTS.get(random.nextInt(STATEMENTS.size()));
                client.query(statement.formatted(KINDS.get(random.nextInt(KINDS.size())), random.nextInt(1, ROWS)));
                Thread.sleep(pauseMillis);
            }
        }
        return count;
    }

    private static String measure(ServerProcess server, Path data) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String classes =
                Programs.run(List.of(jcmd, Long.toString(server.handle().pid()), "GC.class_histogram"), Map.of());
        long live = Long.parseLong(
                LIVE_BYTES.matcher(classes).results().findFirst().orElseThrow().group(1));
        LongSummaryStatistics log = sizes(data.resolve("pg_wal").toFile()).summaryStatistics();
        LongSummaryStatistics all = sizes(data.toFile()).summaryStatistics();
        return "%13d %12d %11d %6d %8d %7d"
                .formatted(
                        live >> 20,
                        Usage.residentMegabytes(server),
                        Usage.openFiles(server),
                        all.getCount(),
                        (all.getSum() - log.getSum()) >> 20,
                        log.getSum() >> 20);
    }

    /// Unlike a walk, it does not mind files that vanish.
    private static LongStream sizes(File file) {
        return file.isDirectory() ? entries(file).flatMapToLong(SoakBenchmark::sizes) : LongStream.of(file.length());
    }

    private static Stream<File> entries(File directory) {
        return Stream.ofNullable(directory.listFiles()).flatMap(Stream::of);
    }
}
