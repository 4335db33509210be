package rubus.executor.analysis;

import static rubus.storage.error.SqlState.AMBIGUOUS_COLUMN;
import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.TOO_MANY_COLUMNS;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.Target;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// The select list, followed by the further expressions that the query sorts or groups by.
final class TargetList {
    private final Analysis analysis;
    private final Scope scope;
    private final List<Output> entries = new ArrayList<>();
    private final int visible;

    TargetList(Analysis analysis, Scope scope, List<Target> targets) {
        this.analysis = analysis;
        this.scope = scope;
        ExpressionAnalyzer expressions = analysis.expressions(scope);
        for (Target target : targets) {
            List<Output> outputs = expressions.expand(target.expression());
            boolean star = target.expression() instanceof ValueExpression.Star
                    || (target.expression() instanceof ValueExpression.Field field && field.field() == null);
            entries.addAll(
                    star || target.alias() == null
                            ? outputs
                            : List.of(new Output(
                                    target.alias(), outputs.getFirst().operand())));
            requireRoom();
        }
        this.visible = entries.size();
    }

    /// How many entries the query returns.
    int visible() {
        return visible;
    }

    List<Output> outputs() {
        return List.copyOf(entries.subList(0, visible));
    }

    /// Forgets the entries that the query does not return.
    void dropHidden() {
        entries.subList(visible, entries.size()).clear();
    }

    int position(int index) {
        return entries.get(index).operand().position();
    }

    /// Replaces the expressions, other than those that are still plain literals or have no type.
    void rewrite(UnaryOperator<Expression> change) {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).operand() instanceof Operand.Value value) {
                set(i, change.apply(value.expression()));
            }
        }
    }

    /// Computes every entry that has a type, and leaves its variable in its place.
    LogicalPlan project(LogicalPlan input) {
        Projector projector = new Projector(input);
        for (int i = 0; i < entries.size(); i++) {
            if (!entries.get(i).operand().isUnknown()) {
                set(i, projector.variable(entries.get(i).name(), value(i)));
            }
        }
        return projector.plan();
    }

    /// An entry's variable, after [#project].
    Variable variable(int index) {
        return (Variable) value(index);
    }

    /// An entry's expression. If its type was unknown, it is `text` from now on.
    Expression value(int index) {
        Expression value = analysis.coercion.resolved(entries.get(index).operand());
        set(index, value);
        return value;
    }

    /// The entry that an item of ORDER BY, GROUP BY or DISTINCT ON stands for: by name, by number or by its expression.
    int find(ValueExpression item, Clause clause) {
        int entry = findOrAdd(item, clause);
        if (analysis.trace != null && entry < visible) {
            analysis.trace.standsForOutput(item, entry);
        }
        return entry;
    }

    private int findOrAdd(ValueExpression item, Clause clause) {
        ExpressionAnalyzer expressions = analysis.expressions(scope.in(clause));
        if (item instanceof ValueExpression.Column(List<String> names, int position)
                && names.size() == 1
                && !(clause == Clause.GROUP_BY && expressions.names.isInputColumn(names.getFirst(), position))) {
            int index = named(names.getFirst(), clause, position);
            if (index >= 0) {
                return index;
            }
        }
        Operand operand = expressions.analyze(item);
        if (isConstant(item)) {
            return numbered(operand, clause);
        }
        Expression value = analysis.coercion.resolved(operand);
        for (int i = 0; i < entries.size(); i++) {
            if (!entries.get(i).operand().isUnknown() && value(i).equals(value)) {
                return i;
            }
        }
        entries.add(new Output(analysis.outputNames.of(item), Operand.of(value, operand.position())));
        requireRoom();
        return entries.size() - 1;
    }

    private void set(int index, Expression value) {
        Output entry = entries.get(index);
        entries.set(
                index,
                new Output(
                        entry.name(),
                        new Operand.Value(
                                value, position(index), entry.operand().fields())));
    }

    private static boolean isConstant(ValueExpression item) {
        return switch (item) {
            case ValueExpression.Literal _, ValueExpression.NullLiteral _, ValueExpression.BooleanLiteral _ -> true;
            case ValueExpression.Operator sign ->
                sign.left() == null
                        && sign.name().name().equals("-")
                        && sign.right() instanceof ValueExpression.Literal;
            default -> false;
        };
    }

    private int named(String name, Clause clause, int position) {
        int found = -1;
        for (int i = 0; i < visible; i++) {
            if (!entries.get(i).name().equals(name)) {
                continue;
            }
            if (found >= 0 && !value(found).equals(value(i))) {
                throw new SqlException(AMBIGUOUS_COLUMN, clause + " \"" + name + "\" is ambiguous").at(position);
            }
            found = found < 0 ? i : found;
        }
        return found;
    }

    private int numbered(Operand constant, Clause clause) {
        if (!(constant instanceof Operand.Literal literal && literal.dataType() == Types.INT4)) {
            throw new SqlException(SYNTAX_ERROR, "non-integer constant in " + clause).at(constant.position());
        }
        int number = Integer.parseInt(literal.literal().text());
        if (number < 1 || number > visible) {
            throw new SqlException(INVALID_COLUMN_REFERENCE, clause + " position " + number + " is not in select list")
                    .at(constant.position());
        }
        return number - 1;
    }

    private void requireRoom() {
        if (entries.size() > Analysis.MAX_COLUMNS) {
            throw new SqlException(
                    TOO_MANY_COLUMNS, "target lists can have at most " + Analysis.MAX_COLUMNS + " entries");
        }
    }
}
