package rubus.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.error.SqlState.SERIALIZATION_FAILURE;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rubus.storage.error.SqlException;
import rubus.storage.table.RowReader.Presence;
import rubus.storage.table.TestTable;
import rubus.storage.table.TestTable.Row;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;

/// The heap tells SERIALIZABLE enough for it to stop write skew, whether a read comes before a write or after it.
class SerializableHeapTest extends HeapFixture {
    private long[] rows;
    private Transaction first;
    private Transaction second;

    @BeforeEach
    void begin() {
        rows = load(2, "on call");
        first = server.begin(Isolation.SERIALIZABLE);
        second = server.begin(Isolation.SERIALIZABLE);
    }

    @Test
    void scansConflictWithLaterInserts() {
        assertFailsToSerialize(() -> {
            table.read(first);
            table.read(second);
            table.insert(first, List.of(new Row(2, null, null)));
            table.insert(second, List.of(new Row(3, null, null)));
        });
    }

    @Test
    void fetchesConflictWithLaterWrites() {
        assertFailsToSerialize(() -> {
            fetch(first, rows[0]);
            fetch(second, rows[1]);
            delete(first, rows[1]);
            update(second, rows[0], TestTable.NOTE, new Row(0, "off", null));
        });
    }

    @Test
    void readsConflictWithEarlierWrites() {
        assertFailsToSerialize(() -> {
            delete(first, rows[1]);
            delete(second, rows[0]);
            fetch(first, rows[0]);
            table.read(second);
        });
    }

    @Test
    void workOnDifferentRowsDoesNotConflict() {
        fetch(first, rows[0]);
        fetch(second, rows[1]);
        delete(first, rows[0]);
        delete(second, rows[1]);
        first.commit();
        second.commit();
        assertThat(table.read(server.begin())).isEmpty();
    }

    private void fetch(Transaction transaction, long tid) {
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            assertThat(heap.reader(List.of()).appendVisible(tid, snapshot, new Batch()))
                    .isEqualTo(Presence.PRESENT);
        }
    }

    private void assertFailsToSerialize(Runnable work) {
        assertThatThrownBy(() -> {
                    work.run();
                    first.commit();
                    second.commit();
                })
                .isInstanceOfSatisfying(
                        SqlException.class, e -> assertThat(e.state()).isEqualTo(SERIALIZATION_FAILURE));
    }
}
