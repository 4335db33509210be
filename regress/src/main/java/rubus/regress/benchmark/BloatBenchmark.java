package rubus.regress.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// Shows whether the updated tables, their indexes and the WAL stop growing under steady load, on default settings.
@Command(name = "bloat", description = "Prints the sizes of tables, indexes and the WAL during pgbench's updates.")
final class BloatBenchmark implements Callable<Integer> {
    private static final List<String> TABLES = List.of("accounts", "tellers", "branches");
    private static final int CLIENTS = 8;
    private static final int KILOBYTE = 1024;

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--seconds", description = "The length of the whole run.")
    int seconds = 300;

    @Option(names = "--interval", description = "Seconds between measurements.")
    int interval = 20;

    @Override
    public Integer call() throws IOException, SQLException {
        try (ScratchDirectory directory = ScratchDirectory.create();
                ServerProcess rubus = options.startRubus(directory.path());
                Client client = new Client(rubus.endpoint().connect())) {
            Path wal = ServerProcess.dataDirectory(directory.path()).resolve("pg_wal");
            Pgbench.initialize(rubus.endpoint(), options.scale);
            System.out.printf("Sizes in kB%n%7s %8s", "seconds", "tps");
            TABLES.forEach(table -> System.out.printf(" %10s %8s", table, "index"));
            System.out.printf(" %10s%n", "WAL");
            printSizes(0, 0, client, wal);
            for (int elapsed = interval; elapsed <= seconds; elapsed += interval) {
                printSizes(
                        elapsed,
                        Pgbench.UPDATES.run(rubus.endpoint(), CLIENTS, interval).rate(),
                        client,
                        wal);
            }
            Pgbench.checkBalances(rubus.endpoint());
        }
        return 0;
    }

    private static void printSizes(int elapsed, double rate, Client client, Path wal) throws IOException {
        System.out.printf("%7d %,8.0f", elapsed, rate);
        for (String table : TABLES) {
            System.out.printf(
                    " %,10d %,8d",
                    client.queryLong("SELECT pg_table_size('pgbench_" + table + "')") / KILOBYTE,
                    client.queryLong("SELECT pg_indexes_size('pgbench_" + table + "')") / KILOBYTE);
        }
        try (Stream<Path> files = Files.list(wal)) {
            // A file that is recycled while it is being listed counts as empty.
            System.out.printf(
                    " %,10d%n", files.mapToLong(file -> file.toFile().length()).sum() / KILOBYTE);
        }
    }
}
