package rubus.executor.deparse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Signature;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.executor.deparse.Printed.Binding;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expression.Constant;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Spellings;
import rubus.executor.logical.Variable;
import rubus.storage.error.SqlException;
import rubus.storage.vector.LongVector;

/// Writes an expression as SQL.
///
/// As in PostgreSQL, a cast that nobody wrote is shown where it decides which operator or function is meant, and left
/// out where the context would add it again.
public final class ExpressionPrinter {
    /// Stands for a new line until the text is complete. No SQL text can hold this character.
    static final String BREAK = "\0";

    private static final String INDENT = "    ";

    public enum Layout {
        /// One line, with parentheses around every operation.
        FLAT,
        /// The same, but CASE takes several lines.
        INDENTED,
        /// The same, with fewer parentheses.
        PRETTY
    }

    /// Says what to write for the parts whose meaning lies outside the expression.
    @FunctionalInterface
    public interface Leaves {
        /// The text for a variable or subquery, and if the usual one will not do, for any other part; else null.
        @Nullable
        String text(Expression part);
    }

    private final FunctionRegistry functions;
    private final TypeContext formats;
    private final Spellings spellings;
    private final Layout layout;
    private final Leaves leaves;
    private final Map<Variable, Expression> sharedValues = new HashMap<>();

    /// @param formats decides how constants are printed
    public ExpressionPrinter(
            FunctionRegistry functions, TypeContext formats, Spellings spellings, Layout layout, Leaves leaves) {
        this.functions = functions;
        this.formats = formats;
        this.spellings = spellings;
        this.layout = layout;
        this.leaves = leaves;
    }

    public String print(Expression expression) {
        return finish(fragment(expression, false));
    }

    /// Turns the breaks of complete text into new lines.
    static String finish(String text) {
        return Arrays.stream(text.split(BREAK, -1)).map(String::stripTrailing).collect(joining("\n"));
    }

    /// A part of some longer text.
    ///
    /// @param showsCasts whether to show those at the top that nobody wrote
    String fragment(Expression expression, boolean showsCasts) {
        return whole(showsCasts ? of(expression) : bare(expression));
    }

    /// A part that is to be the left operand of any operator.
    String enclosed(Expression expression) {
        return operand(of(expression), Binding.QUANTIFIED, true);
    }

    /// The expression without the casts at its top that nobody wrote.
    private Printed bare(Expression expression) {
        Expression value =
                sharedValues.getOrDefault(expression instanceof Variable variable ? variable : null, expression);
        return spellings.of(value) instanceof Spellings.Implicit
                ? Printed.atom(operand(bare(Expressions.children(value).getFirst()), Binding.ATOM, true))
                : of(value);
    }

    private Printed of(Expression expression) {
        String leaf = leaves.text(expression);
        if (leaf != null) {
            return Printed.atom(leaf);
        }
        return switch (spellings.of(expression)) {
            case null -> unspelled(expression);
            case Spellings.Implicit _ -> cast(Expressions.children(expression).getFirst(), expression.type());
            case Spellings.Keyword(String text) -> Printed.atom(text);
            case Spellings.Test(Expression operand, String words) -> test(bare(operand), words);
            case Spellings.Alike alike -> negation(distinct(alike));
            case Spellings.NullIf(List<Expression> operands) -> Printed.atom("NULLIF(" + list(operands) + ")");
            case Spellings.SimpleCase(Expression operand) -> choice((Expression.Case) body(expression), operand);
            case Spellings.NamedCall(int written) -> call((Call) expression, written, true);
            case Spellings.SpecialCall _ -> specialCall((Call) expression);
        };
    }

    private Printed unspelled(Expression expression) {
        return switch (expression) {
            case Variable variable -> of(requireNonNull(sharedValues.get(variable)));
            case Constant constant -> Printed.atom(constant(constant, constant.type(), false));
            case Expression.Parameter parameter -> Printed.atom("$" + (parameter.index() + 1));
            case Call call -> call(call);
            case Expression.Relabel relabel ->
                relabel.type().type() == Types.RECORD ? of(relabel.operand()) : cast(relabel.operand(), relabel.type());
            case Expression.And and -> junction(and.operands(), Binding.AND);
            case Expression.Or or -> junction(or.operands(), Binding.OR);
            case Expression.Not(Expression operand) ->
                switch (spellings.of(operand)) {
                    case Spellings.Alike alike -> distinct(alike);
                    case null ->
                        operand instanceof Expression.IsNull test
                                ? test(of(test.operand()), "IS NOT NULL")
                                : negation(bare(operand));
                    default -> negation(bare(operand));
                };
            case Expression.IsNull test -> test(of(test.operand()), "IS NULL");
            case Expression.ArrayComparison(Function.Scalar operator, Expression left, Expression array, boolean all) ->
                new Printed(
                        operand(of(left), Binding.QUANTIFIED, true) + " " + operator.operator()
                                + (all ? " ALL (" : " ANY (") + operand(of(array), Binding.QUANTIFIED, false) + ")",
                        Binding.QUANTIFIED);
            case Expression.Case choice -> choice(choice, null);
            case Expression.Coalesce coalesce -> Printed.atom("COALESCE(" + list(coalesce.operands()) + ")");
            case Expression.Let let -> of(body(let));
            case Expression.Subquery _ ->
                throw SqlException.notSupported("a function that returns a row, in this place,");
        };
    }

    /// What is inside a node that shares a value, which is from then on printed wherever it is used.
    private Expression body(Expression expression) {
        if (expression instanceof Expression.Let let) {
            sharedValues.put(let.variable(), let.value());
            return let.body();
        }
        return expression;
    }

    private Printed call(Call call) {
        return call(call, call.arguments().size(), false);
    }

    private Printed call(Call call, int written, boolean byName) {
        List<Expression> arguments = call.arguments().subList(0, written);
        Function.Scalar function = call.function();
        for (Intrinsic intrinsic : Intrinsic.values()) {
            if (function.equals(functions.intrinsic(intrinsic))) {
                return intrinsic(intrinsic, call);
            }
        }
        if (!function.operator().isEmpty() && !byName) {
            boolean infix = arguments.size() == 2;
            Binding binding = infix ? Binding.ofInfix(function.operator()) : Binding.OPERATOR;
            String left = infix ? operand(of(arguments.getFirst()), binding, true) + " " : "";
            return new Printed(
                    left + function.operator() + " " + operand(of(arguments.getLast()), binding, false), binding);
        }
        if (arguments.size() == 1
                && function.routine() == null
                && isCast(call)
                && (!byName || call.type().type().isUserDefined())) {
            return cast(arguments.getFirst(), call.type());
        }
        if (function.takesVariadicArray() && written == call.arguments().size()) {
            List<Expression> fixed = arguments.subList(0, arguments.size() - 1);
            return Printed.atom(nameOf(function) + "(" + list(fixed) + (fixed.isEmpty() ? "" : ", ") + "VARIADIC "
                    + whole(of(arguments.getLast())) + ")");
        }
        return Printed.atom(nameOf(function) + "(" + list(arguments) + ")");
    }

    /// A cast is named after its result, or what a user's type was called when it was first cast to.
    private static boolean isCast(Call call) {
        DataType result = call.type().type();
        return call.function().name().equals(result.name())
                || (result.isUserDefined() && call.function().signature().result() == result);
    }

    String nameOf(Function function) {
        String name = Keywords.quoteIdentifier(function.name());
        String schema = function.signature().schema();
        Routine routine = function.routine();
        if (routine != null && !formats.namesObjects()) {
            return StoredExpression.name(StoredExpression.ROUTINES, routine.oid());
        }
        boolean isVisible = routine == null
                ? schema.equals(Signature.SYSTEM_SCHEMA)
                : String.valueOf(formats.objectName(ObjectKind.FUNCTION_SIGNATURE, routine.oid()))
                        .startsWith(name + "(");
        return isVisible ? name : Keywords.quoteIdentifier(schema) + "." + name;
    }

    String nameOf(SqlType type) {
        if (!type.type().isUserDefined()) {
            // A name that is not a keyword could be hidden by another type's.
            String name = type.displayName();
            boolean isPlain = name.replaceAll("[\\[\\]\"]", "")
                    .equals(Objects.requireNonNullElse(type.type().elementType(), type.type())
                            .name());
            return isPlain && !formats.namesObjects() ? Signature.SYSTEM_SCHEMA + "." + name : name;
        }
        int oid = type.type().oid();
        return formats.namesObjects()
                ? Objects.requireNonNullElseGet(formats.objectName(ObjectKind.TYPE, oid), type::displayName)
                : StoredExpression.name(StoredExpression.TYPES, oid);
    }

    private Printed specialCall(Call call) {
        List<Printed> arguments = call.arguments().stream().map(this::bare).toList();
        if (call.function().name().equals("timezone")) {
            return Printed.atom("(" + operand(arguments.getLast(), Binding.ATOM, true) + " AT TIME ZONE "
                    + operand(arguments.getFirst(), Binding.ATOM, false) + ")");
        }
        String text =
                SpecialCalls.print(call, arguments.stream().map(this::whole).toList());
        return text == null ? call(call) : Printed.atom(text);
    }

    private Printed intrinsic(Intrinsic intrinsic, Call call) {
        List<Expression> arguments = call.arguments();
        return switch (intrinsic) {
            case ARRAY -> array(call);
            case ROW ->
                Printed.atom("ROW(" + list(arguments) + ")"
                        + (call.type().type() == Types.RECORD ? "" : "::" + nameOf(call.type())));
            case NAMED_ROW -> Printed.atom("ROW(" + list(arguments.subList(1, arguments.size())) + ")");
            case GREATEST, REJECT_ROW, DISCARD, LEAST, ASSIGN_ELEMENT, ASSIGN_SLICE, JSON_ASSIGN ->
                Printed.atom(intrinsic + "(" + list(arguments) + ")");
            case SUBSCRIPT, NAME_SUBSCRIPT, SLICE, JSON_SUBSCRIPT ->
                subscripted(arguments, intrinsic == Intrinsic.SLICE);
            case FIELD ->
                field(arguments.getFirst(), (int) ((LongVector) ((Constant) arguments.getLast()).value()).get(0));
            case START_OF_DAY, FLOOR_DATE, CEILING_DATE -> of(arguments.getFirst());
            case EARLIEST_READING, LATEST_READING -> cast(arguments.getFirst(), call.type());
            case FIT, FIT_EXPLICITLY -> cast(arguments.getFirst(), call.type());
        };
    }

    /// A field of a record, given any name that finds it.
    String nameOf(SqlType record, String field) {
        if (record.type().baseType() instanceof CompositeType composite) {
            return Keywords.quoteIdentifier(
                    formats.namesObjects()
                            ? composite.currentName(field, formats)
                            : composite.storedName(field, formats));
        }
        return Keywords.quoteIdentifier(field);
    }

    private Printed field(Expression record, int index) {
        List<RowField> fields = ((RecordType) record.type().base().type()).fields(formats);
        String name = fields.isEmpty()
                ? "f" + (index + 1)
                : nameOf(record.type(), fields.get(index).name());
        return Printed.atom("(" + whole(of(record)) + ")." + name);
    }

    /// For `IN` on a `varchar`, PostgreSQL casts the array where the analyzer casts each element.
    private Printed array(Call call) {
        List<Expression> elements = call.arguments();
        if (elements.isEmpty()) {
            return Printed.atom("ARRAY[]::" + nameOf(call.type()));
        }
        if (elements.stream()
                .allMatch(element -> element instanceof Expression.Relabel relabel
                        && relabel.operand() instanceof Constant
                        && relabel.operand().type().type() == Types.VARCHAR)) {
            List<Expression> originals = elements.stream()
                    .map(element -> ((Expression.Relabel) element).operand())
                    .toList();
            return cast(Printed.atom("ARRAY[" + list(originals) + "]"), call.type());
        }
        return Printed.atom("ARRAY[" + list(elements) + "]");
    }

    private Printed subscripted(List<Expression> arguments, boolean slice) {
        Expression array = arguments.getFirst();
        boolean isColumn = array instanceof Variable.Column || array instanceof Expression.Parameter;
        StringBuilder text = new StringBuilder(isColumn ? whole(of(array)) : "(" + whole(of(array)) + ")");
        for (int i = 1; i < arguments.size(); i += slice ? 2 : 1) {
            String bounds = slice
                    ? bound(arguments.get(i), Integer.MIN_VALUE) + ":" + bound(arguments.get(i + 1), Integer.MAX_VALUE)
                    : whole(bare(arguments.get(i)));
            text.append('[').append(bounds).append(']');
        }
        return Printed.atom(text.toString());
    }

    private String bound(Expression bound, int omitted) {
        return bound.equals(Constant.of(Types.INT4, omitted)) ? "" : whole(bare(bound));
    }

    /// @param tested the operand of the simple form, which each condition compares with its last argument
    private Printed choice(Expression.Case choice, @Nullable Expression tested) {
        StringBuilder clauses = new StringBuilder(tested == null ? "" : " " + whole(of(tested)));
        String separator = layout == Layout.FLAT ? " " : BREAK;
        for (Expression.When when : choice.branches()) {
            Expression condition = tested == null
                    ? when.condition()
                    : ((Call) when.condition()).arguments().getLast();
            clauses.append(separator).append("WHEN ").append(whole(bare(condition)));
            clauses.append(" THEN ").append(whole(of(when.result())));
        }
        clauses.append(separator).append("ELSE ").append(whole(of(choice.otherwise())));
        return Printed.atom((layout == Layout.FLAT ? "" : BREAK) + "CASE"
                + clauses.toString().replace(BREAK, BREAK + INDENT) + separator + "END");
    }

    private Printed junction(List<Expression> operands, Binding binding) {
        return new Printed(
                operands.stream()
                        .map(each -> operand(bare(each), binding, false))
                        .collect(joining(" " + binding + " ")),
                binding);
    }

    private Printed negation(Printed condition) {
        return new Printed("NOT " + operand(condition, Binding.NOT, true), Binding.NOT);
    }

    private Printed test(Printed value, String words) {
        return new Printed(operand(value, Binding.OPERATOR, true) + " " + words, Binding.OPERATOR);
    }

    private Printed distinct(Spellings.Alike alike) {
        return test(of(alike.left()), "IS DISTINCT FROM " + operand(of(alike.right()), Binding.OPERATOR, false));
    }

    private Printed cast(Expression operand, SqlType type) {
        return operand instanceof Constant constant && constant.type().equals(SqlType.of(type.type()))
                ? Printed.atom(constant(constant, type, true))
                : loosened(cast(bare(operand), type), operand, type);
    }

    /// PostgreSQL's pretty form encloses an operation's cast to or from a string.
    private Printed loosened(Printed cast, Expression operand, SqlType type) {
        boolean isString = operand.type().type().category() == TypeCategory.STRING
                || type.type().category() == TypeCategory.STRING;
        return layout == Layout.PRETTY
                        && isString
                        && operand instanceof Call call
                        && !call.function().operator().isEmpty()
                ? new Printed(cast.text(), Binding.OPERATOR)
                : cast;
    }

    private Printed cast(Printed operand, SqlType type) {
        String text = layout == Layout.PRETTY ? operand(operand, Binding.ATOM, true) : "(" + whole(operand) + ")";
        return Printed.atom(text + "::" + nameOf(type));
    }

    /// @param labelled whether to name the type even if the literal alone would have it
    private String constant(Constant constant, SqlType type, boolean labelled) {
        String label = "::" + nameOf(type);
        if (constant.isNull()) {
            return "NULL" + label;
        }
        if (type.type() == Types.BOOL) {
            return String.valueOf(((LongVector) constant.value()).getBoolean(0));
        }
        String text = type.type().format(constant.value(), 0, formats);
        if (!text.startsWith("-")
                && (type.type() == Types.INT4 || (type.type() == Types.NUMERIC && text.contains(".")))) {
            return labelled ? text + label : text;
        }
        return DefinitionText.literal(text) + (type.type() == Types.UNKNOWN ? "" : label);
    }

    private String list(List<Expression> expressions) {
        return expressions.stream().map(each -> whole(of(each))).collect(joining(", "));
    }

    /// The text where it stands alone or between commas.
    private String whole(Printed printed) {
        return layout == Layout.PRETTY || printed.binding() == Binding.ATOM
                ? printed.text()
                : "(" + printed.text() + ")";
    }

    private String operand(Printed printed, Binding parent, boolean isFirst) {
        return layout != Layout.PRETTY || printed.standsBareIn(parent, isFirst)
                ? whole(printed)
                : "(" + printed.text() + ")";
    }
}
