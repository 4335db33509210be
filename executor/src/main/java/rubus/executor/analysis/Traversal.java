package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.With;
import rubus.storage.error.SqlException;

/// SEARCH and CYCLE, which add columns to a recursive query that tell how each row was reached.
final class Traversal {
    private final Analysis analysis;
    private final Coercion coercion;
    private final With.@Nullable Search search;
    private final With.@Nullable Cycle cycle;
    private final List<String> names;

    /// What the mark is for a row that closes a cycle, and for any other.
    private final List<Expression> marks;

    /// The added columns, as the recursive term reads them from the round before.
    private final List<Column> previous = new ArrayList<>();

    /// The query's own columns must have these `names`.
    Traversal(Analysis analysis, With.CommonTable table, List<String> names, Scope scope) {
        this.analysis = analysis;
        this.coercion = analysis.coercion;
        this.search = table.search();
        this.cycle = table.cycle();
        this.names = names;
        SqlType path = SqlType.of(Types.arrayOf(Types.RECORD));
        if (search != null) {
            checkColumns("search", search.columns());
            add("search sequence", search.sequence(), search.depthFirst() ? path : Records.TYPE);
        }
        if (cycle == null) {
            marks = List.of();
            return;
        }
        checkColumns("cycle", cycle.columns());
        List<Operand> values =
                analysis.expressions(scope.in(Clause.FROM_FUNCTION)).analyze(List.of(cycle.marked(), cycle.unmarked()));
        SqlType markType = analysis.commonType.of("CYCLE", values);
        marks = analysis.commonType.coerce("CYCLE", values, markType);
        add("cycle mark", cycle.mark(), markType);
        add("cycle path", cycle.path(), path);
    }

    List<Column> previous() {
        return previous;
    }

    /// An operand of the union with the added columns.
    ///
    /// @param continues whether it is the recursive term, which goes no further from a row that closed a cycle
    LogicalPlan.Branch extend(LogicalPlan.Branch operand, boolean continues) {
        LogicalPlan plan = operand.plan();
        List<Expression> values = new ArrayList<>();
        if (search != null) {
            values.add(sequence(search, fields(search.columns(), operand), continues));
        }
        if (cycle != null) {
            Expression row = row(fields(cycle.columns(), operand));
            Variable path = previous.getLast().variable();
            if (continues) {
                plan = new LogicalPlan.Filter(
                        plan, operator("<>", previous.get(previous.size() - 2).variable(), marks.getFirst()));
                Expression seen =
                        new Expression.ArrayComparison(operator("=", row, row).function(), row, path, false);
                values.add(Nodes.ifThenElse(seen, marks.getFirst(), marks.getLast()));
            } else {
                values.add(marks.getLast());
            }
            values.add(path(path, row, continues));
        }
        Projector projector = new Projector(plan);
        List<Variable> added = values.stream()
                .map(value -> projector.variable("traversal", value))
                .toList();
        return new LogicalPlan.Branch(projector.plan(), Lists.concat(operand.columns(), added));
    }

    private Expression sequence(With.Search order, List<Expression> fields, boolean continues) {
        Variable before = previous.getFirst().variable();
        if (order.depthFirst()) {
            return path(before, row(fields), continues);
        }
        Expression depth = coercion.intrinsic(
                Intrinsic.FIELD, List.of(before, Expression.Constant.of(Types.INT4, 0)), SqlType.of(Types.INT8));
        return row(Lists.concat(
                List.of(
                        continues
                                ? operator("+", depth, Expression.Constant.of(Types.INT8, 1))
                                : Expression.Constant.of(Types.INT8, 0)),
                fields));
    }

    private Expression path(Variable before, Expression row, boolean continues) {
        Expression last = coercion.intrinsic(Intrinsic.ARRAY, List.of(row), before.type());
        return continues ? analysis.call("array_cat", before, last) : last;
    }

    private List<Expression> fields(List<Identifier> columns, LogicalPlan.Branch operand) {
        return columns.stream()
                .<Expression>map(column -> operand.columns().get(names.indexOf(column.name())))
                .toList();
    }

    private Expression row(List<Expression> fields) {
        return coercion.intrinsic(Intrinsic.ROW, fields, Records.TYPE);
    }

    private Expression.Call operator(String symbol, Expression left, Expression right) {
        return analysis.resolver.operator(QualifiedName.system(symbol, 0), Operand.of(left, 0), Operand.of(right, 0));
    }

    private void checkColumns(String clause, List<Identifier> columns) {
        Set<String> seen = new HashSet<>();
        for (Identifier column : columns) {
            String subject = clause + " column \"" + column.name() + '"';
            if (!names.contains(column.name())) {
                throw new SqlException(SYNTAX_ERROR, subject + " not in WITH query column list").at(column.position());
            }
            if (!seen.add(column.name())) {
                throw new SqlException(DUPLICATE_COLUMN, subject + " specified more than once").at(column.position());
            }
        }
    }

    private void add(String role, Identifier column, SqlType type) {
        if (names.contains(column.name())
                || previous.stream().anyMatch(other -> other.name().equals(column.name()))) {
            throw new SqlException(
                            SYNTAX_ERROR,
                            role + " column name \"" + column.name() + "\" already used in WITH query column list")
                    .at(column.position());
        }
        previous.add(new Column(column.name(), new Variable.Computed(column.name(), type)));
    }
}
