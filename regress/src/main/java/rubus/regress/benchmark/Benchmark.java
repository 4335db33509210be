package rubus.regress.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import rubus.regress.process.ServerProcess;

/// The command `bin/benchmark`, and the options that its benchmarks share.
@Command(
        name = "benchmark",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            ThroughputBenchmark.class,
            EverydayBenchmark.class,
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

    @Option(names = "--clients", description = "The number of clients.", scope = ScopeType.INHERIT)
    int clients = 8;

    @Option(names = "--launcher", description = "The command that starts Rubus.", scope = ScopeType.INHERIT)
    String launcher = "bin/rubus";

    private Benchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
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

    ServerProcess startRubus(Path directory) throws IOException {
        return ServerProcess.rubus(List.of(launcher), directory);
    }

    Pgbench pgbench(ServerProcess server) {
        return new Pgbench(server.endpoint(), scale, clients);
    }
}
