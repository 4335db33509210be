package rubus.executor.deparse;

import static java.util.stream.Collectors.joining;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.WITH_CHECK_OPTION_VIOLATION;

import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.IntrinsicFunction;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.Volatility;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.type.AnyValue;
import rubus.executor.analysis.TracedQuery;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// Functions that tell what can be written through a view, and those that check it.
public final class ViewFunctions {
    /// The bits of `pg_relation_is_updatable`.
    private static final int UPDATE = 4;

    private static final int INSERT = 8;
    private static final int DELETE = 16;

    private ViewFunctions() {}

    @ScalarFunction(
            name = "pg_relation_is_updatable",
            arguments = {"regclass", "bool"},
            returns = "int4",
            volatility = STABLE)
    static int writes(FunctionContext context, int oid, boolean withTriggers) {
        return writes(context, oid, withTriggers, _ -> true, new HashSet<>());
    }

    @ScalarFunction(
            name = "pg_column_is_updatable",
            arguments = {"regclass", "int2", "bool"},
            returns = "bool",
            volatility = STABLE)
    static boolean isUpdatable(FunctionContext context, int oid, int number, boolean withTriggers) {
        return number > 0
                && (writes(context, oid, withTriggers, index -> index == number - 1, new HashSet<>()) & UPDATE) != 0;
    }

    /// @param columns the indexes of those that are to be written
    private static int writes(
            FunctionContext context, int oid, boolean withTriggers, IntPredicate columns, Set<Integer> seen) {
        Relation relation = context.catalog().relation(oid);
        if (relation == null || relation.kind() != RelationKind.VIEW) {
            return relation != null && relation.kind() == RelationKind.TABLE ? UPDATE | INSERT | DELETE : 0;
        }
        TableDescriptor view = relation.isBuiltIn() || !seen.add(oid)
                ? null
                : context.catalog().table(oid, LockMode.ACCESS_SHARE);
        if (view == null) {
            return 0;
        }
        int byTriggers = withTriggers ? triggered(view.definition()) : 0;
        TracedQuery query = TracedQuery.of(view, context);
        if (query.obstacle() != null) {
            return byTriggers;
        }
        Set<Integer> inner = IntStream.range(0, query.columns().size())
                .filter(columns)
                .boxed()
                .flatMap(index -> Stream.ofNullable(query.baseColumn(index)))
                .map(ColumnDescriptor::index)
                .collect(Collectors.toSet());
        return byTriggers
                | (writes(context, query.base().oid(), withTriggers, inner::contains, seen)
                        & (inner.isEmpty() ? DELETE : ~0));
    }

    private static int triggered(TableDefinition view) {
        return (view.hasTriggerInsteadOf(TriggerDescriptor.Event.UPDATE) ? UPDATE : 0)
                | (view.hasTriggerInsteadOf(TriggerDescriptor.Event.INSERT) ? INSERT : 0)
                | (view.hasTriggerInsteadOf(TriggerDescriptor.Event.DELETE) ? DELETE : 0);
    }

    @IntrinsicFunction(value = Intrinsic.REJECT_ROW, volatility = Volatility.VOLATILE)
    static boolean reject(FunctionContext context, String view, AnyValue[] row) {
        String values = Stream.of(row)
                .map(value -> value.isNull() ? "null" : value.type().format(value.vector(), value.row(), context))
                .collect(joining(", "));
        SqlException error =
                new SqlException(WITH_CHECK_OPTION_VIOLATION, "new row violates check option for view \"" + view + '"');
        throw row.length == 0 ? error : error.detail("Failing row contains (" + values + ").");
    }

    @IntrinsicFunction(value = Intrinsic.DISCARD, volatility = Volatility.VOLATILE)
    static boolean discard() {
        return false;
    }
}
