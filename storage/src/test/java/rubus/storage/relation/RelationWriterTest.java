package rubus.storage.relation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.relation.TestRelation.DUPLICATES;
import static rubus.storage.relation.TestRelation.ID;
import static rubus.storage.relation.TestRelation.NAME;
import static rubus.storage.relation.TestRelation.batch;
import static rubus.storage.relation.TestRelation.index;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.relation.IndexSpec.Uniqueness;
import rubus.storage.relation.TestRelation.Row;
import rubus.storage.transaction.Transaction;

class RelationWriterTest {
    private static final Distribution BY_ID = Distribution.hashed(List.of(0));
    private static final IndexSpec PRIMARY_KEY = index(1, Uniqueness.NULLS_DISTINCT, ID);

    /// The expected segments are Cloudberry's.
    @ParameterizedTest
    @CsvSource({"1, hello, 1, 7", "1, , 1, 4", ", , 0, 0"})
    void hashesAKeyOfSeveralColumns(Long id, String name, int ofThree, int ofEight) {
        Distribution byBoth = Distribution.hashed(List.of(0, 1));
        try (TestRelation three = new TestRelation(3, byBoth);
                TestRelation eight = new TestRelation(8, byBoth)) {
            assertThat(three.stored.segmentOf(batch(List.of(new Row(id, name))), 0))
                    .isEqualTo(ofThree);
            assertThat(eight.stored.segmentOf(batch(List.of(new Row(id, name))), 0))
                    .isEqualTo(ofEight);
        }
    }

    @Test
    void rowsFollowTheirDistributionKey() {
        try (TestRelation table = new TestRelation(3, BY_ID, PRIMARY_KEY)) {
            table.insert(LongStream.rangeClosed(1001, 2000)
                    .mapToObj(id -> new Row(id, "r"))
                    .toArray(Row[]::new));
            table.change(_ -> true, row -> new Row(row.id() - 1000, row.name()));
            assertThat(IntStream.range(0, 3)
                            .map(segment -> table.rowsOn(segment).size()))
                    .containsExactly(338, 322, 340);
            assertThat(table.rowsBy(PRIMARY_KEY, 1)).containsExactlyInAnyOrderElementsOf(table.rowsOn(1));
        }
    }

    @Test
    void aUtilityConnectionWritesOnlyRowsThatBelongToIt() {
        try (TestRelation table = new TestRelation(3, BY_ID)) {
            RelationWriter writer = new RelationWriter(table.stored, 1, DUPLICATES);
            table.run(transaction -> writer.insert(transaction, batch(List.of(new Row(1, "here")))));
            assertThatThrownBy(() ->
                            table.run(transaction -> writer.insert(transaction, batch(List.of(new Row(2, ""))))))
                    .hasMessageContaining("it belongs to segment with ID 0");
            assertThat(table.rowsOn(1)).containsExactly(new Row(1, "here"));
        }
    }

    @Test
    void reportsTheFirstRowThatAnyIndexRefuses() {
        IndexSpec byName = index(2, Uniqueness.NULLS_NOT_DISTINCT, NAME);
        try (TestRelation table = new TestRelation(1, BY_ID, PRIMARY_KEY, byName)) {
            table.insert(new Row(1, null), new Row(null, "a"), new Row(null, "b"));
            RelationWriter writer = table.writer();
            List<Row> rows = List.of(new Row(2, "c"), new Row(3, null), new Row(1, "d"));
            assertThatThrownBy(() -> table.run(transaction -> writer.insert(transaction, batch(rows))))
                    .hasMessage(byName.name());
            assertThat(writer.refusedRow()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"false, true, true", "false, false, false", "true, true, false", "true, false, true"})
    void aUniqueKeyWaitsForWhoeverIsChangingIt(boolean deletes, boolean commits, boolean fails) {
        try (TestRelation table = new TestRelation(1, BY_ID, PRIMARY_KEY)) {
            Transaction first = table.server.begin();
            if (deletes) {
                table.insert(new Row(1, "first"));
                table.change(first, _ -> true, 1, _ -> null);
            } else {
                table.insert(first, List.of(new Row(1, "first")));
            }
            Transaction second = table.server.begin();
            CompletableFuture<Void> insert = CompletableFuture.runAsync(
                    () -> table.insert(second, List.of(new Row(1, "second"))), Thread.ofPlatform()::start);
            while (second.backend().awaitedLock() == null) {
                assertThat(insert).isNotDone();
                Thread.onSpinWait();
            }
            if (commits) {
                first.commit();
            } else {
                first.abort();
            }
            assertThat(insert.handle((_, error) -> error != null).join()).isEqualTo(fails);
        }
    }

    @Test
    void aChangeReachesOneOfSeveralEqualRowsOnEveryCopy() {
        try (TestRelation table = new TestRelation(3, Distribution.REPLICATED)) {
            shiftAddressesOn(table, 1);
            table.insert(new Row(1, "same"), new Row(1, "same"), new Row(1, "same"), new Row(2, null));
            table.run(transaction -> table.change(transaction, row -> row.id() == 1, 2, _ -> new Row(1, "changed")));
            table.change(row -> row.id() == 2, _ -> null);
            for (int segment = 0; segment < 3; segment++) {
                assertThat(table.rowsOn(segment))
                        .containsExactlyInAnyOrder(new Row(1, "same"), new Row(1, "changed"), new Row(1, "changed"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void copiesStayEqualUnderConcurrentWritersAndVacuums(boolean hasKey) {
        IndexSpec[] indexes = hasKey ? new IndexSpec[] {PRIMARY_KEY} : new IndexSpec[0];
        try (TestRelation table = new TestRelation(3, Distribution.REPLICATED, indexes)) {
            shiftAddressesOn(table, 2);
            IntStream.range(0, 4)
                    .mapToObj(seed -> CompletableFuture.runAsync(() -> churn(table, seed), Thread.ofPlatform()::start))
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(table.rowsOn(0)).isNotEmpty();
            assertThat(table.rowsOn(1)).containsExactlyInAnyOrderElementsOf(table.rowsOn(0));
            assertThat(table.rowsOn(2)).containsExactlyInAnyOrderElementsOf(table.rowsOn(0));
        }
    }

    /// Leaves a dead row on one copy only.
    private static void shiftAddressesOn(TestRelation table, int segment) {
        Transaction transaction = table.server.begin();
        new RelationWriter(table.stored, segment, DUPLICATES).insert(transaction, batch(List.of(new Row(0, ""))));
        transaction.abort();
    }

    private static void churn(TestRelation table, int seed) {
        Random random = new Random(seed);
        for (int step = 0; step < 300; step++) {
            long id = random.nextInt(6);
            Row next = new Row(id, "v" + random.nextInt(2));
            int action = random.nextInt(10);
            try {
                if (action < 3) {
                    table.insert(next);
                } else if (action == 3 && seed == 0) {
                    table.vacuum();
                } else {
                    table.run(transaction ->
                            table.change(transaction, row -> row.id() == id, 1, _ -> action < 5 ? null : next));
                }
            } catch (SqlException e) {
                assertThat(e.state()).isEqualTo(SqlState.UNIQUE_VIOLATION);
            }
        }
    }
}
