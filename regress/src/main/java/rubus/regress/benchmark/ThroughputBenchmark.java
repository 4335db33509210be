package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.benchmark.Pgbench.Workload;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// Compares Rubus with PostgreSQL. They take turns, so that other load on the machine affects both alike.
@Command(name = "pgbench", description = "Compares transaction rates with PostgreSQL's.")
final class ThroughputBenchmark implements Callable<Integer> {
    private static final List<Workload> WORKLOADS = List.of(
            new Workload("select-only", "simple"),
            new Workload("select-only", "prepared"),
            new Workload("tpcb-like", "simple"),
            new Workload("tpcb-like", "prepared"));

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--warm-up", description = "Seconds of each workload before it is measured.")
    int warmUpSeconds = 15;

    @Option(names = "--seconds", description = "The length of each measured run.")
    int seconds = 10;

    @Option(names = "--rounds", description = "The number of measured runs, of which the median counts.")
    int rounds = 3;

    @Option(names = "--postgres-buffers", description = "PostgreSQL's shared_buffers; enough to hold the tables.")
    String postgresBuffers = "1GB";

    @Override
    public Integer call() throws IOException, SQLException {
        try (ScratchDirectory rubusDirectory = ScratchDirectory.create();
                ScratchDirectory postgresDirectory = ScratchDirectory.create();
                ServerProcess rubus = options.startRubus(rubusDirectory.path());
                ServerProcess postgres =
                        ServerProcess.postgres(postgresDirectory.path(), "-c", "shared_buffers=" + postgresBuffers)) {
            compare(options.pgbench(rubus), options.pgbench(postgres));
        }
        return 0;
    }

    private void compare(Pgbench rubus, Pgbench postgres) throws IOException, SQLException {
        try (Client client = new Client(postgres.server().connect())) {
            System.out.printf(
                    "PostgreSQL %s, scale %d, %d clients, %d processors%n",
                    client.query("SHOW server_version").getFirst().getFirst(),
                    options.scale,
                    options.clients,
                    Runtime.getRuntime().availableProcessors());
        }
        System.out.printf("%-30s %12s %12s %7s%n", "", "Rubus", "PostgreSQL", "ratio");
        printRates("initialization (rows/s)", loadRate(rubus), loadRate(postgres));
        for (Workload workload : WORKLOADS) {
            rubus.run(workload, warmUpSeconds);
            postgres.run(workload, warmUpSeconds);
            double[] rubusRates = new double[rounds];
            double[] postgresRates = new double[rounds];
            for (int round = 0; round < rounds; round++) {
                rubusRates[round] = rubus.run(workload, seconds);
                postgresRates[round] = postgres.run(workload, seconds);
            }
            printRates(workload + " (tps)", Benchmark.median(rubusRates), Benchmark.median(postgresRates));
        }
        rubus.checkBalances();
        postgres.checkBalances();
        System.out.println("No transaction failed, and the sums balance.");
    }

    private static double loadRate(Pgbench pgbench) throws IOException {
        return pgbench.scale()
                * Pgbench.ACCOUNTS_PER_BRANCH
                * 1000.0
                / pgbench.initialize().toMillis();
    }

    private static void printRates(String label, double rubus, double postgres) {
        System.out.printf("%-30s %,12.0f %,12.0f %7.2f%n", label, rubus, postgres, rubus / postgres);
    }
}
