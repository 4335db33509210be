package rubus.regress.random;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.regress.process.ServerProcess;

/// The command `bin/compare-queries`.
@Command(
        name = "compare-queries",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description =
                "Runs random queries on throw-away servers of Rubus and PostgreSQL, and prints where they differ.")
public final class CompareWithPostgres implements Callable<Integer> {
    private static final int QUERIES_PER_SEED = 250;

    @Option(names = "--queries", description = "How many to run. Each seed makes a schema and 250 of them.")
    int queries = 100_000;

    @Option(names = "--seed", description = "The first seed. Seeds take the four kinds of table in turn.")
    long firstSeed = 1;

    @Option(names = "--segments", description = "The number of Rubus's segments.")
    int segments = 1;

    @Option(names = "--launcher", description = "The command that starts Rubus.")
    String launcher = "bin/rubus";

    private CompareWithPostgres() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new CompareWithPostgres()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        Comparison comparison = new Comparison();
        try (ScratchDirectory theirs = ScratchDirectory.create();
                ScratchDirectory ours = ScratchDirectory.create();
                ServerProcess postgres = ServerProcess.postgres(theirs.path(), "-c", "fsync=off", "-c", "jit=off");
                ServerProcess rubus = ServerProcess.rubus(
                        List.of(launcher), ours.path(), "-c", "fsync=off", "--segments", String.valueOf(segments));
                Client reference = new Client(postgres.endpoint().connect());
                Client subject = new Client(rubus.endpoint().connect())) {
            for (long seed = firstSeed; (seed - firstSeed) * QUERIES_PER_SEED < queries; seed++) {
                String kind = Comparison.KINDS.get(Math.floorMod(seed, Comparison.KINDS.size()));
                comparison.run(
                        seed,
                        QUERIES_PER_SEED,
                        new Comparison.Copy(reference, "heap"),
                        List.of(new Comparison.Copy(subject, kind)));
            }
        } finally {
            comparison.differences().forEach(System.out::println);
            System.out.println(comparison.summary());
        }
        return comparison.differences().isEmpty() ? 0 : 1;
    }
}
