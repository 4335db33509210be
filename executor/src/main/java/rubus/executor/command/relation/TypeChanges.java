package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_COLUMN_DEFINITION;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.IndexTraits;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Dependencies;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.analysis.typing.Names;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.DistributionRules;
import rubus.executor.command.removal.ObjectClasses;
import rubus.executor.command.sequence.SequenceCommands;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.logical.Expression;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.SequenceOptions;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyColumn;

/// ALTER COLUMN TYPE. All such actions of a statement read the old row, and take one pass over the table.
final class TypeChanges {
    private final CommandContext context;
    private final TableExpressions analyzer;
    private final StoredExpressions stored;
    private final TableContents contents;

    TypeChanges(CommandContext context) {
        this.context = context;
        this.analyzer = new TableExpressions(context);
        this.stored = new StoredExpressions(context);
        this.contents = new TableContents(context);
    }

    void apply(TableDescriptor table, List<AlterAction.SetType> actions) {
        TableReference old = TableReference.of(table);
        TableDefinition definition = table.definition();
        Map<Integer, Expression> values = new LinkedHashMap<>();
        boolean rewrites = false;
        for (AlterAction.SetType action : actions) {
            ColumnDescriptor column = ColumnChanges.existing(table, action.column(), "alter");
            ColumnDescriptor retyped = retyped(column, action, table);
            Expression value = analyzer.conversion(retyped, action.using(), old);
            if (values.put(column.index(), value) != null) {
                throw new SqlException(
                        FEATURE_NOT_SUPPORTED, "cannot alter type of column \"" + column.name() + "\" twice");
            }
            checkUsers(table, column);
            checkDefault(retyped, old);
            rewrites |= action.using() != null || !holdsAll(retyped.type(), column.type());
            definition = definition.withColumn(retyped);
        }
        definition = withRetypedRules(definition, values.keySet());
        TableDescriptor changed = rewrites
                ? contents.rewrite(old, definition, values)
                : new CatalogEditor(context).alter(table, definition);
        if (rewrites) {
            revalidate(changed, values.keySet());
        }
    }

    private ColumnDescriptor retyped(ColumnDescriptor column, AlterAction.SetType action, TableDescriptor table) {
        SqlType type = Analyzer.type(action.type(), context.catalog());
        NewColumns columns = new NewColumns(context);
        columns.describe(column.index(), column.name(), type);
        if (action.collation() != null) {
            Names.checkCollation(action.collation(), type.type(), 0);
        }
        if (column.isGenerated() && action.using() != null) {
            throw new SqlException(
                            INVALID_COLUMN_DEFINITION, "cannot specify USING when altering type of generated column")
                    .detail("Column \"" + column.name() + "\" is a generated column.");
        }
        if (column.defaultValue() instanceof ColumnDefault.Identity identity) {
            new SequenceCommands(context).alter(identity.sequence(), new SequenceOptions(action.type(), Map.of()));
        }
        AnyValue missing = column.missingValue();
        return columns.encode(column.withType(type), column.encoding(), table.definition())
                .withMissingValue(
                        missing != null && holdsAll(type, column.type())
                                ? new AnyValue(type.type(), missing.vector(), missing.row())
                                : null);
    }

    /// Only what is part of a table's definition can follow a column to another type.
    private void checkUsers(TableDescriptor table, ColumnDescriptor column) {
        Dependencies dependencies = new Dependencies(context);
        for (Dependency each : dependencies.on(ObjectAddress.ofColumn(table.oid(), column.index()))) {
            ObjectAddress user = each.dependent();
            if (each.strength() != Dependency.Strength.NORMAL || user.kind() == ObjectAddress.Kind.CONSTRAINT) {
                continue;
            }
            if (user.kind() == ObjectAddress.Kind.DEFAULT) {
                String generated = table.columns()
                        .get(requireNonNull(dependencies.wholeOf(user)).column() - 1)
                        .name();
                throw new SqlException(
                                FEATURE_NOT_SUPPORTED, "cannot alter type of a column used by a generated column")
                        .detail("Column \"" + column.name() + "\" is used by generated column \"" + generated + "\".");
            }
            String description = ObjectClasses.describe(user, context);
            throw new SqlException(
                            FEATURE_NOT_SUPPORTED,
                            "cannot alter type of a column used "
                                    + switch (user.kind()) {
                                        case TRIGGER -> "in a trigger definition";
                                        case ROUTINE -> "by a function or procedure";
                                        default -> "by a view or rule";
                                    })
                    .detail(description + " depends on column \"" + column.name() + '"');
        }
    }

    private void checkDefault(ColumnDescriptor column, TableReference table) {
        try {
            analyzer.valueOf(column, table);
        } catch (SqlException e) {
            throw e.state() != DATATYPE_MISMATCH
                    ? e
                    : new SqlException(
                            DATATYPE_MISMATCH,
                            (column.isGenerated() ? "generation expression" : "default") + " for column \""
                                    + column.name() + "\" cannot be cast automatically to type "
                                    + column.type().type(),
                            e);
        }
    }

    /// The table with its indexes, checks and distribution fitted to the new types of some columns.
    private TableDefinition withRetypedRules(TableDefinition table, Set<Integer> columns) {
        TableDefinition fitted = table;
        for (IndexDescriptor index : table.indexes()) {
            if (!Collections.disjoint(index.mentionedColumns(), columns)) {
                fitted = fitted.withIndex(retyped(index, table));
            }
        }
        for (ConstraintDescriptor.Check check : table.constraints(ConstraintDescriptor.Check.class)) {
            if (!Collections.disjoint(check.condition().columns(), columns)) {
                fitted = fitted.withConstraint(new ConstraintDescriptor.Check(
                        check.oid(), check.name(), stored.retyped(check.condition(), table), check.isValid()));
            }
        }
        boolean isHashable = table.distribution().rule().columns().stream()
                .allMatch(column -> table.columnTypes().get(column).hasEquality());
        return isHashable
                ? fitted
                : fitted.withDistribution(new DistributionRules(context.engine().segmentCount()).withoutKey(fitted));
    }

    private IndexDescriptor retyped(IndexDescriptor index, TableDefinition table) {
        StoredExpression predicate = index.traits().predicate();
        IndexTraits traits = index.traits()
                .withFormulas(
                        index.traits().expressions().stream()
                                .map(part -> stored.retyped(part, table))
                                .toList(),
                        predicate == null ? null : stored.retyped(predicate, table));
        List<ColumnDescriptor> attributes = index.withKeys(index.keys(), traits).attributes(table.columns());
        List<KeyColumn> keys = new ArrayList<>();
        for (KeyColumn part : index.keys()) {
            DataType type = attributes.get(keys.size()).type().type();
            NewIndexes.checkOperators(type, traits.patternParts().get(keys.size()));
            keys.add(new KeyColumn(part.column(), type, part.descending(), part.nullsFirst()));
        }
        return index.withKeys(List.copyOf(keys), traits);
    }

    /// Checks the constraints on columns that have been given new values.
    void revalidate(TableDescriptor table, Set<Integer> columns) {
        columns.stream()
                .map(table.columns()::get)
                .filter(ColumnDescriptor::notNull)
                .forEach(column -> contents.requireNoNulls(table, column));
        for (ConstraintDescriptor.Check check : table.definition().constraints(ConstraintDescriptor.Check.class)) {
            if (check.isValid() && !Collections.disjoint(check.condition().columns(), columns)) {
                contents.validate(table, check);
            }
        }
        Stream.concat(
                        table.definition().constraints(ForeignKey.class).stream()
                                .filter(key -> !Collections.disjoint(key.child().columns(), columns)),
                        table.references().stream()
                                .filter(key ->
                                        !Collections.disjoint(key.parent().columns(), columns)))
                .distinct()
                .forEach(new NewForeignKeys(context)::recheck);
    }

    /// Whether every value of the old type is one of the new, with the same bytes and the same order.
    private static boolean holdsAll(SqlType type, SqlType old) {
        List<DataType> strings = List.of(Types.TEXT, Types.VARCHAR);
        if (type.type() != old.type()) {
            return strings.contains(type.type()) && strings.contains(old.type()) && !type.hasTypmod();
        }
        if (!type.hasTypmod() || type.equals(old)) {
            return true;
        }
        // The low half of a numeric's typmod is its scale.
        boolean widens = type.type() == Types.NUMERIC
                ? (short) type.typmod() == (short) old.typmod()
                : type.type() == Types.VARCHAR;
        return widens && old.hasTypmod() && type.typmod() > old.typmod();
    }
}
