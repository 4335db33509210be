package rubus.catalog.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rubus.catalog.plugin.Plugins;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ColumnStatistics;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.builtin.Types;
import rubus.storage.compression.ValueCompression;
import rubus.storage.engine.EngineConfig;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.DiskFileSystem;
import rubus.storage.heap.HeapAccessMethod;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.IndexSpec;
import rubus.storage.transaction.Savepoint;
import rubus.storage.value.KeyColumn;

class SystemCatalogTest {
    @TempDir
    Path directory;

    private StorageEngine engine;
    private SystemCatalog system;
    private FakeSession alice;
    private FakeSession bob;

    @BeforeEach
    void open() {
        open(() -> "first verifier");
    }

    private void open(Supplier<String> password) {
        engine = StorageEngine.open(
                directory,
                EngineConfig.defaults()
                        .withFileSystem(new DiskFileSystem(false))
                        .withSegments(3)
                        .withBufferBytes(16 << 20)
                        .withWalFileBytes(1 << 20));
        system = SystemCatalog.open(engine, new Plugins(List.of()), TypeRegistry.builtIn(), password);
        alice = new FakeSession(engine, system, "postgres");
        bob = new FakeSession(engine, system, "postgres");
    }

    @AfterEach
    void close() {
        alice.close();
        bob.close();
        engine.close();
    }

    @Test
    void definitionsAndRolesSurviveARestart() {
        TableDescriptor table = create(alice, "t");
        IndexDescriptor index = IndexDescriptor.of(
                        alice.editor().newOid(),
                        "t_key",
                        List.of(new KeyColumn(1, Types.TEXT, true, false)),
                        true,
                        false)
                .withOptions(Map.of("fillfactor", "50"));
        TableDefinition definition = table.definition()
                .withColumn(table.requireColumn("b")
                        .withDefault(new ColumnDefault.Declared(alice.editor().newOid(), new StoredExpression("'x'")))
                        .withNotNull(true)
                        .withCompression(ValueCompression.LZ4))
                .withIndex(index.withState(IndexSpec.State.DECLARED))
                .withConstraint(new ConstraintDescriptor.Key(alice.editor().newOid(), index.name(), index.oid()))
                .withAllOptions(Map.of("fillfactor", "70", "toast.autovacuum_enabled", "off"))
                .withDistribution(DistributionPolicy.explicit(List.of(1)));
        alice.editor().alter(table, definition);
        alice.commit();

        close();
        open(() -> "unwanted verifier");

        assertThat(describe(bob, "t").definition()).isEqualTo(definition);
        assertThat(system.roles().require("postgres").password()).isNotEqualTo("unwanted verifier");
    }

    @Test
    void anEditIsPrivateUntilItCommits() {
        create(alice, "t");
        alice.commit();
        TableDescriptor before =
                bob.catalog().describe(bob.catalog().relation(null, "t").oid());
        long version = bob.catalog().version();

        alice.editor().alter(describe(alice, "t"), before.definition().withName("u"));

        assertThat(alice.catalog().relation(null, "t")).isNull();
        assertThat(describe(alice, "u").oid()).isEqualTo(before.oid());
        assertThat(alice.catalog().version()).isNotEqualTo(version);
        assertThat(bob.catalog().relation(null, "u")).isNull();
        assertThat(bob.catalog().describe(before.oid())).isSameAs(before);
        assertThat(bob.catalog().version()).isEqualTo(version);

        alice.commit();

        assertThat(bob.catalog().relation(null, "t")).isNull();
        assertThat(describe(bob, "u")).isSameAs(describe(alice, "u"));
        assertThat(bob.catalog().version())
                .isNotEqualTo(version)
                .isEqualTo(alice.catalog().version());
    }

    @Test
    void aTemporaryTableChangesTheVersionOnlyForThoseWhoHaveLookedForIt() {
        NamespaceEditor schemas = new NamespaceEditor(alice);
        schemas.create("pg_temp_1", alice.catalog().role(Role.BOOTSTRAP_OID));
        Namespace schema = alice.catalog().requireNamespace("pg_temp_1");
        schemas.adoptAsTemporary(schema);
        alice.commit();
        long version = bob.catalog().version();

        TableDescriptor table = create(alice, schema, "t");
        alice.commit();

        assertThat(alice.catalog().version()).isNotEqualTo(version);
        assertThat(bob.catalog().version()).isEqualTo(version);
        assertThat(bob.catalog().relation("pg_temp_1", "t")).isNotNull();

        alice.editor().drop(table);
        alice.commit();

        assertThat(bob.catalog().version()).isNotEqualTo(version);
        assertThat(bob.catalog().relation("pg_temp_1", "t")).isNull();
    }

    @Test
    void rollingBackToASavepointUndoesOnlyLaterEdits() {
        TableDescriptor table = create(alice, "t");
        Savepoint savepoint = alice.transaction().savepoint();
        alice.editor().drop(table);
        create(alice, "t");
        long version = alice.catalog().version();

        alice.transaction().rollbackTo(savepoint);

        assertThat(describe(alice, "t").definition()).isEqualTo(table.definition());
        assertThat(alice.catalog().version()).isNotEqualTo(version);
        assertThat(bob.catalog().relation(null, "t")).isNull();
        alice.abort();
        assertThat(alice.catalog().relation(null, "t")).isNull();
        assertThat(alice.catalog().hasUncommittedChanges()).isFalse();
    }

    @Test
    void theSecondCreatorOfANameWaitsForTheFirst() {
        create(alice, "t");
        CompletableFuture<TableDescriptor> afterAbort = whenBobWaits(() -> create(bob, "t"));
        alice.abort();
        assertThat(afterAbort.join().name()).isEqualTo("t");

        create(alice, "u");
        CompletableFuture<TableDescriptor> afterCommit = whenBobWaits(() -> create(bob, "u"));
        alice.commit();
        assertThatThrownBy(afterCommit::join).hasRootCauseMessage("relation \"u\" already exists");
    }

    @Test
    void aWaiterGetsWhatTheNameMeansAfterTheWait() {
        create(alice, "t");
        alice.commit();
        alice.editor().drop(alice.catalog().table(null, "t", LockMode.ACCESS_EXCLUSIVE));
        int successor = create(alice, "t").oid();

        CompletableFuture<TableDescriptor> found = whenBobWaits(() -> describe(bob, "t"));
        alice.commit();

        assertThat(found.join().oid()).isEqualTo(successor);
    }

    @Test
    void theCoordinatorSumsTheFiguresOfTheSegments() {
        TableDescriptor table = create(alice, "t");
        alice.commit();
        int created = alice.editor().figures(table.oid()).get(1).frozenXid();

        alice.editor()
                .updateFigures(
                        table,
                        table.oid(),
                        0,
                        figures -> figures.withSize(2, 20, 1).withFrozenXid(created + 5L));
        alice.editor().updateFigures(table, table.oid(), 2, figures -> figures.withSize(3, 30, 3));
        alice.abort();

        assertThat(describe(bob, "t").statistics().figures()).isEqualTo(new RelationFigures(5, 50, 4, created));
        assertThat(bob.editor().figures(table.oid())).containsEntry(0, new RelationFigures(2, 20, 1, created + 5));
    }

    @Test
    void statisticsReadBackAndGoWithTheirColumn() {
        TableDescriptor table = create(alice, "t");
        ColumnDescriptor column = table.requireColumn("b");
        List<AnyValue> values = List.of(AnyValue.of(Types.TEXT, "x"), AnyValue.of(Types.TEXT, "y".repeat(100_000)));
        alice.editor()
                .storeStatistics(table, column, new ColumnStatistics(1, 1, 1, List.of(), List.of(), List.of(), null));
        alice.editor()
                .storeStatistics(
                        table, column, new ColumnStatistics(0.25, 7, -0.5, values, List.of(0.5, 0.125), values, -1.0));
        alice.commit();

        ColumnStatistics read = describe(alice, "t").statistics().column(column.index());
        assertThat(read.commonFrequencies()).containsExactly(0.5, 0.125);
        assertThat(read.histogram())
                .usingElementComparator(AnyValue::compareWith)
                .isEqualTo(values);
        assertThat(read.correlation()).isEqualTo(-1.0);

        assertThat(alice.editor()
                        .alter(table, table.definition().withColumn(column.asDropped()))
                        .statistics()
                        .columns())
                .isEmpty();
    }

    @Test
    void eachDatabaseHasRelationsOfItsOwn() {
        create(alice, "t");
        alice.commit();
        try (FakeSession other = new FakeSession(engine, system, "template1")) {
            assertThat(other.catalog().relation(null, "t")).isNull();
            assertThat(create(other, "t").lockTag().database()).isEqualTo(1);
        }
    }

    private <T> CompletableFuture<T> whenBobWaits(Supplier<T> work) {
        CompletableFuture<T> result =
                CompletableFuture.supplyAsync(work, task -> Thread.ofPlatform().start(task));
        while (!bob.isWaiting()) {
            assertThat(result).isNotDone();
            Thread.onSpinWait();
        }
        return result;
    }

    private static TableDescriptor describe(FakeSession session, String name) {
        return session.catalog().table(null, name, LockMode.ACCESS_SHARE);
    }

    private static TableDescriptor create(FakeSession session, String name) {
        return create(session, session.catalog().namespace("public"), name);
    }

    private static TableDescriptor create(FakeSession session, Namespace schema, String name) {
        int oid = session.editor().newOid();
        return session.editor()
                .create(new TableDefinition(
                        new Relation(oid, schema, name, RelationKind.TABLE, Role.BOOTSTRAP_OID, oid),
                        HeapAccessMethod.OID,
                        oid,
                        Map.of(),
                        List.of(
                                ColumnDescriptor.of(0, "a", SqlType.of(Types.INT4)),
                                ColumnDescriptor.of(1, "b", SqlType.of(Types.TEXT))),
                        List.of(),
                        List.of(),
                        DistributionPolicy.byDefault(List.of(0)),
                        null));
    }
}
