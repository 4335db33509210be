package rubus.storage.table;

import static org.assertj.core.api.Assertions.assertThat;
import static rubus.storage.table.TestTable.AMOUNT;
import static rubus.storage.table.TestTable.ID;
import static rubus.storage.table.TestTable.NOTE;
import static rubus.storage.table.TestTable.WHOLE_ROW;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.storage.compression.ValueCompression;
import rubus.storage.engine.TestEngine;
import rubus.storage.error.SqlException;
import rubus.storage.table.RowReader.Presence;
import rubus.storage.table.TestTable.Row;
import rubus.storage.table.VacuumOptions.IndexCleanup;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Savepoint;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.StoredType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;

/// What every kind of table must do. A seeded run mixes writes, savepoints, old snapshots, vacuums, rewrites and power
/// failures while transaction ids cross 2^32, and compares every way of reading with a model.
public abstract class TableContractTest {
    private static final int STEPS = 120;
    private static final long FIRST_XID = (1L << 32) - 60;

    /// A REPEATABLE READ transaction, and the rows that it must go on seeing.
    private record OldReader(Transaction transaction, Map<Integer, Row> rows, boolean mayUseIndex) {}

    private final Random random = new Random();
    private final List<OldReader> oldReaders = new ArrayList<>();

    /// Stands in for an index on `id`: the id under each index address.
    private final Map<Long, Integer> index = new HashMap<>();

    private TestEngine server;
    private TestTable table;
    private int node = 20_000;
    private int nextId;
    private long frozenXid = FIRST_XID;
    private Map<Integer, Row> committed = new TreeMap<>();

    /// What the transaction whose commit was under way when the power failed would have left.
    private Map<Integer, Row> inDoubt = committed;

    protected abstract TableAccessMethod method();

    /// The shapes of the system tables that the method asks for, each with its name as the prefix.
    protected List<SideTableSpec> systemTables() {
        return List.of();
    }

    @BeforeEach
    void createTable() {
        server = new TestEngine(TestEngine.smallConfig().withFirstXid(FIRST_XID), random);
        table = open(node, TestTable.COLUMNS);
        Transaction transaction = server.begin();
        table.create(transaction);
        transaction.commit();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void agreesWithAModel(long seed) {
        random.setSeed(seed);
        for (int step = 0; step < STEPS; step++) {
            switch (random.nextInt(20)) {
                case 0 -> oldReaders.add(beginOldReader());
                case 1, 2 -> endOldReader();
                case 3, 4, 5 -> vacuum();
                case 6 -> rewrite();
                case 7 -> crash();
                default -> write();
            }
            if (step % 4 == 0) {
                checkReaders();
            }
        }
        assertThat(server.transactions().nextXid()).isGreaterThan(1L << 32);
    }

    @Test
    void rowsOlderThanAColumnReadItsMissingValue() {
        table = open(node, TestTable.COLUMNS.subList(0, AMOUNT));
        Transaction transaction = server.begin();
        long old = table.insert(transaction, List.of(new Row(1, "old", null)))[0];

        Decimal missing = Decimal.of(150, 2);
        DecimalVector value = new DecimalVector();
        value.set(0, missing);
        StoredColumn added = new StoredColumn(
                StoredType.NUMERIC, false, StorageStrategy.MAIN, ValueCompression.PGLZ, StoredColumn.UNBOUNDED, value);
        table = open(node, List.of(TestTable.COLUMNS.get(ID), TestTable.COLUMNS.get(NOTE), added));
        table.insert(transaction, List.of(new Row(2, "new", null)));
        assertThat(table.read(transaction).values())
                .containsExactly(new Row(1, "old", missing), new Row(2, "new", null));

        update(transaction, table.table().writer(), old, new Row(1, "changed", missing), TestTable.assigning(NOTE));
        transaction.advanceCommand();
        assertThat(table.read(transaction).values())
                .contains(new Row(1, "changed", missing))
                .hasSize(2);
    }

    @Test
    void aCommandSeesNeitherItsOwnChangesNorLaterOnes() {
        Transaction transaction = server.begin();
        Row first = new Row(1, "first", null);
        long tid = table.insert(transaction, List.of(first))[0];
        TableWriter writer = table.table().writer();
        try (Snapshot early = transaction.statementSnapshot()) {
            update(transaction, writer, tid, new Row(1, "second", null), TestTable.assigning(NOTE));
            assertThat(writer.delete(transaction, tid, early)).isEqualTo(WriteOutcome.SELF_MODIFIED);
            transaction.advanceCommand();
            table.insert(transaction, List.of(new Row(2, null, null)));
            assertThat(TestTable.rowsOf(table.table().scan(early, WHOLE_ROW)).values())
                    .containsExactly(first);
        }
    }

    @Test
    void batchesOfHugeValuesStaySmall() {
        Transaction transaction = server.begin();
        String huge = "x".repeat(3 << 20);
        table.insert(
                transaction,
                IntStream.range(0, 6).mapToObj(id -> new Row(id, huge, null)).toList());
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            assertThat(table.table().scan(snapshot, WHOLE_ROW).next().size()).isLessThanOrEqualTo(2);
        }
        assertThat(table.read(transaction).values()).extracting(Row::id).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void samplesTheWholeTable() {
        Transaction transaction = server.begin();
        for (int batch = 0; batch < 10; batch++) {
            table.insert(
                    transaction,
                    Stream.generate(() -> new Row(nextId++, "x".repeat(100), null))
                            .limit(2000)
                            .toList());
        }
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            TableSample sample = table.table().sample(snapshot, WHOLE_ROW, 200, new Random(1));
            List<Integer> ids = TestTable.rowsOf(sample.rows()).values().stream()
                    .map(Row::id)
                    .toList();
            assertThat(ids).hasSize(200).isSorted();
            assertThat(ids.get(100)).isBetween(7_000, 13_000);
            assertThat(sample.liveRows()).isBetween(19_000.0, 21_000.0);
        }
    }

    private TestTable open(int firstNode, List<StoredColumn> columns) {
        return new TestTable(server.engine(), method(), systemTables(), firstNode, columns, Map.of());
    }

    private void write() {
        Transaction transaction = server.begin();
        Map<Integer, Row> rows = new TreeMap<>(committed);
        for (int commands = random.nextInt(1, 5); commands > 0; commands--) {
            if (random.nextInt(4) == 0) {
                Savepoint savepoint = transaction.savepoint();
                runCommand(transaction, new TreeMap<>(rows));
                transaction.rollbackTo(savepoint);
            } else {
                runCommand(transaction, rows);
            }
        }
        if (random.nextInt(5) == 0) {
            transaction.abort();
        } else {
            inDoubt = rows;
            transaction.commit();
            committed = rows;
        }
        transaction.backend().close();
    }

    private void runCommand(Transaction transaction, Map<Integer, Row> rows) {
        Map<Long, Row> visible = table.read(transaction);
        assertSameRows(visible, rows);
        if (random.nextInt(3) == 0 && rows.size() < 800) {
            List<Row> added = Stream.generate(() -> randomRow(nextId++))
                    .limit(random.nextInt(1, 200))
                    .toList();
            long[] tids = table.insert(transaction, added);
            for (int i = 0; i < tids.length; i++) {
                addEntry(tids[i], added.get(i).id());
                rows.put(added.get(i).id(), added.get(i));
            }
            return;
        }
        TableWriter writer = table.table().writer();
        double share = Math.pow(random.nextDouble(), 3);
        boolean deletes = random.nextInt(3) == 0;
        visible.forEach((tid, row) -> {
            if (random.nextDouble() < share) {
                rows.remove(row.id());
                if (deletes) {
                    delete(transaction, writer, tid);
                } else {
                    Row changed = change(transaction, writer, tid, row);
                    rows.put(changed.id(), changed);
                }
            }
        });
        transaction.advanceCommand();
    }

    private void delete(Transaction transaction, TableWriter writer, long tid) {
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            assertThat(writer.delete(transaction, tid, snapshot)).isEqualTo(WriteOutcome.DONE);
        }
    }

    private Row change(Transaction transaction, TableWriter writer, long tid, Row row) {
        Row other = randomRow(nextId++);
        int column = random.nextInt(3);
        Row changed = new Row(
                column == ID ? other.id() : row.id(),
                column == NOTE ? other.note() : row.note(),
                column == AMOUNT ? other.amount() : row.amount());
        update(
                transaction,
                writer,
                tid,
                table.table().updateNeedsWholeRow() ? changed : other,
                TestTable.assigning(column));
        if (writer.needsIndexEntries()) {
            addEntry(writer.tid(), changed.id());
        }
        return changed;
    }

    private static void update(Transaction transaction, TableWriter writer, long tid, Row row, UpdateColumns columns) {
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            assertThat(writer.update(transaction, tid, snapshot, TestTable.batchOf(List.of(row)), 0, columns))
                    .isEqualTo(WriteOutcome.DONE);
        }
    }

    private void addEntry(long tid, int id) {
        assertThat(index.put(tid, id)).as("an address that the index still has").isNull();
    }

    private Row randomRow(int id) {
        String note = switch (random.nextInt(100)) {
            case 0 -> TestTable.noise(random, random.nextInt(8_000, 20_000));
            case 1 -> TestTable.noise(random, 50).repeat(random.nextInt(150, 400));
            case 2, 3, 4, 5, 6 -> null;
            default -> "n".repeat(random.nextInt(300));
        };
        return new Row(id, note, random.nextInt(8) == 0 ? null : Decimal.of(random.nextInt(), random.nextInt(3)));
    }

    private void vacuum() {
        Transaction transaction = server.begin();
        FreezeLimits limits = FreezeLimits.defaults(frozenXid);
        VacuumOptions options = new VacuumOptions(
                random.nextBoolean() ? limits : limits.freezingAll(),
                -1,
                true,
                IndexCleanup.AUTO,
                table.locks(),
                random.nextBoolean() ? 1 : 1 << 20,
                VacuumThrottle.none(),
                new VacuumProgress());
        frozenXid = table.vacuum(transaction, options, upkeep()).frozenXid();
        transaction.commit();
    }

    private IndexCleaner upkeep() {
        return new IndexCleaner() {
            @Override
            public void removeEntries(LongPredicate isDead) {
                index.keySet().removeIf(isDead::test);
            }

            @Override
            public void addEntries(Transaction transaction, Batch rows, long[] tids) {
                for (int row = 0; row < rows.size(); row++) {
                    addEntry(tids[row], (int) rows.longs(ID).get(row));
                }
            }
        };
    }

    private void rewrite() {
        Transaction transaction = server.begin();
        List<KeyColumn> order = random.nextBoolean() ? List.of() : List.of(KeyColumn.ascending(ID, StoredType.INT4));
        RewriteOptions options = new RewriteOptions(order, 1);
        RewriteReport report;
        if (table.table().canRewrite(transaction)) {
            node += 3;
            TestTable target = open(node, TestTable.COLUMNS);
            target.create(transaction);
            report = table.table().rewrite(transaction, target.table(), options);
            table.drop(transaction);
            table = target;
        } else {
            report = table.table().reorganize(transaction, options, upkeep());
        }
        transaction.commit();
        frozenXid = report.frozenXid();
        assertThat(report.liveRows()).isEqualTo(committed.size());
        if (!order.isEmpty()) {
            assertThat(table.read(transaction.backend().begin(Isolation.READ_COMMITTED))
                            .values())
                    .extracting(Row::id)
                    .isSorted();
        }
        transaction.backend().close();
        buildIndex();
    }

    private void buildIndex() {
        Transaction transaction = server.begin();
        IndexBuildScan scan = table.table().indexBuildScan(transaction, List.of(new ScanColumn.Value(ID)));
        index.clear();
        List<Integer> counted = new ArrayList<>();
        for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
            for (int row = 0; row < batch.size(); row++) {
                addEntry(batch.longs(1).get(row), (int) batch.longs(0).get(row));
                if (batch.longs(2).getBoolean(row)) {
                    counted.add((int) batch.longs(0).get(row));
                }
            }
        }
        transaction.commit();
        assertThat(counted.stream().sorted().toList()).isEqualTo(List.copyOf(committed.keySet()));
        if (scan.omittedOldVersions()) {
            oldReaders.replaceAll(reader -> new OldReader(reader.transaction, reader.rows, false));
        }
    }

    /// The power fails at a random write, in the middle of transactions, vacuums and checkpoints.
    private void crash() {
        oldReaders.clear();
        server.disk().losePowerAfter(random.nextInt(1, 40));
        try {
            while (server.disk().hasPower()) {
                switch (random.nextInt(6)) {
                    case 0 -> vacuum();
                    case 1 -> server.engine().checkpoint();
                    default -> write();
                }
            }
        } catch (SqlException e) {
            assertThat(server.disk().hasPower()).as("power, after " + e).isFalse();
        }
        server.crashAndRecover();
        table = open(node, TestTable.COLUMNS);
        Transaction transaction = server.begin();
        Map<Integer, Row> recovered = byId(table.read(transaction));
        transaction.commit();
        assertThat(recovered).isIn(committed, inDoubt);
        committed = recovered;
        inDoubt = recovered;
        buildIndex();
    }

    private OldReader beginOldReader() {
        Transaction transaction = server.begin(Isolation.REPEATABLE_READ);
        transaction.statementSnapshot().close();
        return new OldReader(transaction, committed, true);
    }

    private void endOldReader() {
        if (!oldReaders.isEmpty()) {
            OldReader reader = oldReaders.remove(random.nextInt(oldReaders.size()));
            check(reader);
            reader.transaction.commit();
        }
    }

    private void checkReaders() {
        OldReader newest = beginOldReader();
        check(newest);
        RowReader prober = table.table().reader(List.of());
        List<Integer> present = new ArrayList<>();
        index.forEach((tid, id) -> {
            if (prober.probe(tid, newest.transaction) == Presence.PRESENT) {
                present.add(id);
            }
        });
        assertThat(present.stream().sorted().toList()).isEqualTo(List.copyOf(committed.keySet()));
        newest.transaction.commit();
        oldReaders.forEach(this::check);
    }

    private void check(OldReader reader) {
        try (Snapshot snapshot = reader.transaction.statementSnapshot()) {
            TableScan scan = table.table().beginScan(snapshot);
            TableScanner scanner = table.table().scanner(WHOLE_ROW);
            Map<Long, Row> scanned = new HashMap<>();
            for (int morsel = scan.morselCount() - 1; morsel >= 0; morsel--) {
                scanner.start(scan, morsel, morsel + 1);
                scanned.putAll(TestTable.rowsOf(scanner));
            }
            assertSameRows(scanned, reader.rows);
            if (reader.mayUseIndex) {
                assertThat(readThroughIndex(snapshot)).isEqualTo(scanned);
            }
        }
    }

    private Map<Long, Row> readThroughIndex(Snapshot snapshot) {
        RowReader rows = table.table().reader(WHOLE_ROW);
        Batch batch = table.table().newBatch(WHOLE_ROW);
        Map<Long, Row> found = new HashMap<>();
        for (Iterator<Map.Entry<Long, Integer>> entries = index.entrySet().iterator(); entries.hasNext(); ) {
            Map.Entry<Long, Integer> entry = entries.next();
            batch.clear();
            Presence presence = rows.appendVisible(entry.getKey(), snapshot, batch);
            if (presence == Presence.PRESENT) {
                Row row = TestTable.rowOf(batch, 0);
                assertThat(row.id()).isEqualTo(entry.getValue());
                found.put(batch.longs(AMOUNT + 1).get(0), row);
            } else {
                assertThat(table.table().isVisibleToAll(entry.getKey())).isFalse();
                if (presence == Presence.DEAD && random.nextBoolean()) {
                    entries.remove();
                }
            }
        }
        return found;
    }

    private static void assertSameRows(Map<Long, Row> read, Map<Integer, Row> expected) {
        assertThat(byId(read)).isEqualTo(expected);
    }

    private static Map<Integer, Row> byId(Map<Long, Row> rows) {
        return new TreeMap<>(rows.values().stream().collect(Collectors.toMap(Row::id, row -> row)));
    }
}
