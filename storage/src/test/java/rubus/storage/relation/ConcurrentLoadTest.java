package rubus.storage.relation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import rubus.storage.btree.BTree;
import rubus.storage.btree.KeyRange;
import rubus.storage.engine.TestEngine;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.RelationFile;
import rubus.storage.heap.HeapAccessMethod;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.table.FreezeLimits;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableActivity;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.StoredType;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// SERIALIZABLE sessions, row lockers, vacuum and checkpoints share one indexed table while the transaction ids wrap
/// and the power fails.
///
/// Rows below [#ACCOUNTS] are accounts, in pairs that may not be overdrawn together. The others are receipts, each
/// numbered one higher than the last. Snapshot isolation alone would keep neither rule.
@Timeout(120)
class ConcurrentLoadTest {
    private static final int ACCOUNTS = 6;
    private static final int OPENING_BALANCE = 10;
    private static final int SESSIONS = 4;
    private static final int TABLE = 20_000;
    private static final long WRAP = 1L << 32;
    private static final LockTag TABLE_LOCK = new LockTag.Relation(5, TABLE);
    private static final List<ScanColumn> COLUMNS =
            List.of(new ScanColumn.Value(0), new ScanColumn.Value(1), ScanColumn.Header.CTID);
    private static final IndexSpec BY_ID = new IndexSpec(
            TABLE + 1,
            "by_id",
            TABLE + 1,
            List.of(new KeyColumn(0, StoredType.INT4, false, false)),
            IndexSpec.Uniqueness.NONE,
            IndexSpec.State.VALID,
            BTree.DEFAULT_FILLFACTOR);

    private record Row(long id, long balance, long tid) {}

    private final TestEngine server = new TestEngine(TestEngine.smallConfig().withFirstXid(WRAP - 100), new Random(1));
    private final AtomicLong lastReceipt = new AtomicLong(ACCOUNTS - 1);
    private long frozenXid = server.transactions().oldestXid();

    @AfterEach
    void close() {
        server.close();
    }

    @Test
    void keepsItsInvariantsAcrossWraparoundAndCrashes() {
        new Session(0).run(Session::createAccounts);
        for (int round = 0; round < 4; round++) {
            server.disk().losePowerAfter(1000 + 37 * round);
            int firstSeed = round * SESSIONS;
            try (ExecutorService threads = Executors.newFixedThreadPool(SESSIONS)) {
                IntStream.range(0, SESSIONS)
                        .mapToObj(i -> CompletableFuture.runAsync(new Session(firstSeed + i)::work, threads))
                        .toList()
                        .forEach(CompletableFuture::join);
            }
            server.crashAndRecover();
            new Session(0).run(Session::audit);
        }
        assertThat(frozenXid).isGreaterThan(WRAP);
        assertThat(lastReceipt.get()).isGreaterThan(100);
    }

    private final class Session {
        private final Random random;
        private final Backend backend = server.connect();
        private final TableActivity activity = new TableActivity();
        private final StoredRelation relation = new StoredRelation(
                server.engine(),
                new RelationSpec(
                        TABLE,
                        "ledger",
                        5,
                        TABLE,
                        new HeapAccessMethod(),
                        Collections.nCopies(2, StoredColumn.of(StoredType.INT4)),
                        Map.of(),
                        Distribution.RANDOM,
                        List.of(BY_ID),
                        null,
                        _ -> activity));
        private final RelationWriter writer =
                new RelationWriter(relation, RelationFile.COORDINATOR, (_, _, _) -> conflict());
        private final IndexScan scan = new IndexScan(relation.shard(0), BY_ID, COLUMNS);
        private Transaction transaction;
        private long receipt;

        Session(int seed) {
            random = new Random(seed);
            backend.setDeadlockTimeout(2);
        }

        void work() {
            try {
                while (server.disk().hasPower()) {
                    attempt();
                }
            } catch (RuntimeException | AssertionError e) {
                boolean expected = !server.disk().hasPower() && e instanceof SqlException;
                server.disk().losePowerAfter(0);
                if (!expected) {
                    throw e;
                }
            }
        }

        private void attempt() {
            int choice = random.nextInt(100);
            try {
                if (choice < 60) {
                    run(Session::transfer);
                } else if (choice < 96) {
                    run(Session::issueReceipt);
                    lastReceipt.accumulateAndGet(receipt, Math::max);
                } else if (choice < 99) {
                    run(Session::vacuum);
                } else {
                    server.engine().checkpoint();
                }
            } catch (SqlException e) {
                if (e.state() != SqlState.SERIALIZATION_FAILURE && e.state() != SqlState.DEADLOCK_DETECTED) {
                    throw e;
                }
            }
        }

        void run(Consumer<Session> work) {
            transaction = backend.begin(Isolation.SERIALIZABLE);
            try {
                transaction.lock(TABLE_LOCK, LockMode.ROW_EXCLUSIVE);
                work.accept(this);
                transaction.commit();
            } finally {
                transaction.abort();
            }
        }

        void createAccounts() {
            relation.create(transaction);
            for (int id = 0; id < ACCOUNTS; id++) {
                writer.insert(transaction, row(id, OPENING_BALANCE));
            }
        }

        void transfer() {
            int from = random.nextInt(ACCOUNTS);
            long available = account(from).balance() + account(from ^ 1).balance();
            assertThat(available).isNotNegative();
            Row witness = account(random.nextInt(ACCOUNTS));
            try (Snapshot snapshot = transaction.statementSnapshot()) {
                require(writer.lock(
                        transaction, witness.tid(), snapshot, RowLockMode.KEY_SHARE, WaitPolicy.WAIT, false));
            }
            add(from, -available);
            transaction.savepoint();
            add(random.nextInt(ACCOUNTS), available);
        }

        void issueReceipt() {
            receipt = read(new KeyRange(BY_ID.keys()).greaterThan(key(ACCOUNTS - 1), 0, true), true)
                            .getFirst()
                            .id()
                    + 1;
            writer.insert(transaction, row(receipt, 0));
        }

        void vacuum() {
            transaction.lock(TABLE_LOCK, LockMode.SHARE_UPDATE_EXCLUSIVE);
            VacuumOptions options =
                    VacuumOptions.of(FreezeLimits.defaults(frozenXid).freezingAll(), List.of(TABLE_LOCK));
            frozenXid = Maintenance.vacuum(transaction, relation, relation.shard(0), options)
                    .table()
                    .frozenXid();
            server.transactions().advanceOldestXid(frozenXid);
        }

        void audit() {
            // The last vacuum's work may not have been durable.
            frozenXid = server.transactions().oldestXid();
            List<Row> rows =
                    rowsOf(relation.shard(0).table().scan(transaction.statementSnapshot(), COLUMNS), Integer.MAX_VALUE);
            assertThat(read(new KeyRange(BY_ID.keys()), false)).containsExactlyInAnyOrderElementsOf(rows);
            assertThat(rows.stream().mapToLong(Row::id).sorted().toArray())
                    .isEqualTo(LongStream.range(0, rows.size()).toArray())
                    .contains(lastReceipt.get());
            assertThat(rows.stream().mapToLong(Row::balance).sum()).isEqualTo(ACCOUNTS * OPENING_BALANCE);
        }

        private void add(int id, long amount) {
            Row old = account(id);
            BitSet balance = new BitSet();
            balance.set(1);
            try (Snapshot snapshot = transaction.statementSnapshot()) {
                Batch changed = row(id, old.balance() + amount);
                require(writer.update(transaction, old.tid(), snapshot, changed, 0, writer.updateColumns(balance)));
            }
            transaction.advanceCommand();
        }

        private Row account(int id) {
            List<Row> rows = read(new KeyRange(BY_ID.keys()).equalTo(key(id), 0), false);
            assertThat(rows).hasSize(1);
            return rows.getFirst();
        }

        private List<Row> read(KeyRange range, boolean lastOnly) {
            try (Snapshot snapshot = transaction.statementSnapshot()) {
                scan.start(snapshot, range, lastOnly);
                return rowsOf(scan, lastOnly ? 1 : Integer.MAX_VALUE);
            }
        }
    }

    private static List<Row> rowsOf(BatchSource source, int wanted) {
        List<Row> rows = new ArrayList<>();
        try (source) {
            for (Batch batch = source.next(); batch != null; batch = rows.size() < wanted ? source.next() : null) {
                for (int i = 0; i < batch.size(); i++) {
                    rows.add(new Row(
                            batch.longs(0).get(i),
                            batch.longs(1).get(i),
                            Tid.onSegment(batch.longs(2).get(i), 0)));
                }
            }
        }
        return rows;
    }

    private static Batch row(long id, long balance) {
        Batch batch = new Batch(new LongVector(), new LongVector());
        int row = batch.addRow();
        batch.longs(0).set(row, id);
        batch.longs(1).set(row, balance);
        return batch;
    }

    private static Vector key(long id) {
        return row(id, 0).column(0);
    }

    private static void require(WriteOutcome outcome) {
        if (outcome != WriteOutcome.DONE) {
            throw conflict();
        }
    }

    private static SqlException conflict() {
        return new SqlException(SqlState.SERIALIZATION_FAILURE, "could not serialize access due to concurrent update");
    }
}
