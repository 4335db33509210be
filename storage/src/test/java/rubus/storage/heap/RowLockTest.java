package rubus.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.heap.TupleHeader.XMAX_IS_MULTI;
import static rubus.storage.table.RowLockMode.KEY_SHARE;
import static rubus.storage.table.RowLockMode.NO_KEY_UPDATE;
import static rubus.storage.table.RowLockMode.SHARE;
import static rubus.storage.table.RowLockMode.UPDATE;
import static rubus.storage.table.TestTable.AMOUNT;
import static rubus.storage.table.TestTable.ID;
import static rubus.storage.table.TestTable.NOTE;
import static rubus.storage.table.WriteOutcome.DONE;
import static rubus.storage.table.WriteOutcome.WOULD_BLOCK;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.RowReader;
import rubus.storage.table.TableWriter;
import rubus.storage.table.TestTable;
import rubus.storage.table.TestTable.Row;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Savepoint;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.StoredType;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Decimal;

class RowLockTest extends HeapFixture {
    private static final Row CHANGED = new Row(7, "changed", null);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private long row;

    @BeforeEach
    void insertRow() {
        row = load(1, "first")[0];
    }

    @AfterEach
    void endThreads() {
        threads.shutdown();
    }

    @ParameterizedTest
    @CsvSource({"KEY_SHARE, ...X", "SHARE, ..XX", "NO_KEY_UPDATE, .XXX", "UPDATE, XXXX"})
    void conflictsAsInPostgres(RowLockMode held, String conflicts) {
        assertThat(tryLock(server.begin(), row, held)).isEqualTo(DONE);
        StringBuilder found = new StringBuilder();
        for (RowLockMode wanted : RowLockMode.values()) {
            Transaction other = server.begin();
            found.append(tryLock(other, row, wanted) == DONE ? '.' : 'X');
            other.abort();
        }
        assertThat(found).hasToString(conflicts);
    }

    @Test
    void failsAtOnceIfAsked() {
        tryLock(server.begin(), row, SHARE);
        assertThatThrownBy(() -> lock(server.begin(), heap.writer(), row, UPDATE, WaitPolicy.FAIL))
                .hasMessage("could not obtain lock on row in relation \"test\"");
    }

    @Test
    void keyShareLocksPassToTheNextVersion() {
        Transaction before = server.begin();
        tryLock(before, row, KEY_SHARE);
        Transaction updater = server.begin();
        long next = update(updater, row, NOTE, CHANGED);
        Transaction during = server.begin();
        assertThat(tryLock(during, row, KEY_SHARE)).isEqualTo(DONE);
        updater.commit();

        before.commit();
        assertThat(tryLock(server.begin(), next, UPDATE)).isEqualTo(WOULD_BLOCK);
        during.commit();
        assertThat(tryLock(server.begin(), next, UPDATE)).isEqualTo(DONE);
    }

    @Test
    void anUpdateInAMultixactSurvivesACrashAndAVacuum() {
        tryLock(server.begin(), row, KEY_SHARE);
        commit(updater -> update(updater, row, NOTE, CHANGED));
        assertThat(infomask(row) & XMAX_IS_MULTI).isNotZero();

        server.crashAndRecover();
        open(NODE, Map.of());
        assertThat(vacuum(freezing(), null).rows().removed()).isEqualTo(1);
        assertThat(table.read(server.begin()).values()).extracting(Row::note).containsExactly("changed");
        assertThat(heap.visibility().bits(0) & VisibilityMap.ALL_FROZEN).isNotZero();
    }

    @Test
    void aLockOutlivesTheRollbackOfALaterUpdate() {
        Transaction holder = server.begin();
        tryLock(holder, row, SHARE);
        Savepoint savepoint = holder.savepoint();
        update(holder, row, ID, CHANGED);
        holder.rollbackTo(savepoint);

        Transaction other = server.begin();
        assertThat(tryLock(other, row, NO_KEY_UPDATE)).isEqualTo(WOULD_BLOCK);
        assertThat(tryLock(other, row, SHARE)).isEqualTo(DONE);
    }

    @Test
    void aWaiterLearnsWhatBecameOfTheRow() {
        Transaction first = server.begin();
        long second = update(first, row, NOTE, CHANGED);
        long third = update(first, second, ID, CHANGED);
        Transaction waiter = server.begin();
        CompletableFuture<WriteOutcome> deletion = startWaiting(waiter, () -> delete(waiter, row));
        first.commit();
        assertThat(deletion.join()).isEqualTo(WriteOutcome.UPDATED);

        TableWriter writer = heap.writer();
        assertThat(lock(waiter, writer, row, UPDATE, WaitPolicy.WAIT)).isEqualTo(DONE);
        assertThat(writer.tid()).isEqualTo(third);
        command(waiter, snapshot -> writer.moveOut(waiter, third, snapshot));
        waiter.commit();
        assertThat(tryLock(server.begin(), row, SHARE)).isEqualTo(WriteOutcome.MOVED);
    }

    @Test
    void waitersAreServedInOrderOfArrival() {
        Transaction holder = server.begin();
        tryLock(holder, row, UPDATE);
        List<Transaction> waiters = Stream.generate(server::begin).limit(4).toList();
        List<CompletableFuture<WriteOutcome>> turns = waiters.stream()
                .map(waiter -> startWaiting(waiter, () -> lock(waiter, heap.writer(), row, UPDATE, WaitPolicy.WAIT)))
                .toList();
        holder.abort();
        for (int i = 0; i < waiters.size(); i++) {
            assertThat(turns.get(i).join()).isEqualTo(DONE);
            assertThat(turns.subList(i + 1, turns.size())).noneMatch(CompletableFuture::isDone);
            waiters.get(i).commit();
        }
    }

    @Test
    void aRewriteKeepsTheLinksBetweenVersions() {
        Transaction old = holdSnapshot();
        commit(updater -> update(updater, row, NOTE, CHANGED));
        HeapTable source = heap;
        open(NODE + 3, Map.of());
        commit(transaction -> {
            table.create(transaction);
            source.rewrite(
                    transaction, heap, new RewriteOptions(List.of(KeyColumn.ascending(NOTE, StoredType.TEXT)), 1));
        });
        assertThat(table.read(old).keySet()).containsExactly(Tid.of(0, 2));
        TableWriter writer = heap.writer();
        assertThat(lock(old, writer, Tid.of(0, 2), UPDATE, WaitPolicy.WAIT)).isEqualTo(DONE);
        assertThat(writer.tid()).isEqualTo(Tid.of(0, 1));
    }

    @Test
    void concurrentIncrementsAreNotLostToPruningOrVacuum() {
        load(5, "x".repeat(2000));
        List<CompletableFuture<Void>> workers = IntStream.range(0, 4)
                .mapToObj(seed -> CompletableFuture.runAsync(() -> incrementRows(new Random(seed), 400), threads))
                .toList();
        while (!workers.stream().allMatch(CompletableFuture::isDone)) {
            vacuum(VacuumOptions.of(freezing().freezing(), List.of()), null);
            assertMapIsTruthful();
        }
        workers.forEach(CompletableFuture::join);
        assertThat(table.read(server.begin()).values().stream()
                        .mapToLong(each -> each.amount().unscaled())
                        .sum())
                .isEqualTo(4 * 400);
    }

    private void incrementRows(Random random, int count) {
        TableWriter writer = heap.writer();
        RowReader reader = heap.reader(TestTable.WHOLE_ROW);
        for (int i = 0; i < count; i++) {
            commit(transaction -> command(transaction, snapshot -> {
                List<Long> tids = List.copyOf(TestTable.rowsOf(heap.scan(snapshot, TestTable.WHOLE_ROW))
                        .keySet());
                assertThat(tids).hasSize(6);
                long tid = tids.get(random.nextInt(tids.size()));
                assertThat(writer.lock(transaction, tid, snapshot, NO_KEY_UPDATE, WaitPolicy.WAIT, true))
                        .isEqualTo(DONE);
                Batch current = heap.newBatch(TestTable.WHOLE_ROW);
                reader.appendVersion(writer.tid(), current);
                Row next = new Row(0, null, Decimal.of(current.decimals(AMOUNT).unscaled(0) + 1, 0));
                update(transaction, writer.tid(), AMOUNT, next);
                return DONE;
            }));
        }
    }

    private WriteOutcome tryLock(Transaction transaction, long tid, RowLockMode mode) {
        return lock(transaction, heap.writer(), tid, mode, WaitPolicy.SKIP);
    }

    private static WriteOutcome lock(
            Transaction transaction, TableWriter writer, long tid, RowLockMode mode, WaitPolicy policy) {
        return command(transaction, snapshot -> writer.lock(transaction, tid, snapshot, mode, policy, true));
    }

    private CompletableFuture<WriteOutcome> startWaiting(Transaction transaction, Supplier<WriteOutcome> attempt) {
        CompletableFuture<WriteOutcome> outcome = CompletableFuture.supplyAsync(attempt, threads);
        while (transaction.backend().awaitedLock() == null && !outcome.isDone()) {
            Thread.onSpinWait();
        }
        assertThat(outcome).isNotDone();
        return outcome;
    }
}
