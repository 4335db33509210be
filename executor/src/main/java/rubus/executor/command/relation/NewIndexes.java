package rubus.executor.command.relation;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.TOO_MANY_COLUMNS;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.IndexTraits;
import rubus.catalog.schema.PatternOperatorClass;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.Timing;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Names;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.GeneratedNames;
import rubus.executor.command.common.OptionLists;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.syntax.tree.Constraint;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.IndexClauses;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.SortKey;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.relation.IndexSpec;
import rubus.storage.value.KeyColumn;
/// Checks what a statement says about an index or a key, and adds it to a table's definition.

final class NewIndexes {
    private static final int MAX_COLUMNS = 32;

    private final CommandContext context;
    private final CatalogEditor editor;

    NewIndexes(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
    }

    /// The keys that get an index, in order: the primary key first, and only one of several that say the same.
    static List<Constraint.Key> distinctKeys(List<Constraint> constraints) {
        List<Constraint.Key> keys = constraints.stream()
                .filter(Constraint.Key.class::isInstance)
                .map(Constraint.Key.class::cast)
                .sorted(Comparator.comparing(key -> !key.primary()))
                .toList();
        List<Constraint.Key> distinct = new ArrayList<>();
        Map<List<?>, Integer> places = new HashMap<>();
        for (Constraint.Key key : keys) {
            Integer place = places.putIfAbsent(
                    List.of(
                            names(key.columns()),
                            names(key.index().included()),
                            key.index().nullsNotDistinct(),
                            key.timing()),
                    distinct.size());
            if (place == null || key.primary()) {
                distinct.add(key);
            } else if (distinct.get(place).name() == null) {
                distinct.set(
                        place,
                        distinct.get(place).with(key.name(), distinct.get(place).position()));
            }
        }
        return distinct;
    }

    /// Adds a primary key or unique constraint with its index. A primary key's columns become NOT NULL.
    TableDefinition addKey(TableDefinition table, Constraint.Key key) {
        if (key.existingIndex() != null) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot use an existing index in CREATE TABLE")
                    .at(key.position());
        }
        checkPrimary(table, key);
        TableDefinition keyed = table;
        List<KeyColumn> parts = new ArrayList<>();
        for (Identifier name : key.columns()) {
            ColumnDescriptor column = column(table, name.name(), " named in key", key.position());
            KeyColumn part = KeyColumn.ascending(column.index(), column.type().type());
            checkOperators(column.type().type(), null);
            if (parts.contains(part)) {
                String kind = key.primary() ? "primary key" : "unique";
                throw new SqlException(
                                DUPLICATE_COLUMN,
                                "column \"" + column.name() + "\" appears twice in " + kind + " constraint")
                        .at(key.position());
            }
            parts.add(part);
            keyed = key.primary() ? keyed.withColumn(column.withNotNull(true)) : keyed;
        }
        List<Integer> included = key.index().included().stream()
                .map(name -> column(table, name.name(), " named in key", key.position())
                        .index())
                .toList();
        IndexTraits traits =
                new IndexTraits(List.of(), null, included, Map.of(), key.index().nullsNotDistinct(), key.timing());
        return withConstraint(keyed, index(parts, traits, true, key.index()).withPrimary(key.primary()), key.name());
    }

    /// Adds an index and the constraint that it enforces.
    ///
    /// @param name null to make one up
    TableDefinition withConstraint(TableDefinition table, IndexDescriptor index, @Nullable String name) {
        if (name != null && table.constraint(name) instanceof ConstraintDescriptor.Key) {
            throw Catalog.duplicateRelation(name);
        }
        String chosen = name != null ? name : chooseName(table, index, index.primary() ? "pkey" : "key");
        ConstraintCommands.requireFreeName(table, chosen);
        return table.withIndex(index.withName(chosen))
                .withConstraint(new ConstraintDescriptor.Key(editor.newOid(), chosen, index.oid()));
    }

    IndexDescriptor describe(TableDescriptor table, Definition.CreateIndex statement) {
        StoredExpressions stored = new StoredExpressions(context);
        StoredExpression predicate = statement.where() == null ? null : stored.ofPredicate(statement.where(), table);
        List<KeyColumn> parts = new ArrayList<>();
        List<IndexTraits.Computed> expressions = new ArrayList<>();
        Map<Integer, PatternOperatorClass> patternParts = new HashMap<>();
        for (Definition.IndexPart part : statement.keys()) {
            SortKey key = part.key();
            int column = IndexSpec.COMPUTED;
            DataType type;
            if (key.expression() instanceof ValueExpression.Column name
                    && name.names().size() == 1) {
                column = column(table.definition(), name.names().getFirst(), "", 0)
                        .index();
                type = table.columns().get(column).type().type();
            } else {
                IndexTraits.Computed computed = stored.ofKey(key.expression(), table);
                type = computed.type().type();
                NewColumns.checkType(computed.name(), type);
                if (computed.expression().column() >= 0) {
                    column = computed.expression().column();
                } else {
                    expressions.add(computed);
                }
            }
            PatternOperatorClass operators =
                    part.operatorClass() == null ? null : operatorClass(part.operatorClass(), type);
            checkOperators(type, operators);
            if (operators != null) {
                patternParts.put(parts.size(), operators);
            }
            parts.add(new KeyColumn(
                    column, type, key.descending(), Objects.requireNonNullElse(key.nullsFirst(), key.descending())));
        }
        List<Integer> included = statement.clauses().included().stream()
                .map(name -> column(table.definition(), name.name(), "", 0).index())
                .toList();
        IndexTraits traits = new IndexTraits(
                List.copyOf(expressions),
                predicate,
                included,
                Map.copyOf(patternParts),
                statement.clauses().nullsNotDistinct(),
                Timing.NOT_DEFERRABLE);
        IndexDescriptor index = index(parts, traits, statement.unique(), statement.clauses());
        return index.withName(
                statement.name() != null ? statement.name() : chooseName(table.definition(), index, "idx"));
    }

    String chooseName(TableDefinition table, IndexDescriptor index, String label) {
        List<String> columns = index.primary()
                ? List.of()
                : index.attributes(table.columns()).stream()
                        .map(ColumnDescriptor::name)
                        .toList();
        return GeneratedNames.choose(
                table.relation().name(),
                columns,
                label,
                name -> table.relations().noneMatch(relation -> relation.name().equals(name))
                        && table.constraint(name) == null
                        && editor.claimName(table.relation().namespace(), name));
    }

    static void checkPrimary(TableDefinition table, Constraint.Key key) {
        if (key.primary() && table.indexes().stream().anyMatch(IndexDescriptor::primary)) {
            throw secondPrimaryKey(table).at(key.position());
        }
    }

    static SqlException secondPrimaryKey(TableDefinition table) {
        return new SqlException(
                INVALID_TABLE_DEFINITION,
                "multiple primary keys for table \"" + table.relation().name() + "\" are not allowed");
    }

    /// Fails unless an index can order values of a type.
    ///
    /// @param operators null for the type's own
    static void checkOperators(DataType type, @Nullable PatternOperatorClass operators) {
        if (operators != null && !operators.accepts(type)) {
            throw wrongOperators(operators.sqlName(), type);
        }
        if (!type.isOrderable()) {
            throw IndexDescriptor.noOperatorClass(type, IndexDescriptor.ACCESS_METHOD)
                    .hint(
                            "You must specify an operator class for the index or define a default operator class for the data type.");
        }
    }

    /// Null for the class that the type has anyway, which is named after it.
    private @Nullable PatternOperatorClass operatorClass(QualifiedName written, DataType type) {
        String name = Names.mayBeBuiltIn(written) ? written.name() : "";
        PatternOperatorClass operators = PatternOperatorClass.named(name);
        if (operators != null || (name.equals("array_ops") && type.elementType() != null)) {
            return operators;
        }
        DataType owner = name.endsWith("_ops")
                ? context.catalog().types().byName(name.substring(0, name.length() - "_ops".length()))
                : null;
        if (owner == null) {
            throw new SqlException(
                    UNDEFINED_OBJECT,
                    "operator class \"" + written + "\" does not exist for access method \""
                            + IndexDescriptor.ACCESS_METHOD + '"');
        }
        if (owner != type && !List.of(Types.TEXT, Types.VARCHAR).containsAll(List.of(owner, type))) {
            throw wrongOperators(name, type);
        }
        return null;
    }

    /// The index has yet to be named.
    private IndexDescriptor index(List<KeyColumn> parts, IndexTraits traits, boolean unique, IndexClauses clauses) {
        if (parts.size() + traits.included().size() > MAX_COLUMNS) {
            throw new SqlException(TOO_MANY_COLUMNS, "cannot use more than " + MAX_COLUMNS + " columns in an index");
        }
        List<KeyColumn> keys = List.copyOf(parts);
        return IndexDescriptor.of(editor.newOid(), "", keys, unique, false)
                .withKeys(keys, traits)
                .withOptions(OptionLists.forIndex(clauses.options()));
    }

    private static ColumnDescriptor column(TableDefinition table, String name, String role, int position) {
        if (SystemColumn.named(name) != null) {
            throw SqlException.notSupported("index creation on system columns");
        }
        ColumnDescriptor column = table.column(name);
        if (column == null) {
            throw new SqlException(UNDEFINED_COLUMN, "column \"" + name + "\"" + role + " does not exist").at(position);
        }
        return column;
    }

    private static SqlException wrongOperators(String name, DataType type) {
        return new SqlException(DATATYPE_MISMATCH, "operator class \"" + name + "\" does not accept data type " + type);
    }

    private static List<String> names(List<Identifier> columns) {
        return columns.stream().map(Identifier::name).toList();
    }
}
