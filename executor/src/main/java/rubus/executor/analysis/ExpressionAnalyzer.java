package rubus.executor.analysis;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Names;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Spellings;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes the expressions of one scope. Larger families of forms have classes of their own.
final class ExpressionAnalyzer {
    private static final Pattern NOT_ZERO = Pattern.compile("[0.]*+[1-9]");

    final Analysis analysis;
    final Scope scope;
    final NameResolver names;

    private final Coercion coercion;
    private final @Nullable VariableReferences variables;

    ExpressionAnalyzer(Analysis analysis, Scope scope) {
        this.analysis = analysis;
        this.scope = scope;
        this.names = new NameResolver(analysis, scope);
        this.coercion = analysis.coercion;
        this.variables = VariableReferences.of(this, scope);
    }

    /// Where the text of an expression begins, which is not where its operator is.
    static int start(ValueExpression expression) {
        ValueExpression first = switch (expression) {
            case ValueExpression.Operator operator -> operator.left();
            case ValueExpression.And and -> and.operands().getFirst();
            case ValueExpression.Or or -> or.operands().getFirst();
            case ValueExpression.Not not -> not.operand();
            case ValueExpression.Is test -> test.operand();
            case ValueExpression.IsDistinct test -> test.left();
            case ValueExpression.Between test -> test.operand();
            case ValueExpression.InList test -> test.operand();
            case ValueExpression.QuantifiedArray test -> test.left();
            case ValueExpression.QuantifiedQuery test -> test.left();
            case ValueExpression.Cast cast -> cast.operand();
            case ValueExpression.Collate collate -> collate.operand();
            default -> null;
        };
        return first == null ? expression.position() : Math.min(expression.position(), start(first));
    }

    Operand analyze(ValueExpression expression) {
        Operand operand = resolve(expression);
        if (analysis.trace != null) {
            analysis.trace.analyzed(scope, expression, operand);
        }
        return operand;
    }

    private Operand resolve(ValueExpression expression) {
        return switch (expression) {
            case ValueExpression.Literal literal -> new Operand.Literal(literal, scope.lifts());
            case ValueExpression.NullLiteral(int position) -> new Operand.Null(position);
            case ValueExpression.BooleanLiteral(boolean value, int position) ->
                Operand.of(value ? Expression.Constant.TRUE : Expression.Constant.FALSE, position);
            case ValueExpression.Parameter(int number, int position) ->
                variables != null
                        ? variables.parameter(number, position)
                        : analysis.parameters.reference(number, position);
            case ValueExpression.Default(int position) ->
                throw new SqlException(SYNTAX_ERROR, "DEFAULT is not allowed in this context").at(position);
            case ValueExpression.Column column -> variables != null ? variables.column(column) : names.column(column);
            case ValueExpression.Star star -> variables != null ? variables.wholeRow(star) : names.wholeRow(star);
            case ValueExpression.ValueKeyword(String keyword, ValueExpression.Literal name, var _)
            when variables != null && keyword.equals(ValueExpression.ValueKeyword.CURSOR) -> variables.cursorName(name);
            case ValueExpression.ValueKeyword keyword -> keyword(keyword);
            case ValueExpression.NamedArgument named -> analyze(named.value());
            case ValueExpression.Operator operator -> operator(operator);
            case ValueExpression.Cast cast -> cast(cast);
            case ValueExpression.Collate collate -> collate(collate);
            case ValueExpression.Call call -> call(call);
            case ValueExpression.Field field -> new Records(this).field(field);
            case ValueExpression.Row row -> new Records(this).row(row);
            case ValueExpression.Subscripted element -> new ArrayExpressions(this).subscripted(element);
            case ValueExpression.ArrayConstructor array -> new ArrayExpressions(this).construct(array, null);
            case ValueExpression.Case choice -> new Conditionals(this).caseExpression(choice);
            case ValueExpression.Special special -> new Conditionals(this).special(special);
            case ValueExpression.Subquery subquery -> new Subqueries(this).subquery(subquery);
            case ValueExpression.QuantifiedQuery test -> at(test, new Subqueries(this).quantified(test));
            case ValueExpression.QuantifiedArray test -> at(test, new Predicates(this).quantified(test));
            case ValueExpression.InList test -> at(test, new Predicates(this).in(test));
            case ValueExpression.Between test -> at(test, new Predicates(this).between(test));
            case ValueExpression.Is test -> at(test, new Predicates(this).is(test));
            case ValueExpression.IsDistinct test -> at(test, new Predicates(this).isDistinct(test));
            case ValueExpression.And and -> at(and, new Expression.And(conditions("AND", and.operands())));
            case ValueExpression.Or or -> at(or, new Expression.Or(conditions("OR", or.operands())));
            case ValueExpression.Not not -> at(not, new Expression.Not(condition("NOT", not.operand())));
        };
    }

    List<Operand> analyze(List<ValueExpression> expressions) {
        return expressions.stream().map(this::analyze).toList();
    }

    /// An item of a select list, a row or VALUES, where a star stands for several values.
    List<Output> expand(ValueExpression expression) {
        List<Output> outputs = switch (expression) {
            case ValueExpression.Star star -> variables != null ? variables.expand(star) : names.expand(star);
            case ValueExpression.Field field when field.field() == null -> new Records(this).expand(field.record());
            default -> {
                Operand operand = analyze(expression);
                yield List.of(new Output(analysis.outputNames.of(expression), operand));
            }
        };
        if (analysis.trace != null) {
            analysis.trace.expanded(scope, expression, outputs);
        }
        return outputs;
    }

    List<Operand> expand(List<ValueExpression> expressions) {
        List<Operand> operands = new ArrayList<>(expressions.size());
        for (ValueExpression expression : expressions) {
            expand(expression).forEach(output -> operands.add(output.operand()));
        }
        return operands;
    }

    /// A boolean argument of `construct`; TRUE if there is none.
    Expression condition(String construct, @Nullable ValueExpression expression) {
        if (expression == null) {
            return Expression.Constant.TRUE;
        }
        int mark = scope.level().setCalls.mark();
        Operand operand = analyze(expression);
        if (scope.level().setCalls.mark() > mark) {
            throw new SqlException(DATATYPE_MISMATCH, "argument of " + construct + " must not return a set")
                    .at(operand.position());
        }
        return coercion.argumentOf(construct, operand, Types.BOOL);
    }

    private List<Expression> conditions(String construct, List<ValueExpression> expressions) {
        return expressions.stream()
                .map(expression -> condition(construct, expression))
                .toList();
    }

    private static Operand at(ValueExpression syntax, Expression value) {
        return Operand.of(value, start(syntax));
    }

    private Operand keyword(ValueExpression.ValueKeyword keyword) {
        Operand operand = analyze(keyword.value());
        List<Integer> precision = keyword.value() instanceof ValueExpression.Cast cast
                ? cast.type().modifiers()
                : List.of();
        String text = keyword.keyword().toUpperCase(Locale.ROOT)
                + (precision.isEmpty() ? "" : "(" + precision.getFirst() + ")");
        analysis.spellings.note(coercion.unchanged(operand), new Spellings.Keyword(text));
        return operand;
    }

    /// The grammar names the schema in the calls that it makes of special syntax.
    private Operand call(ValueExpression.Call call) {
        Operand operand = new CallAnalyzer(this).call(call);
        if (analysis.spellings.areKept()
                && operand instanceof Operand.Value value
                && value.expression() instanceof Expression.Call made
                && (made.function().routine() != null
                        || made.function().name().equals(call.name().name()))) {
            boolean isPositional = call.arguments().stream()
                            .noneMatch(argument -> argument instanceof ValueExpression.NamedArgument
                                    || argument instanceof ValueExpression.Star)
                    && !call.variadic();
            analysis.spellings.note(
                    made,
                    QualifiedName.SYSTEM_SCHEMA.equals(call.name().schema())
                            ? new Spellings.SpecialCall()
                            : new Spellings.NamedCall(
                                    isPositional
                                            ? Math.min(
                                                    call.arguments().size(),
                                                    made.arguments().size())
                                            : made.arguments().size()));
        }
        return operand;
    }

    private Operand operator(ValueExpression.Operator operator) {
        ValueExpression left = operator.left();
        if (left == null) {
            return prefixOperator(operator);
        }
        if (left instanceof ValueExpression.Row row) {
            if (operator.right() instanceof ValueExpression.Row other) {
                return at(
                        operator,
                        new RowComparison(analysis, operator.name()).of(expand(row.fields()), expand(other.fields())));
            }
            if (operator.right() instanceof ValueExpression.Subquery subquery
                    && subquery.kind() == ValueExpression.Subquery.Kind.SCALAR) {
                return at(operator, new Subqueries(this).compareRow(row, operator.name(), subquery.query()));
            }
        }
        Operand first = analyze(left);
        return Operand.of(
                analysis.resolver.operator(operator.name(), first, analyze(operator.right())), first.position());
    }

    /// A negative number is one constant, unless its digits are to be lifted. Zero must not become a negative float.
    private Operand prefixOperator(ValueExpression.Operator operator) {
        Operand operand = analyze(operator.right());
        if (operator.name().name().equals("-")
                && operand instanceof Operand.Literal(ValueExpression.Literal number, boolean liftable)
                && !liftable
                && !operand.isUnknown()
                && NOT_ZERO.matcher(number.text()).lookingAt()) {
            return new Operand.Literal(
                    new ValueExpression.Literal(
                            number.kind(), "-" + number.text(), number.ordinal(), operator.position()),
                    false);
        }
        return at(operator, analysis.resolver.operator(operator.name(), operand));
    }

    private Operand cast(ValueExpression.Cast cast) {
        SqlType type = Names.type(cast.type(), analysis.context.catalog());
        DataType element = type.type().elementType();
        if (analysis.namedObjects != null && type.type().isUserDefined()) {
            int oid = Objects.requireNonNullElse(element, type.type()).oid();
            analysis.names(
                    cast.type().name(),
                    requireNonNull(analysis.context.catalog().typeDefinition(oid))
                            .namespace(),
                    ObjectAddress.Kind.TYPE.address(oid));
        }
        Operand operand = cast.operand() instanceof ValueExpression.ArrayConstructor array && element != null
                ? new ArrayExpressions(this).construct(array, element)
                : analyze(cast.operand());
        if (type.type() == Types.UNKNOWN && operand.isUnknown()) {
            return operand;
        }
        return new Operand.Value(
                coercion.explicit(operand, type, cast.position()),
                Math.min(cast.position(), operand.position()),
                type.equals(Records.TYPE) ? operand.fields() : List.of());
    }

    private Operand collate(ValueExpression.Collate collate) {
        Operand operand = analyze(collate.operand());
        Names.checkCollation(collate.collation(), operand.dataType(), collate.position());
        return operand;
    }
}
