package rubus.storage.relation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;
import static rubus.storage.relation.TestRelation.DUPLICATES;
import static rubus.storage.relation.TestRelation.ID;
import static rubus.storage.relation.TestRelation.NAME;
import static rubus.storage.relation.TestRelation.VALUES;
import static rubus.storage.relation.TestRelation.batch;
import static rubus.storage.relation.TestRelation.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.storage.btree.KeyRange;
import rubus.storage.btree.TreeChecker;
import rubus.storage.error.SqlException;
import rubus.storage.page.Page;
import rubus.storage.relation.IndexSpec.State;
import rubus.storage.relation.IndexSpec.Uniqueness;
import rubus.storage.relation.TestRelation.Row;
import rubus.storage.table.RewriteOptions;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;

class IndexTest {
    private static final IndexSpec PRIMARY_KEY = index(1, Uniqueness.NULLS_DISTINCT, ID);
    private static final IndexSpec BY_NAME = index(2, Uniqueness.NONE, NAME);
    private static final List<Long> IDS =
            Arrays.asList(null, Long.MIN_VALUE, -257L, -256L, -1L, 0L, 1L, 255L, 256L, Long.MAX_VALUE);
    private static final List<String> NAMES = Arrays.asList(null, "", "\0", "\1\2", "a", "a\0", "ab", "é");

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void rangesAgreeWithFiltersFromKeysAlone(boolean descending, boolean nullsFirst) {
        IndexSpec index = index(
                1,
                Uniqueness.NONE,
                new KeyColumn(1, NAME.type(), !descending, nullsFirst),
                new KeyColumn(0, ID.type(), descending, nullsFirst));
        List<Row> rows = new ArrayList<>();
        NAMES.forEach(name -> IDS.forEach(id -> rows.add(new Row(id, name))));
        Comparator<Long> values = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
        rows.sort(Comparator.comparing(
                Row::id, nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values)));
        Random random = new Random(1);
        try (TestRelation table = new TestRelation(1, Distribution.RANDOM, index)) {
            table.insert(rows.toArray(Row[]::new));
            table.vacuum();
            IndexScan scan = new IndexScan(table.stored.shard(0), index, VALUES);
            KeyRange range = new KeyRange(index.keys());
            for (int trial = 0; trial < 300; trial++) {
                Predicate<Row> filter = restrict(range.clear(), random);
                List<Row> expected = rows.stream().filter(filter).toList();
                assertThat(table.scan(scan, range, false)).isEqualTo(expected);
                assertThat(table.scan(scan, range, true)).isEqualTo(expected.reversed());
            }
            assertThat(scan.takeTableFetches()).isZero();
        }
    }

    private static Predicate<Row> restrict(KeyRange range, Random random) {
        String name = NAMES.get(random.nextInt(NAMES.size()));
        if (name == null) {
            range.isNull();
        } else {
            range.equalTo(batch(List.of(new Row(0, name))).column(1), 0);
        }
        Predicate<Row> filter = row -> Objects.equals(row.name(), name);
        for (int bounds = random.nextInt(4); bounds > 0; bounds--) {
            Long id = IDS.get(random.nextInt(IDS.size()));
            Batch bound = batch(List.of(new Row(id, name)));
            boolean orEqual = random.nextBoolean();
            int sign = random.nextBoolean() ? 1 : -1;
            if (sign > 0) {
                range.greaterThan(bound.column(0), 0, orEqual);
            } else {
                range.lessThan(bound.column(0), 0, orEqual);
            }
            filter = filter.and(row -> id != null
                    && row.id() != null
                    && sign * Integer.signum(row.id().compareTo(id)) >= (orEqual ? 0 : 1));
        }
        return filter;
    }

    @Test
    void aScanKillsTheEntriesOfDeadRows() {
        try (TestRelation table = filled(100, PRIMARY_KEY)) {
            table.change(row -> row.id() > 10, _ -> null);
            IndexScan scan = new IndexScan(table.stored.shard(0), PRIMARY_KEY, VALUES);
            assertThat(table.scan(scan, new KeyRange(PRIMARY_KEY.keys()), false))
                    .hasSize(10);
            assertThat(table.scan(scan, new KeyRange(PRIMARY_KEY.keys()), false))
                    .hasSize(10);
            assertThat(scan.takeTableFetches()).isEqualTo(100 + 10);
        }
    }

    @Test
    void theIndexOfAnUnchangingKeyStaysSmallWithoutVacuum() {
        try (TestRelation table = filled(100, PRIMARY_KEY, BY_NAME)) {
            for (int round = 0; round < 60; round++) {
                table.change(_ -> true, row -> new Row(row.id(), row.name() + "x"));
            }
            assertThat(table.stored.indexSize(PRIMARY_KEY, 0)).isEqualTo(2 * Page.SIZE);
            assertThat(table.rowsBy(PRIMARY_KEY, 0)).hasSize(100);
        }
    }

    @Test
    void vacuumRemovesEntriesBeforeAddressesAreReused() {
        try (TestRelation table = filled(5000, PRIMARY_KEY)) {
            table.change(row -> row.id() <= 4000, _ -> null);
            assertThat(table.vacuum().getFirst().indexes().get(PRIMARY_KEY)).satisfies(report -> {
                assertThat(report.removedEntries()).isEqualTo(4000);
                assertThat(report.freePages()).isEqualTo(2);
            });
            table.insert(new Row(9000, "new"));
            assertThat(TreeChecker.check(table.stored.shard(0).tree(PRIMARY_KEY)))
                    .hasSize(1001);
        }
    }

    @Test
    void aBuildIgnoresDeletedDuplicatesButListsThemForOldSnapshots() {
        try (TestRelation table = filled(3)) {
            Snapshot old = table.server.begin().statementSnapshot();
            table.change(row -> row.id() == 2, _ -> null);
            table.insert(new Row(2, "again"));
            table.declare(PRIMARY_KEY);
            table.run(new IndexBuilder(table.stored, PRIMARY_KEY, table.workspace(), DUPLICATES)::build);
            IndexScan scan = new IndexScan(table.stored.shard(0), PRIMARY_KEY, VALUES);
            scan.start(old, new KeyRange(PRIMARY_KEY.keys()), false);
            assertThat(TestRelation.rows(scan)).extracting(Row::name).containsExactly("n1", "n2", "n3");
            assertThat(table.rowsBy(PRIMARY_KEY, 0)).extracting(Row::name).containsExactly("n1", "again", "n3");
        }
    }

    @Test
    void aBuildNamesTheDuplicatedKey() {
        try (TestRelation table = filled(3)) {
            table.insert(new Row(2, "again"));
            table.declare(PRIMARY_KEY);
            DuplicateKeys named = (_, keys, row) ->
                    new SqlException(UNIQUE_VIOLATION, "key " + keys.longs(0).get(row));
            IndexBuilder builder = new IndexBuilder(table.stored, PRIMARY_KEY, table.workspace(), named);
            assertThatThrownBy(() -> table.run(builder::build)).hasMessage("key 2");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aConcurrentBuildCatchesUpWithWriters(boolean duplicateSlipsIn) {
        try (TestRelation table = filled(4)) {
            table.declare(inState(State.DECLARED));
            IndexBuilder builder = new IndexBuilder(table.stored, PRIMARY_KEY, table.workspace(), DUPLICATES);
            table.run(transaction -> builder.buildFrom(transaction.statementSnapshot()));
            table.change(row -> row.id() == 1, _ -> new Row(7, "moved"));
            table.change(row -> row.id() == 2, _ -> new Row(2, "hot"));
            table.insert(new Row(duplicateSlipsIn ? 3 : 5, "unlisted"), new Row(8, "replaced"));
            table.declare(inState(State.READY));
            Transaction validation = table.server.begin();
            Snapshot snapshot = validation.statementSnapshot();
            table.change(row -> row.id() == 8, _ -> null);
            table.insert(new Row(8, "listed"));
            if (duplicateSlipsIn) {
                assertThatThrownBy(() -> builder.catchUp(snapshot)).hasMessage(PRIMARY_KEY.name());
            } else {
                builder.catchUp(snapshot);
                assertThat(table.rowsBy(PRIMARY_KEY, 0))
                        .extracting(Row::name)
                        .containsExactly("hot", "n3", "n4", "unlisted", "moved", "listed");
            }
        }
    }

    @Test
    void aRewriteOrdersTheRowsAndRebuildsTheIndexes() {
        try (TestRelation table = filled(12, PRIMARY_KEY)) {
            table.change(row -> row.id() % 3 != 0, _ -> null);
            IndexSpec rebuilt = index(3, Uniqueness.NULLS_DISTINCT, ID);
            StoredRelation source = table.stored;
            table.stored = table.open(30_000, rebuilt);
            RewriteOptions byName = new RewriteOptions(List.of(NAME), 1 << 20);
            table.run(transaction ->
                    Maintenance.rewrite(transaction, source, table.stored, byName, table.workspace(), DUPLICATES));
            assertThat(table.rowsOn(0)).extracting(Row::id).containsExactly(12L, 3L, 6L, 9L);
            assertThat(table.rowsBy(rebuilt, 0)).extracting(Row::id).containsExactly(3L, 6L, 9L, 12L);
        }
    }

    private static IndexSpec inState(State state) {
        IndexSpec key = PRIMARY_KEY;
        return new IndexSpec(key.oid(), key.name(), key.node(), key.keys(), key.uniqueness(), state, key.fillfactor());
    }

    private static TestRelation filled(int rows, IndexSpec... indexes) {
        TestRelation table = new TestRelation(1, Distribution.RANDOM, indexes);
        table.insert(LongStream.rangeClosed(1, rows)
                .mapToObj(id -> new Row(id, "n" + id))
                .toArray(Row[]::new));
        return table;
    }
}
