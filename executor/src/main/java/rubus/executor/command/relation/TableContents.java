package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.CHECK_VIOLATION;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.NOT_NULL_VIOLATION;
import static rubus.storage.error.SqlState.SERIALIZATION_FAILURE;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ResourceSettings;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.DistributionRules;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.DuplicateKeys;
import rubus.storage.relation.IndexBuilder;
import rubus.storage.relation.Maintenance;
import rubus.storage.relation.Shard;
import rubus.storage.relation.StoredRelation;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.LongVector;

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
        PartitionRules.checkIndex(indexed, index);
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
                rewrite(locked, indexed.withoutIndex(index.oid()).withDistribution(policy));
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
    TableDescriptor rewrite(TableDescriptor table, TableDefinition definition) {
        return rewrite(TableReference.of(table), definition, Map.of());
    }

    /// The same, with new values for some columns.
    ///
    /// @param computed expressions on the old rows, by [ColumnDescriptor#index]
    TableDescriptor rewrite(TableReference old, TableDefinition definition, Map<Integer, Expression> computed) {
        Transaction transaction = context.transaction();
        TableDescriptor target = editor.alter(
                old.table(),
                definition.withColumns(column -> column.withMissingValue(null)).withNewFiles(editor::newOid));
        List<Expression> values = target.columns().stream()
                .map(column -> computed.getOrDefault(
                        column.index(),
                        column.dropped()
                                        || column.index()
                                                >= old.table().columns().size()
                                ? Expression.Constant.nullOf(column.type())
                                : old.column(column.index())))
                .toList();
        restartCounts(target.storage(), transaction);
        Maintenance.load(
                        transaction,
                        target.storage(),
                        writer -> scan(old, values, rows -> writer.insert(transaction, rows)),
                        workspace(),
                        duplicates(target))
                .forEach((index, report) ->
                        editor.recordBuild(target, requireNonNull(target.index(index.oid())), report));
        return requireNonNull(context.catalog().describe(target.oid()));
    }

    /// Has the commit forget the rows that a table had, before it counts those that are inserted from now on.
    static void restartCounts(StoredRelation table, Transaction transaction) {
        transaction.addListener(new TransactionListener() {
            @Override
            public void committed() {
                table.shards(RelationFile.COORDINATOR)
                        .forEach(shard -> shard.table().spec().activity().setRows(0, 0));
            }
        });
    }

    /// Fails unless every row meets a CHECK constraint.
    void validate(TableDescriptor table, ConstraintDescriptor.Check check) {
        TableReference reference = TableReference.of(table);
        if (anyRow(reference, new Expression.Not(new TableExpressions(context).on(reference, check.condition())))) {
            String message = "check constraint \"" + check.name() + "\" of relation \"" + table.name()
                    + "\" is violated by some row";
            throw table.about(new SqlException(CHECK_VIOLATION, message)).with(ErrorField.CONSTRAINT, check.name());
        }
    }

    void requireNoNulls(TableDescriptor table, ColumnDescriptor column) {
        TableReference reference = TableReference.of(table);
        if (anyRow(reference, new Expression.IsNull(reference.column(column.index())))) {
            throw table.about(ColumnChanges.fault(NOT_NULL_VIOLATION, table, column, "contains null values"))
                    .with(ErrorField.COLUMN, column.name());
        }
    }

    /// Fails unless CLUSTER can order a table by the index.
    public static void checkClusterable(IndexDescriptor index) {
        if (index.traits().predicate() != null) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot cluster on partial index \"" + index.name() + '"');
        }
        if (!index.isPlain()) {
            throw SqlException.notSupported("clustering on an expression");
        }
    }

    public Workspace workspace() {
        MemoryBudget memory = new MemoryBudget(context.settings().get(ResourceSettings.MAINTENANCE_WORK_MEM));
        return new Workspace(memory, context.engine().temporaryFiles(), context.cancellation());
    }

    public DuplicateKeys duplicates(TableDescriptor table) {
        return (index, keys, row) -> table.about(
                        new SqlException(UNIQUE_VIOLATION, "could not create unique index \"" + index.name() + "\""))
                .detail(new StoredExpressions(context).showKey(table.definition(), index.oid(), keys, row)
                        + " is duplicated.")
                .with(ErrorField.CONSTRAINT, index.name());
    }

    public void scan(TableDescriptor table, List<ColumnDescriptor> columns, Consumer<Batch> action) {
        TableReference reference = TableReference.of(table);
        scan(
                reference,
                columns.stream()
                        .<Expression>map(column -> reference.column(column.index()))
                        .toList(),
                action);
    }

    private boolean anyRow(TableReference table, Expression condition) {
        AtomicBoolean found = new AtomicBoolean();
        scan(table, List.of(condition), rows -> {
            LongVector truth = rows.longs(0);
            if (IntStream.range(0, rows.size()).anyMatch(row -> !truth.isNull(row) && truth.getBoolean(row))) {
                found.set(true);
            }
        });
        return found.get();
    }

    /// Evaluates expressions on every row. Whoever writes from now on knows the new definition, so the latest snapshot
    /// sees every row that matters.
    private void scan(TableReference reference, List<Expression> values, Consumer<Batch> action) {
        TableDescriptor table = reference.table();
        List<Variable> read = values.stream()
                .flatMap(value -> Expressions.variables(value).stream())
                .distinct()
                .toList();
        List<ScanColumn> wanted = read.stream().map(TableContents::stored).toList();
        Projection projection =
                new Projection(new ExpressionCompiler(read, Scope.withoutSubqueries(context, List.of())), values);
        try (Snapshot snapshot = context.transaction().latestSnapshot()) {
            for (Shard shard : table.storage().shardsToRead(RelationFile.COORDINATOR)) {
                try (BatchSource source = shard.table().scan(snapshot, wanted)) {
                    for (Batch batch = source.next(); batch != null; batch = source.next()) {
                        context.cancellation().check();
                        action.accept(projection.apply(batch));
                    }
                }
            }
        }
    }

    private static ScanColumn stored(Variable column) {
        ScanColumn stored = ((Variable.Column) column).attribute().stored();
        if (stored == null) {
            throw SqlException.notSupported(column.name() + " in a transform expression");
        }
        return stored;
    }
}
