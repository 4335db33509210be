package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.PartitionKey;
import rubus.catalog.schema.Partitioning;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.TableSettings;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.DistributionRules;
import rubus.executor.command.common.OptionLists;
import rubus.executor.command.common.Targets;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.operator.AfterRows;
import rubus.executor.operator.Execution;
import rubus.executor.operator.RowLoader;
import rubus.executor.plan.Plan;
import rubus.executor.plan.Planner;
import rubus.executor.syntax.tree.ColumnDefinition;
import rubus.executor.syntax.tree.Constraint;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.DistributedBy;
import rubus.executor.syntax.tree.PartitionClauses;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// CREATE TABLE and CREATE TABLE AS.
public final class CreateTableCommand {
    private final CommandContext context;
    private final CatalogEditor editor;
    private final Targets targets;
    private final NewColumns columns;

    public CreateTableCommand(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.targets = new Targets(context);
        this.columns = new NewColumns(context);
    }

    public void create(Definition.CreateTable statement) {
        PartitionClauses partitions = statement.partitions();
        TableDescriptor parent =
                partitions.parent() == null ? null : new PartitionCommands(context).parent(partitions.parent());
        TableDefinition table = begin(withKindInTree(statement, parent), RelationKind.TABLE);
        if (table == null) {
            return;
        }
        if (parent != null && table.accessMethod() == parent.definition().accessMethod()) {
            table = table.withAccessMethod(table.accessMethod(), OptionLists.set(parent.options(), table.options()));
        }
        if (partitions.key() != null) {
            // The key's parts can be analyzed only once the table exists.
            table = table.withPartitioning(
                    Partitioning.NONE.withKey(new PartitionKey(partitions.key().strategy(), List.of())));
        }
        List<Constraint> constraints = new ArrayList<>(statement.constraints());
        List<LikeClause> likes = new ArrayList<>();
        EncodingDirectives directives = new EncodingDirectives(statement);
        if (parent != null) {
            likes.add(LikeClause.inheriting(parent, context));
            table = withInheritedColumns(table, likes.getFirst(), statement.columns());
            statement.columns().forEach(column -> constraints.addAll(column.constraints()));
        }
        for (int place = 0; parent == null && place <= statement.columns().size(); place++) {
            while (likes.size() < statement.likes().size()
                    && statement.likes().get(likes.size()).place() == place) {
                likes.add(new LikeClause(statement.likes().get(likes.size()), context));
                for (ColumnDescriptor column : likes.getLast().columns(table)) {
                    table = add(table, column);
                }
            }
            if (place < statement.columns().size()) {
                ColumnDefinition column = statement.columns().get(place);
                table = add(table, columns.encode(columns.describe(column, table), directives.of(column), table));
                constraints.addAll(column.constraints());
            }
        }
        constraints.sort(Comparator.comparingInt(Constraint::position));
        for (Constraint.Key key : NewIndexes.distinctKeys(constraints)) {
            table = new NewIndexes(context).addKey(table, key);
        }
        DistributedBy distribution = statement.table().distribution();
        for (LikeClause like : likes) {
            table = like.withRules(table);
            distribution = distribution == null ? like.distribution() : distribution;
        }
        TableDescriptor created = store(table, distribution);
        likes.forEach(LikeClause::copyComments);
        created = withGenerations(created, statement.columns());
        if (partitions.key() != null) {
            partition(created, partitions.key());
        }
        new ConstraintCommands(context).addRules(created, constraints, true);
        if (parent != null) {
            new PartitionCommands(context)
                    .link(
                            parent,
                            requireNonNull(context.catalog().describe(created.oid())),
                            requireNonNull(partitions.bound()),
                            "create");
        }
    }

    /// A partitioned table is a heap unless it names another kind, which it then passes on with its options to new
    /// partitions that name none.
    private static Definition.NewTable withKindInTree(
            Definition.CreateTable statement, @Nullable TableDescriptor parent) {
        Definition.NewTable written = statement.table();
        if (LongForm.of(written.accessMethod(), written.options()).accessMethod() != null) {
            return written;
        }
        String heap = TableSettings.DEFAULT_TABLE_ACCESS_METHOD.defaultValue();
        String inherited =
                parent == null ? heap : parent.storage().spec().method().name();
        return inherited.equals(heap) && statement.partitions().key() == null
                ? written
                : new Definition.NewTable(
                        written.name(),
                        written.persistence(),
                        written.ifNotExists(),
                        inherited,
                        written.options(),
                        written.distribution(),
                        written.onCommit());
    }

    private TableDefinition withInheritedColumns(
            TableDefinition partition, LikeClause parent, List<ColumnDefinition> written) {
        TableDefinition table = partition;
        for (ColumnDescriptor column : parent.columns(table)) {
            table = table.withColumn(column);
        }
        Set<String> seen = new HashSet<>();
        for (ColumnDefinition options : written) {
            String name = options.name().name();
            ColumnDescriptor column = table.column(name);
            if (column == null) {
                throw new SqlException(SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" does not exist");
            }
            if (!seen.add(name)) {
                throw ColumnDescriptor.repeated(name);
            }
            if (options.identity() != null
                    || options.generated() != null
                    || (column.isGenerated() && options.defaultValue() != null)) {
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        (options.identity() != null ? "identity" : "generated")
                                + " columns are not supported on partitions");
            }
            column = column.withNotNull(column.notNull() || options.notNull());
            column = options.encoding().isEmpty() ? column : columns.encode(column, options.encoding(), table);
            table = table.withColumn(
                    options.defaultValue() == null ? column : columns.withDefault(column, options.defaultValue()));
        }
        return table;
    }

    private void partition(TableDescriptor table, PartitionClauses.Key written) {
        TableDefinition keyed = table.definition()
                .withPartitioning(Partitioning.NONE.withKey(new PartitionRules(context).key(written, table)));
        keyed.indexes().forEach(index -> PartitionRules.checkIndex(keyed, index));
        editor.alter(table, keyed);
    }

    /// An expression on a table's columns can be analyzed only once the table exists.
    private TableDescriptor withGenerations(TableDescriptor table, List<ColumnDefinition> written) {
        TableDefinition definition = table.definition();
        for (ColumnDefinition column : written) {
            if (column.generated() != null) {
                definition = definition.withColumn(
                        columns.withGeneration(table.requireColumn(column.name().name()), column.generated(), table));
            }
        }
        TableDescriptor complete = definition.equals(table.definition()) ? table : editor.alter(table, definition);
        NewColumns.checkGenerations(complete);
        return complete;
    }

    /// Returns the number of rows, or null if the query was not run.
    public @Nullable Long createAs(Definition.CreateTableAs statement, AnalyzedStatement query, Vector[] parameters) {
        TableDefinition table = describe(statement, query.columns(), RelationKind.TABLE);
        if (table == null) {
            return null;
        }
        TableDescriptor created = finish(table, statement.table());
        return statement.withData() ? fill(created, Planner.plan(query, parameters, context), parameters) : null;
    }

    /// A relation with the columns of a query; null if its name is taken and that is no error.
    @Nullable
    TableDefinition describe(
            Definition.CreateTableAs statement, List<AnalyzedStatement.ResultColumn> results, RelationKind kind) {
        TableDefinition table = begin(statement.table(), kind);
        if (table == null) {
            return null;
        }
        if (statement.columns().size() > results.size()) {
            throw new SqlException(SYNTAX_ERROR, "too many column names were specified");
        }
        for (ColumnDescriptor column : columns.ofQuery(results, statement.columns())) {
            table = table.withColumn(columns.encode(column, List.of(), table));
        }
        return table;
    }

    long fill(TableDescriptor table, Plan plan, Vector[] parameters) {
        RowLoader loader = RowLoader.of(table, new AfterRows(context), context);
        long rows = 0;
        try (Snapshot snapshot = plan.statement().takeSnapshot(context.transaction());
                Execution execution = new Execution(plan, context)) {
            execution.start(snapshot, parameters);
            for (Batch batch = execution.next(); batch != null; batch = execution.next()) {
                loader.load(batch, null);
                rows += batch.size();
            }
        }
        return rows;
    }

    /// The table without its columns, or null if it exists and that is no error.
    private @Nullable TableDefinition begin(Definition.NewTable statement, RelationKind kind) {

        Relation relation = targets.newRelation(
                Targets.qualify(statement.name(), statement.persistence()), kind, statement.ifNotExists());
        if (relation == null) {
            return null;
        }
        if (statement.onCommit() != null) {
            context.atEachCommit(relation, statement.onCommit());
        }
        LongForm longForm = LongForm.of(statement.accessMethod(), statement.options());
        TableAccessMethod method = longForm.resolve(context);
        return new TableDefinition(
                        relation,
                        method.oid(),
                        relation.oid(),
                        method.checkOptions(OptionLists.forTable(longForm.options())),
                        List.of(),
                        List.of(),
                        List.of(),
                        DistributionPolicy.RANDOM,
                        null)
                .withUnlogged(statement.persistence() == Definition.Persistence.UNLOGGED);
    }

    TableDescriptor finish(TableDefinition table, Definition.NewTable statement) {
        return store(table, statement.distribution());
    }

    private TableDescriptor store(TableDefinition table, @Nullable DistributedBy distribution) {
        DistributionRules rules = new DistributionRules(context.engine().segmentCount());
        return editor.create(table.withDistribution(rules.forNewTable(table, distribution)));
    }

    private static TableDefinition add(TableDefinition table, ColumnDescriptor column) {
        if (table.column(column.name()) != null) {
            throw ColumnDescriptor.repeated(column.name());
        }
        return table.withColumn(column);
    }
}
