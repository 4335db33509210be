package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;
import rubus.regress.process.Usage;

/// Compares Rubus with PostgreSQL on [Pgbench] and [OrderEntry]. They take turns, so that other load on the machine
/// affects both alike.
@Command(name = "transactions", description = "Compares transaction rates and latencies with PostgreSQL's.")
final class TransactionBenchmark implements Callable<Integer> {
    /// @param processorMicros the server's processor time for each transaction
    private record Round(Run run, double processorMicros) {}

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--clients", split = ",", description = "The numbers of clients.")
    List<Integer> clientCounts = List.of(8, 1, 64);

    @Option(names = "--only", description = "A regular expression that the names of the workloads must contain.")
    Pattern only = Pattern.compile("");

    @Option(names = "--warm-up", description = "Seconds of each workload before it is first measured.")
    int warmUpSeconds = 10;

    @Option(names = "--seconds", description = "The length of each measured run.")
    int seconds = 5;

    @Option(names = "--rounds", description = "The number of measured runs, of which the median counts.")
    int rounds = 3;

    @Override
    public Integer call() throws IOException, SQLException {
        try (ScratchDirectory rubusDirectory = ScratchDirectory.create();
                ScratchDirectory postgresDirectory = ScratchDirectory.create();
                ServerProcess rubus = options.startRubus(rubusDirectory.path());
                ServerProcess postgres = Benchmark.startPostgres(postgresDirectory.path())) {
            initialize(rubus, postgres);
            for (int clients : clientCounts) {
                compare(rubus, postgres, clients);
            }
            for (ServerProcess server : List.of(rubus, postgres)) {
                Pgbench.checkBalances(server.endpoint());
                OrderEntry.checkBalances(server.endpoint());
            }
            System.out.println("\nNo transaction failed, and the sums balance.");
        }
        return 0;
    }

    private void initialize(ServerProcess rubus, ServerProcess postgres) throws IOException, SQLException {
        try (Client client = new Client(postgres.endpoint().connect())) {
            System.out.printf(
                    "Rubus, then PostgreSQL %s; scale %d, %d processors%n",
                    client.query("SHOW server_version").getFirst().getFirst(),
                    options.scale,
                    Runtime.getRuntime().availableProcessors());
        }
        long ours = Pgbench.initialize(rubus.endpoint(), options.scale).toMillis();
        long theirs = Pgbench.initialize(postgres.endpoint(), options.scale).toMillis();
        System.out.printf("pgbench -i: %,d ms, %,d ms, ratio %.2f%n", ours, theirs, (double) theirs / (double) ours);
        OrderEntry.initialize(rubus.endpoint());
        OrderEntry.initialize(postgres.endpoint());
    }

    private void compare(ServerProcess rubus, ServerProcess postgres, int clients) throws IOException {
        System.out.printf(
                "%n%-22s %17s %6s %15s %15s %13s%n",
                "Clients: " + clients, "a second", "ratio", "median ms", "99% ms", "server CPU us");
        DoubleStream.Builder ratios = DoubleStream.builder();
        for (Workload workload : Pgbench.ALL) {
            if (only.matcher(workload.name()).find()) {
                ratios.add(compare(rubus, postgres, clients, workload));
            }
        }
        System.out.printf("%-40s %6.2f%n", "geometric mean of pgbench", Benchmark.geometricMean(ratios.build()));
        Workload orderEntry = new OrderEntry();
        if (only.matcher(orderEntry.name()).find()) {
            compare(rubus, postgres, clients, orderEntry);
        }
    }

    /// Returns Rubus's rate over PostgreSQL's.
    private double compare(ServerProcess rubus, ServerProcess postgres, int clients, Workload workload)
            throws IOException {
        if (clients == clientCounts.getFirst() && warmUpSeconds > 0) {
            workload.run(rubus.endpoint(), clients, warmUpSeconds);
            workload.run(postgres.endpoint(), clients, warmUpSeconds);
        }
        List<Round> ours = new ArrayList<>();
        List<Round> theirs = new ArrayList<>();
        for (int i = 0; i < rounds; i++) {
            ours.add(measure(rubus, clients, workload));
            theirs.add(measure(postgres, clients, workload));
        }
        double ourRate = median(ours, round -> round.run.rate());
        double theirRate = median(theirs, round -> round.run.rate());
        System.out.printf(
                "%-22s %,8.0f %,8.0f %6.2f %7.3f %7.3f %7.3f %7.3f %6.1f %6.1f%n",
                workload.name(),
                ourRate,
                theirRate,
                ourRate / theirRate,
                median(ours, round -> round.run.latency(0.5)),
                median(theirs, round -> round.run.latency(0.5)),
                median(ours, round -> round.run.latency(0.99)),
                median(theirs, round -> round.run.latency(0.99)),
                median(ours, Round::processorMicros),
                median(theirs, Round::processorMicros));
        return ourRate / theirRate;
    }

    private Round measure(ServerProcess server, int clients, Workload workload) throws IOException {
        Duration before = Usage.processorTime(server);
        Run run = workload.run(server.endpoint(), clients, seconds);
        long millis = Usage.processorTime(server).minus(before).toMillis();
        return new Round(run, (double) millis * 1000 / (run.rate() * seconds));
    }

    private static double median(List<Round> rounds, ToDoubleFunction<Round> figure) {
        return Benchmark.median(rounds.stream().mapToDouble(figure).toArray());
    }
}
