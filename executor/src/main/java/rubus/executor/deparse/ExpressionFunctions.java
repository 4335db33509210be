package rubus.executor.deparse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static rubus.catalog.function.Volatility.STABLE;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.PartitionBound;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.system.PartitionRows;
import rubus.catalog.system.TypeEditor;
import rubus.catalog.type.user.DomainType;

/// The functions that show defaults and constraints as SQL.
public final class ExpressionFunctions {
    private ExpressionFunctions() {}

    @ScalarFunction(
            name = "pg_get_expr",
            arguments = {"pg_node_tree", "oid", "pretty bool = false"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String expression(FunctionContext context, String text, int relation, boolean pretty) {
        PartitionBound bound = PartitionRows.bound(text, context.catalog()::type);
        if (bound != null) {
            return new PartitionText(context).bound(bound);
        }
        TableDefinition table = context.catalog().definition(relation);
        if (table == null && relation != 0) {
            return null;
        }
        return StoredExpression.split(text).stream()
                .map(each ->
                        new StoredExpressions(context).show(each, table == null ? List.of() : table.columns(), pretty))
                .collect(joining(", "));
    }

    @ScalarFunction(name = "pg_get_indexdef", arguments = "oid", returns = "text", volatility = STABLE)
    static @Nullable String index(FunctionContext context, int oid) {
        return index(context, oid, 0, false);
    }

    /// With a column's number other than 0, only that column.
    @ScalarFunction(
            name = "pg_get_indexdef",
            arguments = {"oid", "int4", "bool"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String index(FunctionContext context, int oid, int column, boolean pretty) {
        Catalog catalog = context.catalog();
        TableDefinition table = catalog.definitionOf(oid);
        IndexDescriptor index = table == null ? null : table.index(oid);
        if (table == null || index == null) {
            return null;
        }
        StoredExpressions expressions = new StoredExpressions(context);
        List<String> parts = new ArrayList<>(expressions.showKey(table, index, pretty));
        if (column != 0) {
            index.traits().included().forEach(included -> parts.add(DefinitionText.column(table, included)));
            return column < 0 || column > parts.size() ? "" : parts.get(column - 1);
        }
        StoredExpression predicate = index.traits().predicate();
        return DefinitionText.index(
                        table,
                        index,
                        (table.partitioning().key() == null ? "" : "ONLY ")
                                + (pretty
                                        ? catalog.displayName(table.relation())
                                        : catalog.qualifiedName(table.relation())),
                        parts)
                + (predicate == null ? "" : " WHERE " + expressions.show(predicate, table.columns(), pretty));
    }

    @ScalarFunction(
            name = "pg_get_constraintdef",
            arguments = {"oid", "pretty bool = false"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String constraint(FunctionContext context, int oid, boolean pretty) {
        Catalog catalog = context.catalog();
        TableDefinition table = catalog.constrainedBy(oid);
        if (table == null) {
            return domainCheck(context, oid, pretty);
        }
        ConstraintDescriptor constraint = requireNonNull(table.constraint(oid));
        String text = switch (constraint) {
            case ConstraintDescriptor.Key key ->
                DefinitionText.constraint(table, requireNonNull(table.index(key.index())));
            case ConstraintDescriptor.Check check ->
                "CHECK (" + new StoredExpressions(context).show(check.condition(), table.columns(), pretty) + ")";
            case ConstraintDescriptor.OfTrigger trigger ->
                "TRIGGER" + trigger.timing().clauses();
            case ForeignKey key -> {
                TableDefinition parent = catalog.definition(key.parent().table());
                yield parent == null
                        ? null
                        : DefinitionText.constraint(key, table, parent, catalog.displayName(parent.relation()));
            }
        };
        return text == null || constraint.isValid() ? text : text + " NOT VALID";
    }

    private static @Nullable String domainCheck(FunctionContext context, int oid, boolean pretty) {
        TypeDefinition definition = new TypeEditor(context).constrainedBy(oid);
        if (definition == null || !(definition.type() instanceof DomainType domain)) {
            return null;
        }
        return domain.rules(context).checks().stream()
                .filter(check -> check.oid() == oid)
                .map(check -> "CHECK (" + new StoredExpressions(context).showDomainCheck(check, domain.parent(), pretty)
                        + (check.validated() ? ")" : ") NOT VALID"))
                .findFirst()
                .orElse(null);
    }
}
