package rubus.regress.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// Races Rubus against DuckDB or PostgreSQL on the tables of TPC-H. They take turns, and their answers must agree.
@Command(name = "analytics", description = "Compares the times of analytic queries with DuckDB's or PostgreSQL's.")
final class AnalyticsBenchmark implements Callable<Integer> {
    enum Rival {
        DUCKDB,
        POSTGRES
    }

    /// One query's times in milliseconds: at its first run, and the median of the later ones.
    private record Times(double first, double warm) {}

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--size", description = "TPC-H's scale factor.")
    double size = 1;

    @Option(names = "--kind", description = "The kind of Rubus's tables.")
    String kind = "pax";

    @Option(names = "--rival", description = "One of ${COMPLETION-CANDIDATES}.")
    Rival rival = Rival.DUCKDB;

    @Option(names = "--workbook", split = ",", description = "Some of ${COMPLETION-CANDIDATES}.")
    List<Workbook> workbooks = List.of(Workbook.values());

    @Option(names = "--only", description = "A regular expression for the names of the queries to run.")
    Pattern only = Pattern.compile(".*");

    @Option(names = "--warm-up", description = "Runs of each query between the first and those that count.")
    int warmUp = 3;

    @Option(names = "--rounds", description = "The number of measured runs, of which the median counts.")
    int rounds = 5;

    @Option(names = "--files", description = "A directory in which to keep the generated text for later runs.")
    @Nullable
    Path files;

    @Override
    public Integer call() throws IOException, SQLException {
        try (ScratchDirectory scratch = ScratchDirectory.create();
                ScratchDirectory rivalDirectory = ScratchDirectory.create();
                ServerProcess rubusServer = options.startRubus(scratch.path());
                ServerProcess postgres = rival == Rival.POSTGRES ? startPostgres(rivalDirectory.path()) : null;
                Connection rubus = rubusServer.endpoint().connect();
                Connection other = postgres != null
                        ? postgres.endpoint().connect()
                        : DriverManager.getConnection(
                                "jdbc:duckdb:" + rivalDirectory.path().resolve("data"))) {
            TpchData data = new TpchData(files != null ? Files.createDirectories(files) : scratch.path());
            data.generate(size);
            System.out.printf(
                    "%s %s against Rubus with %s tables, scale %s, %d processors%n",
                    other.getMetaData().getDatabaseProductName(),
                    other.getMetaData().getDatabaseProductVersion(),
                    kind,
                    size,
                    Runtime.getRuntime().availableProcessors());
            load(data, rubus, other);
            for (Workbook workbook : workbooks) {
                race(workbook, rubus, other);
            }
        }
        return 0;
    }

    private static ServerProcess startPostgres(Path directory) throws IOException {
        String[] tuning = Stream.of(
                        "shared_buffers=4GB", "work_mem=256MB", "max_wal_size=8GB", "random_page_cost=1.1", "jit=off")
                .flatMap(setting -> Stream.of("-c", setting))
                .toArray(String[]::new);
        return ServerProcess.postgres(directory, tuning);
    }

    private void load(TpchData data, Connection rubus, Connection other) throws IOException, SQLException {
        long started = System.nanoTime();
        data.load(other, "");
        double theirs = Benchmark.millisSince(started);
        if (rival == Rival.POSTGRES) {
            Benchmark.execute(other, TpchData.INDEXES);
            Benchmark.execute(other, List.of("VACUUM ANALYZE"));
        }
        Benchmark.execute(other, List.of("CHECKPOINT"));
        started = System.nanoTime();
        data.load(rubus, "USING " + kind);
        double ours = Benchmark.millisSince(started);
        System.out.printf("Loading by COPY: %,.0f ms against %,.0f ms, ratio %.2f%n", ours, theirs, ours / theirs);
    }

    private void race(Workbook workbook, Connection rubus, Connection other) throws IOException, SQLException {
        System.out.printf("%n%-32s %25s %27s%n", workbook, "first run, ms", "warm, ms");
        System.out.printf("%-32s%s%n", "", "    Rubus    rival   ratio ".repeat(2));
        List<Times> ours = new ArrayList<>();
        List<Times> theirs = new ArrayList<>();
        for (Workbook.Query query : workbook.queries()) {
            if (only.matcher(query.name()).matches()) {
                race(query, rubus, other, ours, theirs);
                print(query.name(), ours.getLast(), theirs.getLast());
            }
        }
        print("geometric mean", mean(ours), mean(theirs));
    }

    private void race(Workbook.Query query, Connection rubus, Connection other, List<Times> ours, List<Times> theirs)
            throws SQLException {
        query.prepare(rubus);
        query.prepare(other);
        double[] rubusMillis = new double[1 + warmUp + rounds];
        double[] rivalMillis = new double[rubusMillis.length];
        for (int run = 0; run < rubusMillis.length; run++) {
            Answer expected = Answer.of(other, query.sql());
            Answer answer = Answer.of(rubus, query.sql());
            answer.checkAgainst(expected, query.name());
            rubusMillis[run] = answer.millis();
            rivalMillis[run] = expected.millis();
        }
        ours.add(times(rubusMillis));
        theirs.add(times(rivalMillis));
    }

    private Times times(double[] millis) {
        return new Times(millis[0], Benchmark.median(Arrays.copyOfRange(millis, 1 + warmUp, millis.length)));
    }

    private static Times mean(List<Times> all) {
        return new Times(
                Benchmark.geometricMean(all.stream().mapToDouble(Times::first)),
                Benchmark.geometricMean(all.stream().mapToDouble(Times::warm)));
    }

    private static void print(String name, Times ours, Times theirs) {
        System.out.printf(
                "%-32s %8.1f %8.1f %7.2f  %8.1f %8.1f %7.2f%n",
                name,
                ours.first,
                theirs.first,
                ours.first / theirs.first,
                ours.warm,
                theirs.warm,
                ours.warm / theirs.warm);
    }
}
