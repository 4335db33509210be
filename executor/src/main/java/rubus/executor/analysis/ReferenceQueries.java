package rubus.executor.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.AnalyzedStatement.Command;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.lock.LockMode;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;

/// Makes the statements and expressions that enforce a foreign key. A *key* is a list of values, one for each of its
/// columns.
public final class ReferenceQueries {
    private static final QualifiedName EQUALS = QualifiedName.system("=", 0);
    private static final Set<DataType> INTEGERS = Set.of(Types.INT2, Types.INT4, Types.INT8);

    /// The types that compare with each other, although only some convert to the others unasked.
    private static final List<Set<DataType>> FAMILIES = List.of(
            INTEGERS, Set.of(Types.FLOAT4, Types.FLOAT8), Set.of(Types.DATE, Types.TIMESTAMP, Types.TIMESTAMPTZ));

    private final Analysis analysis;
    private final ForeignKey key;
    private final TableReference child;
    private final TableReference parent;
    private final List<DataType> parentTypes;

    /// An instance makes one statement.
    public ReferenceQueries(
            ForeignKey key,
            TableDescriptor child,
            TableDescriptor parent,
            List<SqlType> parameterTypes,
            FunctionContext context) {
        this.analysis = new Analysis(context, parameterTypes);
        this.key = key;
        this.child = new TableReference(child, child.name(), false);
        this.parent = TableReference.of(parent);
        this.parentTypes = key.parent().columns().stream()
                .map(column -> parent.columns().get(column).type().base().type())
                .toList();
    }

    /// Whether the child's column at a place in the key can be compared with the parent's.
    public boolean isComparable(int part) {
        DataType type = childColumn(part).type().base().type();
        return analysis.coercion.allows(type, parentTypes.get(part), CastContext.IMPLICIT)
                || FAMILIES.stream()
                        .anyMatch(family -> family.contains(type) && family.contains(parentTypes.get(part)));
    }

    /// What to look for in the parent's index, given a value of the child's column. It is NULL if nothing there can be
    /// equal.
    public Expression searchValue(int part, Expression value) {
        Expression compared = compared(part, value);
        DataType type = parentTypes.get(part);
        if (compared.type().type() == type || INTEGERS.contains(type)) {
            return compared;
        }
        Expression narrowed = analysis.coercion.explicit(Operand.of(value, 0), SqlType.of(type), 0);
        return Nodes.ifThenElse(equal(narrowed, value), narrowed, Expression.Constant.nullOf(narrowed.type()));
    }

    /// Returns one of the keys that some row of the child has, if any does.
    ///
    /// @param locks whether to lock that row, and so to wait for whoever is changing it
    public AnalyzedStatement find(List<List<Expression>> keys, boolean locks) {
        Matches matches = matches(keys);
        LogicalPlan rows = matches.plan;
        if (locks) {
            analysis.claimRows(child.table(), RowLockMode.KEY_SHARE, WaitPolicy.WAIT);
            rows = new LogicalPlan.LockRows(
                    rows, List.of(new LogicalPlan.RowLock(child, RowLockMode.KEY_SHARE, WaitPolicy.WAIT)));
        }
        return first(rows, matches.values.subList(0, parentTypes.size()));
    }

    /// Returns a key of the child that is partly NULL, if there is one.
    public AnalyzedStatement findPartlyNull() {
        List<Expression> columns =
                parts().<Expression>mapToObj(this::childColumn).toList();
        List<Expression> tests =
                columns.stream().<Expression>map(Expression.IsNull::new).toList();
        Expression condition =
                new Expression.And(List.of(Nodes.or(tests), new Expression.Not(Expressions.conjunction(tests))));
        return first(new LogicalPlan.Filter(new LogicalPlan.Scan(child), condition), columns);
    }

    /// Returns a key of the child that breaks the rule, if there is one.
    public AnalyzedStatement findOrphan() {
        List<Expression> columns =
                parts().<Expression>mapToObj(this::childColumn).toList();
        List<Expression> nulls =
                columns.stream().<Expression>map(Expression.IsNull::new).toList();
        Expression isExempt = key.matchFull() ? Expressions.conjunction(nulls) : Nodes.or(nulls);
        Expression matches = Expressions.conjunction(parts().mapToObj(part -> equal(
                        compared(part, columns.get(part)),
                        compared(part, parent.column(key.parent().columns().get(part)))))
                .toList());
        return first(
                new LogicalPlan.Join(
                        LogicalPlan.JoinKind.ANTI,
                        new LogicalPlan.Filter(new LogicalPlan.Scan(child), new Expression.Not(isExempt)),
                        new LogicalPlan.Scan(parent),
                        matches),
                columns);
    }

    public AnalyzedStatement delete(List<List<Expression>> keys) {
        return write(Command.DELETE, new LogicalPlan.Delete(child, matches(keys).plan));
    }

    /// Gives the rows that have a key another one.
    ///
    /// @param pairs each an old key followed by the new
    public AnalyzedStatement follow(List<List<Expression>> pairs) {
        Matches matches = matches(pairs);
        Assignments assignments = new Assignments(analysis);
        List<LogicalPlan.Change> changes = parts().mapToObj(part -> {
                    ColumnDescriptor column =
                            child.table().columns().get(key.child().columns().get(part));
                    return new LogicalPlan.Change(
                            column.index(),
                            assignments.fitDefault(
                                    Operand.of(matches.values.get(parentTypes.size() + part), 0), column));
                })
                .toList();
        return write(Command.UPDATE, new LogicalPlan.Update(child, matches.plan, changes));
    }

    /// Sets columns of the rows that have a key to their defaults, or to NULL.
    public AnalyzedStatement reset(List<List<Expression>> keys, List<Integer> columns, ForeignKey.Action action) {
        boolean toDefault = action == ForeignKey.Action.SET_DEFAULT;
        Assignments assignments = new Assignments(analysis);
        List<LogicalPlan.Change> changes = columns.stream()
                .map(child.table().columns()::get)
                .map(column -> new LogicalPlan.Change(
                        column.index(),
                        toDefault
                                ? assignments.defaultValue(column)
                                : assignments.fitDefault(new Operand.Null(0), column)))
                .toList();
        return write(Command.UPDATE, new LogicalPlan.Update(child, matches(keys).plan, changes));
    }

    /// The child's rows that have one of some keys, and the values of the list that each has matched.
    private record Matches(LogicalPlan plan, List<? extends Expression> values) {}

    private Matches matches(List<List<Expression>> keys) {
        LogicalPlan rows = new LogicalPlan.Scan(child);
        List<? extends Expression> values = keys.getFirst();
        if (keys.size() > 1) {
            List<Variable> outputs = values.stream()
                    .<Variable>map(value -> new Variable.Computed("key", value.type()))
                    .toList();
            rows = Nodes.crossJoin(rows, new LogicalPlan.Values(outputs, keys));
            values = outputs;
        }
        List<Expression> conditions = new ArrayList<>();
        for (int part = 0; part < parentTypes.size(); part++) {
            conditions.add(equal(compared(part, childColumn(part)), compared(part, values.get(part))));
        }
        return new Matches(new LogicalPlan.Filter(rows, Expressions.conjunction(conditions)), values);
    }

    /// The parent's type decides what is equal.
    private Expression compared(int part, Expression declared) {
        Expression value = analysis.coercion.unchanged(analysis.coercion.withoutDomain(Operand.of(declared, 0)));
        DataType type = parentTypes.get(part);
        boolean converts = !INTEGERS.contains(type)
                && analysis.coercion.allows(value.type().type(), type, CastContext.IMPLICIT);
        return converts ? analysis.coercion.implicit(Operand.of(value, 0), type) : value;
    }

    private Expression equal(Expression left, Expression right) {
        return analysis.resolver.operator(EQUALS, Operand.of(left, 0), Operand.of(right, 0));
    }

    private IntStream parts() {
        return IntStream.range(0, parentTypes.size());
    }

    private Variable childColumn(int part) {
        return child.column(key.child().columns().get(part));
    }

    private AnalyzedStatement first(LogicalPlan rows, List<? extends Expression> values) {
        analysis.lock(child.table(), LockMode.ROW_SHARE);
        Projector projector = new Projector(new LogicalPlan.Limit(
                rows,
                Expression.Constant.of(Types.INT8, 1),
                Expression.Constant.nullOf(SqlType.of(Types.INT8)),
                List.of()));
        List<AnalyzedStatement.ResultColumn> columns = values.stream()
                .map(value -> new AnalyzedStatement.ResultColumn("key", projector.variable("key", value)))
                .toList();
        return statement(Command.SELECT, projector.plan(), columns);
    }

    private AnalyzedStatement write(Command command, LogicalPlan plan) {
        analysis.lock(child.table(), LockMode.ROW_EXCLUSIVE);
        analysis.claimRows(child.table(), RowLockMode.UPDATE, WaitPolicy.WAIT);
        return statement(command, plan, List.of());
    }

    private AnalyzedStatement statement(
            Command command, LogicalPlan plan, List<AnalyzedStatement.ResultColumn> columns) {
        return new AnalyzedStatement(
                command,
                plan,
                !columns.isEmpty(),
                columns,
                analysis.parameters.types(),
                List.of(),
                analysis.locks(),
                analysis.writerLocks(),
                List.of());
    }
}
