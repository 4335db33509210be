package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.regress.History.Append;
import rubus.regress.History.Committed;
import rubus.regress.History.Level;
import rubus.regress.History.Read;
import rubus.regress.History.Step;
import rubus.regress.client.Client;
import rubus.regress.client.Polling;
import rubus.regress.client.Reply;
import rubus.server.Rubus;

/// Concurrent random transactions, beside vacuums and rewrites, show no anomaly that their level forbids.
/// `-Dtransactions=N` sets how many each client tries.
final class ListAppendTest {
    private static final int CLIENTS = 4;
    private static final int LISTS = 8;
    private static final int TRANSACTIONS = Integer.getInteger("transactions", 40);
    private static final Set<String> RETRYABLE = Set.of("40001", "40P01");

    private final AtomicInteger lastItem = new AtomicInteger();

    @ParameterizedTest
    @CsvSource({"heap, 1", "heap, 3", "ao_row, 1", "ao_column, 3", "pax, 1", "pax, 3"})
    void historiesAreLegal(String kind, int segments) throws Exception {
        try (Rubus server = Servers.builder(segments)
                        .setting("deadlock_timeout", "5ms")
                        .start();
                Client janitor = Servers.connect(server)) {
            for (Level level : Level.values()) {
                janitor.query("CREATE TABLE lists (id int PRIMARY KEY, items text) USING " + kind
                        + (kind.equals("pax") ? " WITH (cluster_columns = id)" : ""));
                janitor.query("INSERT INTO lists SELECT generate_series(0, " + (LISTS - 1) + "), ''");
                List<Committed> committed = play(server, janitor, level, kind);
                Map<Integer, List<Integer>> lists = new HashMap<>();
                IntStream.range(0, LISTS).forEach(list -> lists.put(list, items(janitor.query(read(list)))));
                assertThat(committed).hasSizeGreaterThan(TRANSACTIONS / 4);
                assertThat(new History(committed, lists).anomaly(level))
                        .as(level.name())
                        .isEmpty();
                janitor.query("DROP TABLE lists");
            }
        }
    }

    @Test
    void theCheckTellsTheLevelsApart() {
        Map<Integer, List<Integer>> lists = Map.of(0, List.of(1), 1, List.of(2));
        History writeSkew = new History(
                List.of(
                        new Committed(List.of(new Read(1, List.of()), new Append(0, 1))),
                        new Committed(List.of(new Read(0, List.of()), new Append(1, 2)))),
                lists);
        History readSkew = new History(
                List.of(
                        new Committed(List.of(new Append(0, 1), new Append(1, 2))),
                        new Committed(List.of(new Read(0, List.of()), new Read(1, List.of(2))))),
                lists);
        assertThat(writeSkew.anomaly(Level.REPEATABLE_READ)).isEmpty();
        assertThat(writeSkew.anomaly(Level.SERIALIZABLE)).isPresent();
        assertThat(readSkew.anomaly(Level.READ_COMMITTED)).isEmpty();
        assertThat(readSkew.anomaly(Level.REPEATABLE_READ)).isPresent();
        assertThat(new History(List.of(), lists).anomaly(Level.READ_COMMITTED)).isPresent();
    }

    private List<Committed> play(Rubus server, Client janitor, Level level, String kind) throws Exception {
        List<Committed> committed = new ArrayList<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
            List<Future<List<Committed>>> clients = IntStream.range(0, CLIENTS)
                    .mapToObj(seed -> threads.submit(() -> work(server, level, new Random(seed))))
                    .toList();
            List<String> chores = List.of(
                    "VACUUM",
                    "VACUUM",
                    "VACUUM FULL",
                    "VACUUM ANALYZE",
                    kind.equals("pax") ? "CLUSTER" : "REINDEX TABLE");
            for (int turn = 0;
                    !Polling.until(Duration.ofMillis(10), () -> clients.stream().allMatch(Future::isDone));
                    turn++) {
                attempt(janitor, chores.get(turn % chores.size()) + " lists");
            }
            for (Future<List<Committed>> client : clients) {
                committed.addAll(client.get());
            }
        }
        return committed;
    }

    private List<Committed> work(Rubus server, Level level, Random random) throws SQLException {
        List<Committed> committed = new ArrayList<>();
        try (Client client = Servers.connect(server)) {
            for (int i = 0; i < TRANSACTIONS; i++) {
                client.query("SET enable_seqscan = " + random.nextBoolean());
                client.query("BEGIN ISOLATION LEVEL " + level.name().replace('_', ' '));
                List<Step> steps = steps(client, random);
                if (steps == null || random.nextInt(10) == 0) {
                    client.query("ROLLBACK");
                } else if (attempt(client, "COMMIT") != null) {
                    committed.add(new Committed(steps));
                }
            }
        }
        return committed;
    }

    /// Null if the transaction has failed.
    private @Nullable List<Step> steps(Client client, Random random) {
        List<Step> steps = new ArrayList<>();
        for (int remaining = random.nextInt(1, 5); remaining > 0; remaining--) {
            int list = random.nextInt(LISTS);
            int item = lastItem.incrementAndGet();
            String append = "UPDATE lists SET items = items || ' " + item + "' WHERE id = " + list;
            int choice = random.nextInt(10);
            Reply reply = attempt(
                    client,
                    choice < 6 ? read(list) : choice < 9 ? append : "SAVEPOINT s; " + append + "; ROLLBACK TO s");
            if (reply == null) {
                return null;
            } else if (reply instanceof Reply.Rows rows) {
                steps.add(new Read(list, items(rows.values())));
            } else if (choice < 9) {
                assertThat(reply).isEqualTo(new Reply.Tag("UPDATE 1"));
                steps.add(new Append(list, item));
            }
        }
        return steps;
    }

    /// The first reply, or null after a failure that a client is meant to retry.
    private static @Nullable Reply attempt(Client client, String statement) {
        List<Reply> replies = client.execute(statement);
        if (replies.getLast() instanceof Reply.Failure failure) {
            assertThat(failure.state())
                    .as("%s: %s", statement, failure.message())
                    .isIn(RETRYABLE);
            return null;
        }
        return replies.getFirst();
    }

    private static String read(int list) {
        return "SELECT items FROM lists WHERE id = " + list;
    }

    private static List<Integer> items(List<List<@Nullable String>> rows) {
        assertThat(rows).hasSize(1);
        return Stream.of(String.valueOf(rows.getFirst().getFirst()).split(" ", -1))
                .skip(1)
                .map(Integer::valueOf)
                .toList();
    }
}
