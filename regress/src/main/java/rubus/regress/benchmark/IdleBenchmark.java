package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;
import rubus.regress.process.Usage;

/// Shows what a server costs while it has nothing to do.
@Command(
        name = "idle",
        description = "Prints the memory and processor time of an idle server, without and with clients.")
final class IdleBenchmark implements Callable<Integer> {
    /// Long enough for the JVM to finish compiling what it has run.
    private static final Duration SETTLING = Duration.ofSeconds(10);

    @ParentCommand
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    Benchmark options;

    @Option(names = "--connections", description = "The number of idle clients.")
    int connections = 1000;

    @Option(names = "--seconds", description = "The length of each measurement.")
    int seconds = 20;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        List<Client> clients = new ArrayList<>();
        try (ScratchDirectory directory = ScratchDirectory.create();
                ServerProcess server = options.startRubus(directory.path(), "-c", "max_connections=" + connections)) {
            measure(server, 0);
            for (int i = 0; i < connections; i++) {
                clients.add(new Client(server.endpoint().connect()));
                clients.getLast().query("SELECT count(*) FROM pg_class");
            }
            measure(
                    server,
                    clients.getFirst().queryLong("SELECT count(*) FROM pg_stat_activity WHERE client_port > 0"));
            for (Client client : clients) {
                client.close();
            }
        }
        return 0;
    }

    private void measure(ServerProcess server, long sessions) throws IOException, InterruptedException {
        Thread.sleep(SETTLING);
        Duration before = Usage.processorTime(server);
        Thread.sleep(Duration.ofSeconds(seconds));
        System.out.printf(
                "With %,d idle sessions: %d ms of processor time in %d s, and %d MB resident%n",
                sessions,
                Usage.processorTime(server).minus(before).toMillis(),
                seconds,
                Usage.residentMegabytes(server));
    }
}
