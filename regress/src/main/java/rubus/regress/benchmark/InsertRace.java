package rubus.regress.benchmark;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import rubus.regress.client.Client;

/// Times the same inserts into several kinds of table. Each time is the median of some rounds, after one that warms the
/// server up, and the contenders take turns.
///
/// @param rows how many rows all the statements of a round insert
record InsertRace(int rounds, int rows, int statements, IntFunction<String> statement) {
    /// Those of the table `target`, which the statements fill.
    static final String COLUMNS = "(id int, customer bigint, day date, amount numeric(12, 2), note text)";

    /// A kind of table on one of the servers.
    record Contender(String label, Client client, String kind) {
        static List<Contender> onRubus(Client rubus, String... kinds) {
            return Stream.of(kinds)
                    .map(kind -> new Contender("Rubus " + kind, rubus, kind))
                    .toList();
        }
    }

    /// Prints how long inserts of one row, each a transaction, take on some kinds of table.
    static void singleRows(int rounds, int inserts, List<Contender> contenders) {
        System.out.printf("%n%,d single-row inserts%n", inserts);
        new InsertRace(
                        rounds,
                        inserts,
                        inserts,
                        id -> "INSERT INTO target VALUES (" + id + ", 17, '2020-01-01', 9.75, 'order " + id + "')")
                .run(contenders);
    }

    /// Prints each contender's time, and how that compares with the first's.
    void run(List<Contender> contenders) {
        double[][] millis = new double[contenders.size()][rounds];
        contenders.forEach(this::time);
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < contenders.size(); i++) {
                millis[i][round] = time(contenders.get(i));
            }
        }
        for (int i = 0; i < contenders.size(); i++) {
            double median = Benchmark.median(millis[i]);
            System.out.printf(
                    "%-18s %,9.0f ms %6.2f of the first%n",
                    contenders.get(i).label, median, median / Benchmark.median(millis[0]));
        }
    }

    private double time(Contender contender) {
        Client client = contender.client;
        client.query("CREATE TABLE target " + COLUMNS + " USING " + contender.kind);
        long started = System.nanoTime();
        for (int i = 0; i < statements; i++) {
            client.query(statement.apply(i));
        }
        double millis = Benchmark.millisSince(started);
        if (client.queryLong("SELECT count(id) FROM target") != rows) {
            throw new IllegalStateException(contender.label + " does not have the rows that were inserted");
        }
        client.query("DROP TABLE target; CHECKPOINT");
        return millis;
    }
}
