package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.server.Rubus;

/// Foreign keys between all kinds of table, under writers who race.
final class ForeignKeyTest {
    private static final int WRITERS = 4;
    private static final int TRANSACTIONS = 80;
    private static final int KEYS = 6;

    /// What a transaction may rightly fail with: a broken key, a duplicate, a lost race or a deadlock.
    private static final Set<String> REFUSALS = Set.of("23503", "23505", "40001", "40P01");

    @ParameterizedTest
    @CsvSource({
        "heap, heap, 1, ON DELETE CASCADE ON UPDATE CASCADE",
        "heap, ao_row, 3, DEFERRABLE INITIALLY DEFERRED",
        "ao_column, pax, 1, ON DELETE SET NULL",
        "pax, heap, 3, ON DELETE CASCADE ON UPDATE RESTRICT",
        "ao_row, ao_column, 3, ON UPDATE CASCADE"
    })
    void noSnapshotSeesAnOrphan(String parent, String child, int segments, String clauses) throws Exception {
        try (Rubus server = Servers.builder(segments)
                        .setting("deadlock_timeout", "5ms")
                        .start();
                Client client = Servers.connect(server);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            client.query("CREATE TABLE parent (id int PRIMARY KEY, n int) USING " + parent);
            client.query("CREATE TABLE child (id int, parent int REFERENCES parent " + clauses + ") USING " + child);
            List<Callable<Integer>> writers = IntStream.range(0, WRITERS)
                    .<Callable<Integer>>mapToObj(seed -> () -> write(server, new Random(seed)))
                    .toList();
            for (Future<Integer> commits : threads.invokeAll(writers)) {
                assertThat(commits.get()).isPositive();
            }
        }
    }

    private static int write(Rubus server, Random random) throws SQLException {
        int commits = 0;
        try (Client client = Servers.connect(server)) {
            for (int i = 0; i < TRANSACTIONS; i++) {
                String level = random.nextInt(3) == 0 ? "REPEATABLE READ" : "READ COMMITTED";
                client.query("BEGIN ISOLATION LEVEL " + level);
                if (client.execute(change(random) + "; " + change(random) + "; COMMIT")
                                .getLast()
                        instanceof Reply.Failure failure) {
                    assertThat(REFUSALS).as("%s", failure).contains(failure.state());
                    client.execute("ROLLBACK");
                } else {
                    commits++;
                }
                assertThat(
                                client.queryLong(
                                        "SELECT count(*) FROM child WHERE parent IS NOT NULL AND parent NOT IN (SELECT id FROM parent)"))
                        .isZero();
            }
        }
        return commits;
    }

    private static String change(Random random) {
        int one = random.nextInt(KEYS);
        int other = random.nextInt(KEYS);
        return switch (random.nextInt(9)) {
            case 0, 1 -> "INSERT INTO parent VALUES (" + one + ", 0) ON CONFLICT DO NOTHING";
            case 2, 3 -> "INSERT INTO child SELECT " + other + ", id FROM parent WHERE id >= " + one + " LIMIT 2";
            case 4 -> "DELETE FROM parent WHERE id IN (" + one + ", " + other + ")";
            case 5 -> "UPDATE parent SET id = " + other + " WHERE id = " + one;
            case 6 -> "UPDATE parent SET n = n + 1 WHERE id = " + one;
            case 7 -> "UPDATE child SET parent = " + other + " WHERE id = " + one;
            default -> "DELETE FROM child WHERE parent <= " + one;
        };
    }
}
