package rubus.regress.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import rubus.regress.client.Client;
import rubus.regress.client.Endpoint;
import rubus.regress.process.ServerProcess;

/// The command `bin/benchmark`, and the options that its benchmarks share.
@Command(
        name = "benchmark",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        subcommandsRepeatable = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            TransactionBenchmark.class,
            EverydayBenchmark.class,
            IdleBenchmark.class,
            MixedBenchmark.class,
            BloatBenchmark.class,
            AppendBenchmark.class,
            AnalyticsBenchmark.class,
            PaxBenchmark.class,
            SoakBenchmark.class,
            StartupBenchmark.class
        })
public final class Benchmark {
    @Option(names = "--scale", description = "pgbench's scale factor.", scope = ScopeType.INHERIT)
    int scale = 20;

    @Option(names = "--launcher", description = "The command that starts Rubus.", scope = ScopeType.INHERIT)
    String launcher = "bin/rubus";

    private Benchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setAllowSubcommandsAsOptionParameters(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    static double median(double[] figures) {
        Arrays.sort(figures);
        return (figures[(figures.length - 1) / 2] + figures[figures.length / 2]) / 2;
    }

    static double geometricMean(DoubleStream figures) {
        return Math.exp(figures.map(Math::log).average().orElse(Double.NaN));
    }

    static double millisSince(long nanoTime) {
        return (double) (System.nanoTime() - nanoTime) / 1e6;
    }

    static void execute(Connection connection, List<String> statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /// Fails unless the queries, each without its SELECT, give the same number.
    static void checkEqual(Endpoint server, String... queries) throws SQLException {
        try (Client client = new Client(server.connect())) {
            List<Long> sums = Stream.of(queries)
                    .map(query -> client.queryLong("SELECT " + query))
                    .toList();
            if (Set.copyOf(sums).size() > 1) {
                throw new IllegalStateException(List.of(queries) + " do not balance: " + sums);
            }
        }
    }

    static ServerProcess startPostgres(Path directory) throws IOException {
        return ServerProcess.postgres(directory, "-c", "shared_buffers=2GB");
    }

    ServerProcess startRubus(Path directory, String... options) throws IOException {
        return ServerProcess.rubus(List.of(launcher), directory, options);
    }
}
