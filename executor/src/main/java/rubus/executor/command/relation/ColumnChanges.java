package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.user.DomainType;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.removal.Removal;
import rubus.executor.command.sequence.SequenceCommands;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.ColumnDefinition;
import rubus.executor.syntax.tree.SequenceOptions;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// The actions of ALTER TABLE that concern one column. Each returns the table as it has become.
public final class ColumnChanges {
    private static final int MAX_STATISTICS_TARGET = 10_000;

    private final CommandContext context;
    private final CatalogEditor editor;
    private final NewColumns columns;
    private final TableContents contents;

    ColumnChanges(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.columns = new NewColumns(context);
        this.contents = new TableContents(context);
    }

    TableDescriptor add(TableDescriptor table, ColumnDefinition definition) {
        ColumnDescriptor column = columns.encode(
                columns.describe(definition, table.definition()), definition.encoding(), table.definition());
        if (definition.generated() != null) {
            column = columns.withGeneration(column, definition.generated(), table);
        }
        return add(table, column);
    }

    /// Existing rows are left as they are and read as having the default, unless each needs a value of its own
    /// or has to pass a domain's constraints.
    TableDescriptor add(TableDescriptor table, ColumnDescriptor column) {
        TableReference old = TableReference.of(table);
        Expression initial = new TableExpressions(context).valueOf(column, old);
        TableDescriptor added;
        if (column.isGenerated()
                || Expressions.isVolatile(initial)
                || isConstrained(column.type().type())) {
            added = contents.rewrite(old, table.definition().withColumn(column), Map.of(column.index(), initial));
            NewColumns.checkGenerations(added);
        } else {
            Evaluator evaluator = ExpressionCompiler.standalone(initial, context);
            Batch oneRow = new Batch();
            oneRow.setSize(1);
            AnyValue value = new AnyValue(column.type().type(), evaluator.evaluate(oneRow, Selection.firstRows(1)), 0);
            added = replace(table, column.withMissingValue(value.isNull() ? null : value));
        }
        if (column.notNull() && added.requireColumn(column.name()).missingValue() == null) {
            contents.requireNoNulls(added, column);
        }
        return added;
    }

    TableDescriptor drop(TableDescriptor table, AlterAction.DropColumn action) {
        ColumnDescriptor column;
        try {
            column = existing(table, action.column(), "drop");
        } catch (SqlException e) {
            new Targets(context).failOrSkip(e, action.ifExists() && e.state() == UNDEFINED_COLUMN);
            return table;
        }
        new Removal(context)
                .drop(
                        PartitionTree.family(table, LockMode.ACCESS_EXCLUSIVE, context.catalog()).stream()
                                .map(each -> ObjectAddress.ofColumn(
                                        each.oid(),
                                        each.requireColumn(column.name()).index()))
                                .toList(),
                        action.cascade());
        return requireNonNull(context.catalog().describe(table.oid()));
    }

    TableDescriptor setDefault(TableDescriptor table, AlterAction.SetDefault action) {
        ColumnDescriptor column = existing(table, action.column(), "alter");
        if (column.defaultValue() instanceof ColumnDefault.Identity) {
            SqlException error = fault(SYNTAX_ERROR, table, column, "is an identity column");
            throw action.value() == null
                    ? error.hint("Use ALTER TABLE ... ALTER COLUMN ... DROP IDENTITY instead.")
                    : error;
        }
        if (column.isGenerated()) {
            SqlException error = fault(SYNTAX_ERROR, table, column, "is a generated column");
            throw action.value() == null
                    ? error.hint("Use ALTER TABLE ... ALTER COLUMN ... DROP EXPRESSION instead.")
                    : error;
        }
        return replace(table, columns.withDefault(column, action.value()));
    }

    void setExpression(TableDescriptor table, AlterAction.SetExpression action) {
        ColumnDescriptor old = existing(table, action.column(), "alter");
        if (!old.isGenerated()) {
            throw fault(OBJECT_NOT_IN_PREREQUISITE_STATE, table, old, "is not a generated column");
        }
        ColumnDescriptor column = columns.withGeneration(old, action.value(), table);
        TableReference rows = TableReference.of(table);
        TableDescriptor changed = contents.rewrite(
                rows,
                table.definition().withColumn(column),
                Map.of(column.index(), new TableExpressions(context).valueOf(column, rows)));
        NewColumns.checkGenerations(changed);
        new TypeChanges(context).revalidate(changed, Set.of(column.index()));
    }

    TableDescriptor dropExpression(TableDescriptor table, AlterAction.DropExpression action) {
        ColumnDescriptor column = existing(table, action.column(), "alter");
        if (!column.isGenerated()) {
            new Targets(context)
                    .failOrSkip(
                            fault(OBJECT_NOT_IN_PREREQUISITE_STATE, table, column, "is not a stored generated column"),
                            action.ifExists());
            return table;
        }
        return replace(table, column.withDefault(null));
    }

    TableDescriptor addIdentity(TableDescriptor table, AlterAction.AddIdentity action) {
        ColumnDescriptor column = existing(table, action.column(), "alter");
        ColumnDescriptor identified = columns.withIdentity(column, action.identity(), table.definition());
        if (!column.notNull()) {
            throw fault(
                    OBJECT_NOT_IN_PREREQUISITE_STATE,
                    table,
                    column,
                    "must be declared NOT NULL before identity can be added");
        }
        if (column.defaultValue() != null) {
            throw fault(
                    OBJECT_NOT_IN_PREREQUISITE_STATE,
                    table,
                    column,
                    column.defaultValue() instanceof ColumnDefault.Identity
                            ? "is already an identity column"
                            : "already has a default value");
        }
        return replace(table, identified);
    }

    TableDescriptor alterIdentity(TableDescriptor table, AlterAction.AlterIdentity action) {
        ColumnDescriptor column = existing(table, action.column(), "alter");
        if (!(column.defaultValue() instanceof ColumnDefault.Identity(int sequence, boolean always))) {
            throw notIdentity(table, column);
        }
        if (!action.options().equals(SequenceOptions.NONE)) {
            new SequenceCommands(context).alter(sequence, action.options());
        }
        return replace(
                table,
                column.withDefault(
                        new ColumnDefault.Identity(sequence, Objects.requireNonNullElse(action.always(), always))));
    }

    TableDescriptor dropIdentity(TableDescriptor table, AlterAction.DropIdentity action) {
        ColumnDescriptor column = existing(table, action.column(), "alter");
        if (!(column.defaultValue() instanceof ColumnDefault.Identity identity)) {
            new Targets(context).failOrSkip(notIdentity(table, column), action.ifExists());
            return table;
        }
        TableDescriptor altered = replace(table, column.withDefault(null));
        TableDescriptor sequence =
                requireNonNull(context.catalog().table(identity.sequence(), LockMode.ACCESS_EXCLUSIVE));
        editor.setSequenceOwner(sequence, null);
        new Removal(context).drop(List.of(ObjectAddress.ofRelation(sequence.oid())), false);
        return altered;
    }

    TableDescriptor setNotNull(TableDescriptor table, String name, boolean notNull) {
        ColumnDescriptor column = existing(table, name, "alter");
        if (!notNull && column.defaultValue() instanceof ColumnDefault.Identity) {
            throw fault(SYNTAX_ERROR, table, column, "is an identity column");
        }
        IndexDescriptor primaryKey = table.primaryKey();
        if (!notNull && primaryKey != null && primaryKey.columns().contains(column.index())) {
            throw new SqlException(INVALID_TABLE_DEFINITION, "column \"" + name + "\" is in a primary key");
        }
        if (notNull && !column.notNull()) {
            contents.requireNoNulls(table, column);
        }
        return replace(table, column.withNotNull(notNull));
    }

    TableDescriptor setStorage(TableDescriptor table, AlterAction.SetStorage action) {
        return replace(table, NewColumns.withStorage(existing(table, action.column(), "alter"), action.storage()));
    }

    TableDescriptor setCompression(TableDescriptor table, AlterAction.SetCompression action) {
        return replace(
                table, NewColumns.withCompression(existing(table, action.column(), "alter"), action.compression()));
    }

    TableDescriptor setStatistics(TableDescriptor table, AlterAction.SetStatistics action) {
        if (action.target() < -1) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "statistics target " + action.target() + " is too low");
        }
        if (action.target() > MAX_STATISTICS_TARGET) {
            context.notice(
                    Notice.warning(INVALID_PARAMETER_VALUE, "lowering statistics target to " + MAX_STATISTICS_TARGET));
        }
        int target = Math.min(action.target(), MAX_STATISTICS_TARGET);
        return replace(table, existing(table, action.column(), "alter").withStatisticsTarget(target));
    }

    TableDescriptor rename(TableDescriptor table, AlterAction.RenameColumn action) {
        if (table.column(action.column()) == null && SystemColumn.named(action.column()) == null) {
            throw new SqlException(UNDEFINED_COLUMN, "column \"" + action.column() + "\" does not exist");
        }
        ColumnDescriptor column = existing(table, action.column(), "rename");
        NewColumns.checkName(action.newName());
        if (table.column(action.newName()) != null) {
            throw duplicate(table, action.newName());
        }
        return replace(table, column.withName(action.newName()));
    }

    public static SqlException duplicate(TableDescriptor table, String name) {
        return new SqlException(
                DUPLICATE_COLUMN, "column \"" + name + "\" of relation \"" + table.name() + "\" already exists");
    }

    static SqlException fault(SqlState state, TableDescriptor table, ColumnDescriptor column, String predicate) {
        return new SqlException(
                state, "column \"" + column.name() + "\" of relation \"" + table.name() + "\" " + predicate);
    }

    private static SqlException notIdentity(TableDescriptor table, ColumnDescriptor column) {
        return fault(OBJECT_NOT_IN_PREREQUISITE_STATE, table, column, "is not an identity column");
    }

    private TableDescriptor replace(TableDescriptor table, ColumnDescriptor column) {
        return editor.alter(table, table.definition().withColumn(column));
    }

    static ColumnDescriptor existing(TableDescriptor table, String name, String verb) {
        if (SystemColumn.named(name) != null) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot " + verb + " system column \"" + name + "\"");
        }
        return table.requireColumn(name);
    }

    private boolean isConstrained(DataType type) {
        return type instanceof DomainType domain
                && (domain.rules(context).notNull()
                        || !domain.rules(context).checks().isEmpty()
                        || isConstrained(domain.parent().type()));
    }
}
