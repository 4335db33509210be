package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.client.Endpoint;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// Shows how much short transactions suffer from large queries on the same server.
@Command(name = "mixed", description = "Runs pgbench alone, and beside the queries of TPC-H.")
final class MixedBenchmark implements Callable<Integer> {
    private static final double LOG_ALL = 1;

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--clients", description = "The number of pgbench's clients.")
    int clients = 8;

    @Option(names = "--seconds", description = "The length of each run, and of each warm-up.")
    int seconds = 15;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException, ExecutionException {
        try (ScratchDirectory directory = ScratchDirectory.create();
                ServerProcess server = options.startRubus(directory.path());
                Connection analyst = server.endpoint().connect()) {
            TpchData data = new TpchData(directory.path());
            data.generate(1);
            data.load(analyst, "USING pax");
            Pgbench.initialize(server.endpoint(), options.scale);
            List<Workbook.Query> queries = Workbook.TPCH.queries();
            for (Workbook.Query query : queries) {
                query.prepare(analyst);
                Answer.of(analyst, query.sql());
            }
            System.out.printf(
                    "%-22s %9s %9s %6s %8s %11s %8s%n",
                    "", "alone", "beside", "share", "99% ms", "longest ms", "queries");
            for (Pgbench workload : List.of(Pgbench.SELECTS, Pgbench.UPDATES)) {
                measure(workload, server.endpoint(), analyst, queries);
            }
            Pgbench.checkBalances(server.endpoint());
        }
        return 0;
    }

    private void measure(Pgbench workload, Endpoint server, Connection analyst, List<Workbook.Query> queries)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        workload.run(server, clients, seconds);
        Run alone = workload.run(server, clients, seconds, LOG_ALL);
        FutureTask<Run> transactions = new FutureTask<>(() -> workload.run(server, clients, seconds, LOG_ALL));
        Thread.ofPlatform().start(transactions);
        int answered = 0;
        for (; !transactions.isDone(); answered++) {
            Answer.of(analyst, queries.get(answered % queries.size()).sql());
        }
        Run beside = transactions.get();
        System.out.printf(
                "%-22s %,9.0f %,9.0f %6.2f %8.1f %11.1f %8d%n",
                workload.name(),
                alone.rate(),
                beside.rate(),
                beside.rate() / alone.rate(),
                beside.latency(0.99),
                beside.latency(1),
                answered);
    }
}
