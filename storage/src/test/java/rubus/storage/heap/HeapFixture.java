package rubus.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import rubus.storage.buffer.Buffer;
import rubus.storage.engine.TestEngine;
import rubus.storage.error.Cancellation;
import rubus.storage.page.Page;
import rubus.storage.table.FreezeLimits;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.TableWriter;
import rubus.storage.table.TestTable;
import rubus.storage.table.TestTable.Row;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumReport;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Decimal;

/// An engine with one empty heap table.
abstract class HeapFixture {
    static final int NODE = 20_000;

    final TestEngine server = new TestEngine();
    TestTable table;
    HeapTable heap;

    @BeforeEach
    void createTable() {
        open(NODE, Map.of());
        commit(table::create);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    void open(int node, Map<String, String> options) {
        table = new TestTable(server.engine(), new HeapAccessMethod(), node, TestTable.COLUMNS, options);
        heap = (HeapTable) table.table();
    }

    void commit(Consumer<Transaction> work) {
        try (Backend session = server.connect()) {
            Transaction transaction = session.begin(Isolation.READ_COMMITTED);
            work.accept(transaction);
            transaction.commit();
        }
    }

    /// Commits rows with the ids from 0 up, and returns their addresses.
    long[] load(int count, String note) {
        Transaction transaction = server.begin();
        long[] tids = table.insert(
                transaction,
                IntStream.range(0, count)
                        .mapToObj(id -> new Row(id, note, Decimal.ZERO))
                        .toList());
        transaction.commit();
        return tids;
    }

    /// Runs a command and returns how it ended.
    static WriteOutcome command(Transaction transaction, Function<Snapshot, WriteOutcome> write) {
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            return write.apply(snapshot);
        } finally {
            transaction.advanceCommand();
        }
    }

    /// Sets one column of a row, and returns the new version's address.
    long update(Transaction transaction, long tid, int column, Row values) {
        TableWriter writer = heap.writer();
        Batch row = TestTable.batchOf(List.of(values));
        assertThat(command(
                        transaction,
                        snapshot -> writer.update(transaction, tid, snapshot, row, 0, TestTable.assigning(column))))
                .isEqualTo(WriteOutcome.DONE);
        return writer.tid();
    }

    WriteOutcome delete(Transaction transaction, long tid) {
        return command(transaction, snapshot -> heap.writer().delete(transaction, tid, snapshot));
    }

    VacuumReport vacuum(VacuumOptions options, @Nullable IndexCleaner indexes) {
        Transaction transaction = server.begin();
        VacuumReport report = table.vacuum(transaction, options, indexes);
        transaction.commit();
        return report;
    }

    VacuumOptions plain() {
        return VacuumOptions.of(FreezeLimits.defaults(Xid.FIRST_NORMAL), table.locks());
    }

    VacuumOptions freezing() {
        return VacuumOptions.of(plain().freezing().freezingAll(), table.locks());
    }

    /// A copy of a page.
    Page page(int block) {
        Page copy = Page.allocate();
        try (Buffer buffer = heap.file().pin(block)) {
            copy.copyFrom(buffer.page());
        }
        return copy;
    }

    int infomask(long tid) {
        Page page = page(Tid.block(tid));
        return TupleHeader.infomask(page, page.itemOffset(Tid.item(tid)));
    }

    Transaction holdSnapshot() {
        Transaction transaction = server.begin(Isolation.REPEATABLE_READ);
        transaction.statementSnapshot().close();
        return transaction;
    }

    void assertMapIsTruthful() {
        for (int bit : List.of(VisibilityMap.ALL_VISIBLE, VisibilityMap.ALL_FROZEN)) {
            assertThat(VisibilityAudit.findOffenders(heap, bit, new Cancellation()))
                    .isEmpty();
        }
    }
}
