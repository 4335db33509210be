package rubus.storage.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.error.SqlState.QUERY_CANCELED;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.file.DiskFileSystem;
import rubus.storage.file.TemporaryFiles;
import rubus.storage.value.Keys;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.Representation;

class SortTest {
    private static final long AMPLE = 1L << 30;
    private static final List<Representation> COLUMNS = List.of(Representation.values());

    @TempDir
    private Path directory;

    private Workspace workspace(long bytes) {
        TemporaryFiles files = new TemporaryFiles(new DiskFileSystem(false), directory);
        return new Workspace(new MemoryBudget(bytes), files, new Cancellation());
    }

    @ParameterizedTest
    @CsvSource({
        // entries, payload bytes, budget, limit, whether it spills
        "0, 0, 0, 10, false",
        "40000, 0, 100000000, 40000, false",
        "40000, 0, 0, 40000, true",
        "40000, 0, 0, 10, false",
        "40000, 0, 0, 0, false",
        "40000, 0, 0, 2500, true",
        "3000, 1000, 0, 50, true",
        "300, 140000, 0, 300, true"
    })
    void sortsStably(int count, int padding, long budget, int limit, boolean spills) {
        Random random = new Random(count + limit);
        List<Map.Entry<Bytes, Bytes>> expected = new ArrayList<>();
        List<Map.Entry<Bytes, Bytes>> actual = new ArrayList<>();
        Workspace workspace = workspace(budget);
        try (ExternalSorter sorter = new ExternalSorter(workspace, limit)) {
            for (int i = 0; i < count; i++) {
                BytesBuilder key = new BytesBuilder();
                Keys.writeBytes(Bytes.of("a common prefix".repeat(random.nextInt(3))), key);
                Keys.writeInteger(random.nextLong() >> random.nextInt(Long.SIZE), key);
                Bytes payload = Bytes.of(i + " ".repeat(padding));
                expected.add(Map.entry(key.view(), payload));
                if (sorter.wants(key.view())) {
                    sorter.add(key.view(), payload);
                }
            }
            SortedEntries sorted = sorter.finish();
            while (actual.size() < limit && sorted.next()) {
                actual.add(Map.entry(
                        Bytes.of(sorted.key().toArray()),
                        Bytes.of(sorted.payload().toArray())));
            }
            assertThat(sorter.spilledBytes() > 0).isEqualTo(spills);
        }
        expected.sort(Comparator.comparing(Map.Entry::getKey));
        assertThat(actual).isEqualTo(expected.subList(0, Math.min(count, limit)));
        assertThat(directory).isEmptyDirectory();
        assertThat(workspace.memory().tryReserve(budget)).isTrue();
    }

    @Test
    void stopsWhenCancelled() {
        Workspace workspace = workspace(AMPLE);
        try (ExternalSorter sorter = new ExternalSorter(workspace, ExternalSorter.NO_LIMIT)) {
            for (int i = 1000; i < 2000; i++) {
                sorter.add(Bytes.of(Integer.toString(i)), Bytes.EMPTY);
            }
            workspace.cancellation().cancel(QUERY_CANCELED, "stop");
            assertThatThrownBy(sorter::finish).isInstanceOf(SqlException.class).hasMessage("stop");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, AMPLE})
    void storeGivesBackItsRowsAgainAndAgain(long budget) {
        Batch rows = mixedRows();
        try (BatchStore store = new BatchStore(COLUMNS, workspace(budget))) {
            BatchSource follower = store.read();
            store.append(rows);
            assertThat(describe(follower)).isEqualTo(describe(rows));
            store.append(rows, 7);
            assertThat(describe(follower)).containsExactly(describe(rows).get(7));
            assertThat(describe(store.read())).hasSize(rows.size() + 1).containsSequence(describe(rows));
            assertThat(directory.toFile().list()).hasSize(budget == 0 ? 1 : 0);
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void sorterKeepsEveryKindOfValue() {
        Batch rows = mixedRows();
        try (BatchSorter sorter = new BatchSorter(COLUMNS, List.of(), workspace(0), ExternalSorter.NO_LIMIT)) {
            sorter.add(rows);
            assertThat(describe(sorter)).isEqualTo(describe(rows));
        }
    }

    private static Batch mixedRows() {
        List<Decimal> decimals = List.of(
                Decimal.of(150, 2),
                Decimal.of(-3, 0),
                Decimal.of(new BigDecimal("-123456789012345678901234567890.100")),
                Decimal.NAN,
                Decimal.POSITIVE_INFINITY,
                Decimal.NEGATIVE_INFINITY);
        Batch rows = Batch.of(COLUMNS);
        for (int i = 0; i < 5000; i++) {
            int row = rows.addRow();
            rows.longs(0).set(row, -i * 1_000_000_007L);
            rows.bytes(1).setString(row, "x".repeat(i % 50));
            rows.decimals(2).set(row, decimals.get(i % decimals.size()));
            if (i % 7 == 0) {
                rows.column(i % COLUMNS.size()).setNull(row);
            }
        }
        return rows;
    }

    private static List<String> describe(BatchSource source) {
        List<String> rows = new ArrayList<>();
        for (Batch batch = source.next(); batch != null; batch = source.next()) {
            rows.addAll(describe(batch));
        }
        return rows;
    }

    private static List<String> describe(Batch batch) {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            rows.add((batch.column(0).isNull(row) ? null : batch.longs(0).get(row)) + "|"
                    + (batch.column(1).isNull(row) ? null : batch.bytes(1).get(row)) + "|"
                    + (batch.column(2).isNull(row) ? null : batch.decimals(2).get(row)));
        }
        return rows;
    }
}
