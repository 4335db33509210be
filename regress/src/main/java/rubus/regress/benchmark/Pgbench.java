package rubus.regress.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rubus.regress.client.Client;
import rubus.regress.client.Endpoint;
import rubus.regress.process.Programs;

/// Runs pgbench against one server.
record Pgbench(Endpoint server, int scale, int clients) {
    static final long ACCOUNTS_PER_BRANCH = 100_000;

    private static final Pattern RATE = Pattern.compile("tps = ([\\d.]+) \\(without");
    private static final Pattern FAILURES = Pattern.compile("number of failed transactions: [1-9]");

    /// @param script the name of one of pgbench's own
    /// @param protocol `simple` or `prepared`
    record Workload(String script, String protocol) {
        @Override
        public String toString() {
            return script + ", " + protocol;
        }
    }

    /// Makes and fills the tables, and says how long that took.
    Duration initialize() throws IOException {
        long start = System.nanoTime();
        Programs.run(
                List.of(Programs.require("pgbench"), "--initialize", "--quiet", "--scale=" + scale),
                server.environment(null));
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /// Transactions a second. The history is kept from run to run, so that it can be checked against the balances.
    double run(Workload workload, int seconds) throws IOException {
        List<String> command = List.of(
                Programs.require("pgbench"),
                "--no-vacuum",
                "--builtin=" + workload.script,
                "--protocol=" + workload.protocol,
                "--client=" + clients,
                "--jobs=" + Math.min(clients, Runtime.getRuntime().availableProcessors()),
                "--time=" + seconds);
        String output = Programs.run(command, server.environment(null));
        Matcher rate = RATE.matcher(output);
        if (!rate.find() || FAILURES.matcher(output).find()) {
            throw new IOException("pgbench did not finish cleanly:\n" + output);
        }
        return Double.parseDouble(rate.group(1));
    }

    /// Fails unless the accounts, tellers, branches and history all add up to the same.
    void checkBalances() throws SQLException {
        try (Client client = new Client(server.connect())) {
            List<Long> sums = Stream.of(
                            "sum(abalance) FROM pgbench_accounts",
                            "sum(tbalance) FROM pgbench_tellers",
                            "sum(bbalance) FROM pgbench_branches",
                            "coalesce(sum(delta), 0) FROM pgbench_history")
                    .map(sum -> client.queryLong("SELECT " + sum))
                    .toList();
            if (Set.copyOf(sums).size() > 1) {
                throw new IllegalStateException("accounts, tellers, branches and history do not balance: " + sums);
            }
        }
    }
}
