package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;
import rubus.server.Rubus;

/// Measures how long a user waits for a first answer, which includes a login by password.
@Command(name = "startup", description = "Measures the time to a first answer: launched, embedded and from a template.")
final class StartupBenchmark implements Callable<Integer> {
    private static final String TEMPLATE = "model";

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--rounds", description = "The number of measured runs.")
    int rounds = 7;

    @Option(names = "--tables", description = "The tables of the template, each with a primary key and a row.")
    int tables = 20;

    @Override
    public Integer call() throws IOException, SQLException {
        embedded();
        templates();
        launched();
        return 0;
    }

    /// It has to come first, while this JVM has run no server.
    private void embedded() throws SQLException {
        double[] times = new double[1 + rounds];
        for (int round = 0; round < times.length; round++) {
            long started = System.nanoTime();
            try (Rubus server = Rubus.builder().start()) {
                times[round] = answered(DriverManager.getConnection(server.jdbcUrl()), started);
            }
        }
        System.out.printf("%-40s %5.0f ms%n", "The first embedded server", times[0]);
        report("Further embedded servers", Arrays.copyOfRange(times, 1, times.length));
    }

    private void templates() throws SQLException {
        double[] copies = new double[rounds];
        double[] answers = new double[rounds];
        try (Rubus server = Rubus.builder().start()) {
            try (Client template =
                    new Client(DriverManager.getConnection(server.createDatabase(TEMPLATE, "template1")))) {
                for (int table = 0; table < tables; table++) {
                    template.query("CREATE TABLE t%d (id int PRIMARY KEY, body text)".formatted(table));
                    template.query("INSERT INTO t%d VALUES (1, 'first')".formatted(table));
                }
            }
            server.seal(TEMPLATE);
            for (int round = 0; round < rounds; round++) {
                long started = System.nanoTime();
                String url = server.createDatabase("copy", TEMPLATE);
                copies[round] = Benchmark.millisSince(started);
                answers[round] = answered(DriverManager.getConnection(url), started);
                server.dropDatabase("copy");
            }
        }
        report("A database from a template", copies);
        report("The same, with its first answer", answers);
    }

    private void launched() throws IOException, SQLException {
        double[] created = new double[rounds];
        double[] reopened = new double[rounds];
        try (ScratchDirectory directory = ScratchDirectory.create()) {
            // The launcher may have to build the server, or its cache of classes.
            launch(directory);
        }
        for (int round = 0; round < rounds; round++) {
            try (ScratchDirectory directory = ScratchDirectory.create()) {
                created[round] = launch(directory);
                reopened[round] = launch(directory);
            }
        }
        report("Launched on a new directory", created);
        report("Launched on an existing one", reopened);
    }

    private double launch(ScratchDirectory directory) throws IOException, SQLException {
        long started = System.nanoTime();
        try (ServerProcess server = options.startRubus(directory.path())) {
            return answered(server.endpoint().connect(), started);
        }
    }

    /// Runs a query, closes the connection, and returns the milliseconds from `started` to the answer.
    private static double answered(Connection connection, long started) throws SQLException {
        try (Client client = new Client(connection)) {
            client.queryLong("SELECT 1");
            return Benchmark.millisSince(started);
        }
    }

    private static void report(String label, double[] times) {
        double first = times[0];
        System.out.printf("%-40s %5.0f ms at first, %5.0f ms in the median%n", label, first, Benchmark.median(times));
    }
}
