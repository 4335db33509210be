package rubus.executor.command;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.NOT_NULL_VIOLATION;
import static rubus.storage.error.SqlState.SERIALIZATION_FAILURE;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ResourceSettings;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.expression.Evaluator;
import rubus.executor.logical.Expression;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.DuplicateKeys;
import rubus.storage.relation.IndexBuilder;
import rubus.storage.relation.RelationWriter;
import rubus.storage.relation.Shard;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The parts of DDL that go through a table's rows: checking them, indexing them and copying them. They work on every
/// segment, also for a utility connection, because all segments share the definition.
public final class TableContents {
    private final CommandContext context;
    private final CatalogEditor editor;

    public TableContents(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
    }

    /// Changes the table's definition to one that has a new index, and builds that. A unique index may first need
    /// the rows to be distributed by another key.
    TableDescriptor addIndex(TableDescriptor table, TableDefinition indexed, IndexDescriptor index) {
        int segments = context.engine().segmentCount();
        DistributionPolicy policy = new DistributionRules(segments).withIndex(indexed, index);
        if (policy.equals(indexed.distribution()) || segments == 1) {
            return build(editor.alter(table, indexed.withDistribution(policy)), index);
        }
        // The stronger lock may have had to wait for another index's build.
        TableDescriptor locked = requireNonNull(context.catalog().table(table.oid(), LockMode.ACCESS_EXCLUSIVE));
        if (!locked.definition().indexes().equals(table.indexes())) {
            throw new SqlException(
                    SERIALIZATION_FAILURE,
                    "could not redistribute table \"" + table.name() + "\" because it was changed concurrently");
        }
        TableDescriptor moved =
                rewrite(locked, indexed.withoutIndex(index.oid()).withDistribution(policy), Map.of());
        TableDefinition definition = moved.definition().withIndex(index);
        ConstraintDescriptor constraint = indexed.constraintOf(index);
        return build(
                editor.alter(moved, constraint == null ? definition : definition.withConstraint(constraint)), index);
    }

    /// Creates and fills the files of an index that the table lists.
    public TableDescriptor build(TableDescriptor table, IndexDescriptor index) {
        IndexBuilder.Report report = builder(table, index).build(context.transaction());
        editor.recordBuild(table, index, report);
        return requireNonNull(context.catalog().describe(table.oid()));
    }

    IndexBuilder builder(TableDescriptor table, IndexDescriptor index) {
        return new IndexBuilder(table.storage(), table.storage().index(index.oid()), workspace(), duplicates(table));
    }

    /// Copies the rows into new files, under a new definition. As in PostgreSQL, an older snapshot then sees none.
    ///
    /// @param computed the values of columns that are not copied, by [ColumnDescriptor#index]
    TableDescriptor rewrite(TableDescriptor table, TableDefinition definition, Map<Integer, Evaluator> computed) {
        Transaction transaction = context.transaction();
        TableDescriptor target = editor.alter(table, definition.withNewFiles(editor::newOid));
        target.storage().create(transaction);
        RelationWriter writer = new RelationWriter(target.storage(), RelationFile.COORDINATOR, duplicates(target));
        List<ColumnDescriptor> copied = table.liveColumns();
        Batch rows = new Batch(target.columns().stream()
                .map(column -> Expression.Constant.nullOf(column.type()).value())
                .toArray(Vector[]::new));
        scan(table, copied, batch -> {
            for (int i = 0; i < copied.size(); i++) {
                rows.setColumn(copied.get(i).index(), batch.column(i));
            }
            computed.forEach((column, value) ->
                    rows.setColumn(column, value.evaluate(batch, Selection.firstRows(batch.size()))));
            rows.setSize(batch.size());
            writer.insert(transaction, rows);
        });
        transaction.advanceCommand();
        return target;
    }

    void requireNoNulls(TableDescriptor table, ColumnDescriptor column) {
        scan(table, List.of(column), batch -> {
            Vector values = batch.column(0);
            if (values.mayHaveNulls() && IntStream.range(0, batch.size()).anyMatch(values::isNull)) {
                String message =
                        "column \"" + column.name() + "\" of relation \"" + table.name() + "\" contains null values";
                throw Targets.about(table, new SqlException(NOT_NULL_VIOLATION, message))
                        .with(ErrorField.COLUMN, column.name());
            }
        });
    }

    public Workspace workspace() {
        MemoryBudget memory = new MemoryBudget(context.settings().get(ResourceSettings.MAINTENANCE_WORK_MEM));
        return new Workspace(memory, context.engine().temporaryFiles(), context.cancellation());
    }

    public DuplicateKeys duplicates(TableDescriptor table) {
        return (index, keys, row) -> Targets.about(
                        table,
                        new SqlException(UNIQUE_VIOLATION, "could not create unique index \"" + index.name() + "\""))
                .detail(DefinitionText.key(table.definition(), index, keys, row, context) + " is duplicated.")
                .with(ErrorField.CONSTRAINT, index.name());
    }

    /// The caller's lock keeps writers out, so the latest snapshot sees every row that matters from now on.
    void scan(TableDescriptor table, List<ColumnDescriptor> columns, Consumer<Batch> action) {
        List<ScanColumn> wanted = columns.stream()
                .<ScanColumn>map(column -> new ScanColumn.Value(column.index()))
                .toList();
        try (Snapshot snapshot = context.transaction().latestSnapshot()) {
            for (Shard shard : table.storage().shardsToRead(RelationFile.COORDINATOR)) {
                try (BatchSource source = shard.table().scan(snapshot, wanted)) {
                    for (Batch batch = source.next(); batch != null; batch = source.next()) {
                        context.cancellation().check();
                        action.accept(batch);
                    }
                }
            }
        }
    }
}
