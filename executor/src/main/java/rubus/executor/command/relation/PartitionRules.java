package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.PartitionBound;
import rubus.catalog.schema.PartitionKey;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.command.common.CommandContext;
import rubus.executor.deparse.PartitionText;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.Expression;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.PartitionClauses;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;

/// Checks what a statement says about a partition key or a bound, and turns it into a descriptor.
record PartitionRules(CommandContext context) {
    private static final int MAX_KEY_PARTS = 32;

    PartitionKey key(PartitionClauses.Key written, TableDescriptor table) {
        if (written.parts().size() > MAX_KEY_PARTS) {
            throw new SqlException(
                    SqlState.TOO_MANY_COLUMNS, "cannot partition using more than " + MAX_KEY_PARTS + " columns");
        }
        if (written.strategy() == PartitionKey.Strategy.LIST && written.parts().size() > 1) {
            throw invalid("cannot use \"list\" partition strategy with more than one column");
        }
        return new PartitionKey(
                written.strategy(),
                written.parts().stream().map(part -> keyPart(part, table)).toList());
    }

    /// Each partition enforces a unique key by itself, so equal keys must meet in one.
    static void checkIndex(TableDefinition table, IndexDescriptor index) {
        PartitionKey key = table.partitioning().key();
        String kind = index.primary() ? "PRIMARY KEY" : "UNIQUE";
        for (StoredExpression part : key == null || !index.unique() ? List.<StoredExpression>of() : key.parts()) {
            if (part.column() < 0) {
                throw new SqlException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "unsupported " + kind + " constraint with partition key definition")
                        .detail(kind + " constraints cannot be used when partition keys include expressions.");
            }
            if (!index.columns().contains(part.column())) {
                throw new SqlException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "unique constraint on partitioned table must include all partitioning columns")
                        .detail(kind + " constraint on table \""
                                + table.relation().name() + "\" lacks column \""
                                + table.columns().get(part.column()).name() + "\" which is part of the partition key.");
            }
        }
    }

    /// A bound that meets none of those that `parent` has.
    ///
    /// @param name that of the new partition
    PartitionBound bound(PartitionClauses.Bound written, TableDescriptor parent, String name) {
        PartitionKey key = requireNonNull(parent.partitioning().key());
        PartitionMap siblings = parent.partitions();
        if (written.strategy() == null) {
            if (siblings.fallback() >= 0) {
                throw invalid("partition \"" + name + "\" conflicts with existing default partition \""
                                + nameOf(siblings, siblings.fallback()) + '"')
                        .at(written.position());
            }
            return new PartitionBound.Default();
        }
        if (written.strategy() != key.strategy()) {
            throw new SqlException(
                            SqlState.INVALID_TABLE_DEFINITION,
                            "invalid bound specification for a "
                                    + key.strategy().name().toLowerCase(Locale.ROOT) + " partition")
                    .at(written.position());
        }
        PartitionBound bound =
                key.strategy() == PartitionKey.Strategy.LIST ? list(written, parent) : range(written, parent, name);
        BitSet met = new BitSet();
        for (PartitionMap.Interval keys : PartitionMap.intervals(bound)) {
            siblings.markOverlapping(keys, met);
            if (!met.isEmpty()) {
                throw invalid("partition \"" + name + "\" would overlap partition \""
                        + nameOf(siblings, met.nextSetBit(0)) + '"');
            }
        }
        return bound;
    }

    private StoredExpression keyPart(Definition.IndexPart written, TableDescriptor table) {
        if (written.key().descending() || written.key().nullsFirst() != null) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "a partition key cannot have a direction");
        }
        if (written.operatorClass() != null) {
            throw SqlException.notSupported("an operator class in a partition key");
        }
        ValueExpression value = written.key().expression();
        if (value instanceof ValueExpression.Column column
                && column.names().size() == 1
                && table.column(column.names().getFirst()) == null) {
            String name = column.names().getFirst();
            throw (SystemColumn.named(name) != null
                            ? invalid("cannot use system column \"" + name + "\" in partition key")
                            : new SqlException(
                                    SqlState.UNDEFINED_COLUMN,
                                    "column \"" + name + "\" named in partition key does not exist"))
                    .at(column.position());
        }
        StoredExpression part = new StoredExpressions(context).ofPartitionKey(value, table);
        if (part.columns().isEmpty()) {
            throw invalid("cannot use constant expression as partition key");
        }
        for (int index : part.columns()) {
            if (table.columns().get(index).isGenerated()) {
                throw invalid("cannot use generated column in partition key")
                        .detail("Column \"" + table.columns().get(index).name() + "\" is a generated column.");
            }
        }
        NewIndexes.checkOperators(typeOf(part, table).type(), null);
        return part;
    }

    private PartitionBound list(PartitionClauses.Bound written, TableDescriptor parent) {
        Map<Bytes, AnyValue> distinct = new LinkedHashMap<>();
        for (ValueExpression each : written.values()) {
            AnyValue value = value(each, 0, parent);
            distinct.putIfAbsent(PartitionMap.keyOf(value), value);
        }
        return new PartitionBound.In(List.copyOf(distinct.values()));
    }

    private PartitionBound range(PartitionClauses.Bound written, TableDescriptor parent, String name) {
        PartitionBound.Edge from = edge(written.values(), "FROM", parent);
        PartitionBound.Edge to = edge(written.upper(), "TO", parent);
        if (from.key().compareTo(to.key()) >= 0) {
            PartitionText text = new PartitionText(context);
            throw invalid("empty range bound specified for partition \"" + name + '"')
                    .detail("Specified lower bound " + text.edge(from) + " is greater than or equal to upper bound "
                            + text.edge(to) + ".");
        }
        return new PartitionBound.Range(from, to);
    }

    private PartitionBound.Edge edge(List<ValueExpression> written, String clause, TableDescriptor parent) {
        if (written.size()
                != requireNonNull(parent.partitioning().key()).parts().size()) {
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    clause + " must specify exactly one value per partitioning column");
        }
        List<AnyValue> values = new ArrayList<>();
        String infinity = "";
        for (ValueExpression each : written) {
            String word = each instanceof ValueExpression.Column column ? String.join(".", column.names()) : "";
            if (!infinity.isEmpty() && !word.equals(infinity)) {
                String keyword = infinity.toUpperCase(Locale.ROOT);
                throw new SqlException(
                        SqlState.DATATYPE_MISMATCH, "every bound following " + keyword + " must also be " + keyword);
            }
            if (word.equals("minvalue") || word.equals("maxvalue")) {
                infinity = word;
                continue;
            }
            values.add(value(each, values.size(), parent));
            if (values.getLast().isNull()) {
                throw invalid("cannot specify NULL in range bound");
            }
        }
        return new PartitionBound.Edge(
                List.copyOf(values), written.size() - values.size(), infinity.equals("maxvalue"));
    }

    private AnyValue value(ValueExpression written, int place, TableDescriptor parent) {
        StoredExpression part =
                requireNonNull(parent.partitioning().key()).parts().get(place);
        SqlType type = typeOf(part, parent);
        Expression value = new TableExpressions(context)
                .boundValue(written, type, new StoredExpressions(context).show(part, parent.columns(), false));
        return new AnyValue(
                type.base().type(), new SingleRow().evaluate(ExpressionCompiler.standalone(value, context)), 0);
    }

    private SqlType typeOf(StoredExpression part, TableDescriptor table) {
        return new TableExpressions(context).on(TableReference.of(table), part).type();
    }

    private String nameOf(PartitionMap partitions, int member) {
        return requireNonNull(context.catalog()
                        .relation(partitions.members().get(member).oid()))
                .name();
    }

    private static SqlException invalid(String message) {
        return new SqlException(SqlState.INVALID_OBJECT_DEFINITION, message);
    }
}
