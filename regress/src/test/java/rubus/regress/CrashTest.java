package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.regress.process.ServerProcess;

/// Kills a server with SIGKILL while clients transfer money, and checks what it has after recovery.
///
/// A transfer is acknowledged, in doubt (its COMMIT was sent and not answered), or must not exist. Each writes a ledger
/// row and two balances, so the ledger also shows whether any survived in part.
final class CrashTest {
    private static final int CLIENTS = 6;
    private static final int ACCOUNTS = 50;
    private static final int CRASHES = 3;
    private static final int COMMITS_BETWEEN_EVENTS = 150;
    private static final List<String> LAUNCHER = Servers.launcher(_ -> true);

    private final AtomicLong lastTransfer = new AtomicLong();
    private final Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<Long> inDoubt = ConcurrentHashMap.newKeySet();
    private final Semaphore commits = new Semaphore(0);

    @ParameterizedTest
    @ValueSource(strings = {"1", "3"})
    void everyAcknowledgedCommitSurvivesAndNothingElse(String segments, @TempDir Path directory) throws Exception {
        for (int crashes = 0; crashes <= CRASHES; crashes++) {
            try (ServerProcess server = ServerProcess.rubus(
                            LAUNCHER, directory, "--segments", segments, "-c", "shared_buffers=16MB");
                    Client client = new Client(server.endpoint().connect())) {
                if (crashes == 0) {
                    createTables(client);
                }
                checkLedger(client);
                if (crashes < CRASHES) {
                    killUnderLoad(server, client, crashes % 2 == 1);
                }
            }
        }
    }

    /// The server is killed once after each command has finished, and with it a second run that has not committed.
    @Test
    void aRebuildLeavesTheNewFilesOrTheOldAndNoOthers(@TempDir Path directory) throws Exception {
        String contents =
                "SET enable_seqscan = off; SELECT count(*), md5(string_agg(body, '' ORDER BY id)) FROM papers WHERE id > 0";
        List<List<String>> expected = List.of();
        long files = 0;
        for (String command : List.of(
                "VACUUM FULL papers",
                "CLUSTER papers",
                "REINDEX TABLE papers",
                "REINDEX TABLE CONCURRENTLY papers",
                "")) {
            try (ServerProcess server =
                            ServerProcess.rubus(LAUNCHER, directory, "--segments", "2", "-c", "autovacuum=off");
                    Client client = new Client(server.endpoint().connect())) {
                if (files == 0) {
                    client.query("""
                            CREATE TABLE papers (id int PRIMARY KEY, body text);
                            ALTER TABLE papers ALTER body SET STORAGE EXTERNAL, CLUSTER ON papers_pkey;
                            INSERT INTO papers SELECT g, repeat(md5(g::text), CASE WHEN g % 500 = 1 THEN 900 ELSE 3 END)
                            FROM generate_series(1, 30000) g;
                            DELETE FROM papers WHERE id % 3 = 0""");
                    expected = client.query(contents);
                    files = countMainForks(directory);
                }
                assertThat(client.query(contents)).isEqualTo(expected);
                assertThat(countMainForks(directory)).isEqualTo(files);
                client.query(command);
                client.query("BEGIN; REINDEX TABLE papers; CLUSTER papers");
                server.kill();
            }
        }
    }

    @Test
    void noSequenceValueComesTwiceAndNoTemporaryTableStays(@TempDir Path directory) throws Exception {
        long last = 0;
        long files = 0;
        for (int crashes = 0; crashes <= 2; crashes++) {
            try (ServerProcess server = ServerProcess.rubus(LAUNCHER, directory, "-c", "synchronous_commit=off");
                    Client client = new Client(server.endpoint().connect())) {
                client.query("CREATE SEQUENCE IF NOT EXISTS ids; CREATE TABLE IF NOT EXISTS kept ()");
                files = crashes == 0 ? countMainForks(directory) : files;
                assertThat(countMainForks(directory)).isEqualTo(files);
                assertThat(client.queryLong("SELECT count(*) FROM pg_class WHERE relpersistence = 't'"))
                        .isZero();
                assertThat(client.queryLong("SELECT nextval('ids')")).isGreaterThan(last);
                client.query("CREATE TEMP TABLE scratch (id serial PRIMARY KEY, note text)");
                client.query("BEGIN");
                last = client.queryLong(
                        "SELECT max(nextval) FROM (SELECT nextval('ids') FROM generate_series(1, 1000)) AS taken");
                server.kill();
            }
        }
    }

    private static long countMainForks(Path directory) throws IOException {
        try (Stream<Path> files =
                Files.walk(ServerProcess.dataDirectory(directory).resolve("segments"))) {
            return files.filter(file -> Files.isRegularFile(file)
                            && !file.getFileName().toString().contains("_"))
                    .count();
        }
    }

    private static void createTables(Client client) {
        client.query("CREATE TABLE accounts (id int PRIMARY KEY, balance bigint NOT NULL)");
        client.query("CREATE TABLE ledger (id bigint PRIMARY KEY, payer int, payee int, memo text)");
        client.query("INSERT INTO accounts SELECT g, 0 FROM generate_series(1, " + ACCOUNTS + ") g");
    }

    private void killUnderLoad(ServerProcess server, Client bystander, boolean checkpoint) throws Exception {
        bystander.query("BEGIN; CREATE TABLE never_committed AS SELECT 1 AS n");
        bystander.query("INSERT INTO ledger SELECT -g, 1, 2, 'never committed' FROM generate_series(1, 5000) g");
        List<Future<?>> clients = new ArrayList<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
            try (Client administrator = new Client(server.endpoint().connect())) {
                for (int i = 0; i < CLIENTS; i++) {
                    Client client = new Client(server.endpoint().connect());
                    clients.add(threads.submit(() -> transferUntilDisconnected(client)));
                }
                awaitCommits();
                administrator.query(checkpoint ? "CHECKPOINT" : "VACUUM accounts");
                awaitCommits();
            } finally {
                server.kill();
                for (Future<?> client : clients) {
                    client.get();
                }
            }
        }
    }

    private void awaitCommits() throws InterruptedException {
        commits.drainPermits();
        assertThat(commits.tryAcquire(COMMITS_BETWEEN_EVENTS, Client.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
    }

    private void transferUntilDisconnected(Client client) {
        try (client) {
            while (true) {
                long id = lastTransfer.incrementAndGet();
                boolean commit = id % 7 != 0;
                if (!succeeds(client, transfer(id))) {
                    return;
                }
                if (commit) {
                    inDoubt.add(id);
                }
                if (!succeeds(client, commit ? "COMMIT" : "ROLLBACK")) {
                    return;
                }
                if (commit) {
                    acknowledged.add(id);
                    inDoubt.remove(id);
                    commits.release();
                }
            }
        }
    }

    /// The payer always has the lower number, so transfers cannot deadlock. Every tenth memo is stored out of line.
    private static String transfer(long id) {
        SplittableRandom random = new SplittableRandom(id);
        int payer = random.nextInt(1, ACCOUNTS);
        return """
                BEGIN;
                UPDATE accounts SET balance = balance - %1$d WHERE id = %2$d;
                SAVEPOINT undone;
                UPDATE accounts SET balance = 0 WHERE id = %2$d;
                ROLLBACK TO undone;
                UPDATE accounts SET balance = balance + %1$d WHERE id = %3$d;
                INSERT INTO ledger VALUES (%1$d, %2$d, %3$d, '%4$s')""".formatted(id, payer, random.nextInt(payer + 1, ACCOUNTS + 1), memo(id));
    }

    private static String memo(long id) {
        byte[] noise = new byte[id % 10 == 0 ? 20_000 : 20];
        new SplittableRandom(id).nextBytes(noise);
        return HexFormat.of().formatHex(noise);
    }

    /// False once the connection is lost. No other failure is expected.
    private static boolean succeeds(Client client, String sql) {
        for (Reply reply : client.execute(sql)) {
            if (reply instanceof Reply.Failure failure) {
                assertThat(failure.state()).as(failure.message()).startsWith("08");
                return false;
            }
        }
        return true;
    }

    private void checkLedger(Client client) {
        List<Long> found = new ArrayList<>();
        for (List<String> row : client.query("SELECT id, memo FROM ledger ORDER BY id + 0")) {
            long id = Long.parseLong(row.getFirst());
            assertThat(row.getLast()).as("the memo of transfer %d", id).isEqualTo(memo(id));
            found.add(id);
        }
        // Recovery has settled the transfers that were in doubt, and a later one must not change its mind.
        found.stream().filter(inDoubt::contains).forEach(acknowledged::add);
        inDoubt.clear();
        assertThat(found).isEqualTo(acknowledged.stream().sorted().toList());

        assertThat(client.queryLong("SELECT count(*) FROM accounts")).isEqualTo(ACCOUNTS);
        assertThat(client.query("""
                SELECT id FROM accounts a
                WHERE balance <> (SELECT coalesce(sum(id), 0) FROM ledger WHERE payee = a.id)
                    - (SELECT coalesce(sum(id), 0) FROM ledger WHERE payer = a.id)"""))
                .as("accounts that disagree with the ledger")
                .isEmpty();
        assertThat(client.queryLong("SELECT count(*) FROM pg_class WHERE relname = 'never_committed'"))
                .isZero();
        client.query("SET enable_seqscan = off");
        assertThat(client.queryLong("SELECT count(*) FROM ledger WHERE id > -10000"))
                .as("rows in the index")
                .isEqualTo(found.size());
    }
}
