package rubus.regress.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import rubus.regress.client.Endpoint;
import rubus.regress.process.Programs;
import rubus.regress.process.ScratchDirectory;

/// One of pgbench's own scripts, in one protocol.
///
/// @param protocol `simple` or `prepared`
record Pgbench(String script, String protocol) implements Workload {
    static final Pgbench SELECTS = new Pgbench("select-only", "prepared");
    static final Pgbench UPDATES = new Pgbench("tpcb-like", "prepared");
    static final List<Pgbench> ALL =
            List.of(new Pgbench(SELECTS.script, "simple"), SELECTS, new Pgbench(UPDATES.script, "simple"), UPDATES);

    /// Logging every latency would slow the clients down.
    private static final double LOGGED_SHARE = 0.1;

    private static final int LATENCY_FIELD = 2;
    private static final Pattern RATE = Pattern.compile("tps = ([\\d.]+) \\(without");
    private static final Pattern FAILURES = Pattern.compile("number of failed transactions: [1-9]");

    /// Makes and fills the tables, and says how long that took.
    static Duration initialize(Endpoint server, int scale) throws IOException {
        long start = System.nanoTime();
        Programs.run(
                List.of(Programs.require("pgbench"), "--initialize", "--quiet", "--scale=" + scale),
                server.environment(null));
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /// Fails unless the accounts, tellers, branches and history all add up to the same.
    static void checkBalances(Endpoint server) throws SQLException {
        Benchmark.checkEqual(
                server,
                "sum(abalance) FROM pgbench_accounts",
                "sum(tbalance) FROM pgbench_tellers",
                "sum(bbalance) FROM pgbench_branches",
                "coalesce(sum(delta), 0) FROM pgbench_history");
    }

    @Override
    public String name() {
        return script + ", " + protocol;
    }

    @Override
    public Run run(Endpoint server, int clients, int seconds) throws IOException {
        return run(server, clients, seconds, LOGGED_SHARE);
    }

    /// The history is kept from run to run, so that it can be checked against the balances.
    Run run(Endpoint server, int clients, int seconds, double loggedShare) throws IOException {
        try (ScratchDirectory logs = ScratchDirectory.create()) {
            List<String> command = List.of(
                    Programs.require("pgbench"),
                    "--no-vacuum",
                    "--builtin=" + script,
                    "--protocol=" + protocol,
                    "--client=" + clients,
                    "--jobs=" + Math.min(clients, Runtime.getRuntime().availableProcessors()),
                    "--time=" + seconds,
                    "--log",
                    "--log-prefix=" + logs.path().resolve("latencies"),
                    "--sampling-rate=" + loggedShare);
            String output = Programs.run(command, server.environment(null));
            Matcher rate = RATE.matcher(output);
            if (!rate.find() || FAILURES.matcher(output).find()) {
                throw new IOException("pgbench did not finish cleanly:\n" + output);
            }
            return new Run(Double.parseDouble(rate.group(1)), latencies(logs.path()));
        }
    }

    private static long[] latencies(Path directory) throws IOException {
        LongStream.Builder micros = LongStream.builder();
        try (Stream<Path> logs = Files.list(directory)) {
            for (Path log : logs.toList()) {
                Files.readAllLines(log).forEach(line -> micros.add(Long.parseLong(line.split(" ", -1)[LATENCY_FIELD])));
            }
        }
        return micros.build().toArray();
    }
}
