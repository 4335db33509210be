package rubus.executor.analysis.typing;

import static rubus.storage.error.SqlState.CANNOT_COERCE;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Cast;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.number.IntegerType;
import rubus.catalog.type.system.ObjectNameType;
import rubus.catalog.type.user.CompositeType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Spellings;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// Turns operands into expressions of the type that their context wants.
///
/// In an expression that the catalog is to keep, no cast is folded into a constant, and `'now'` is read at once.
public final class Coercion {
    public static final String REWRITE_OR_CAST = "You will need to rewrite or cast the expression.";

    /// The inputs of dates and times that mean something else each time they are read.
    private static final Pattern CLOCK_WORDS =
            Pattern.compile("now|today|tomorrow|yesterday", Pattern.CASE_INSENSITIVE);

    private final FunctionContext context;
    private final FunctionRegistry functions;
    private final Parameters parameters;

    private final Spellings spellings;
    private final IdentityHashMap<Operand, Expression> uses = new IdentityHashMap<>(0);

    public Coercion(FunctionContext context, Parameters parameters, Spellings spellings) {
        this.spellings = spellings;
        this.context = context;
        this.functions = context.functions();
        this.parameters = parameters;
    }

    public boolean allows(DataType source, DataType target, CastContext where) {
        if (source == target || source == Types.UNKNOWN) {
            return true;
        }
        Cast cast = functions.cast(source, target);
        return cast != null && where.allows(cast);
    }

    /// The operand under its own type, even if that is `unknown`.
    public Expression unchanged(Operand operand) {
        return operand instanceof Operand.Value value ? value.expression() : implicit(operand, operand.dataType());
    }

    /// The operand where nothing suggests a type, so that an unknown one is `text`.
    public Expression resolved(Operand operand) {
        return operand.isUnknown() ? implicit(operand, Types.TEXT) : unchanged(operand);
    }

    /// An argument of a function or operator. It keeps its typmod if it keeps its type.
    public Expression implicit(Operand operand, DataType target) {
        return operand instanceof Operand.Value value && value.dataType() == target
                ? value.expression()
                : cast(operand, SqlType.of(target), CastContext.IMPLICIT, operand.position());
    }

    public Expression explicit(Operand operand, SqlType target, int position) {
        return cast(operand, target, CastContext.EXPLICIT, position);
    }

    /// The operand as it is stored in a column of the type.
    ///
    /// @param mismatch makes the error if there is no assignment cast
    public Expression assigned(Operand operand, SqlType target, Supplier<SqlException> mismatch) {
        if (!allows(operand.dataType(), target.type(), CastContext.ASSIGNMENT)) {
            throw mismatch.get().at(operand.position());
        }
        return cast(operand, target, CastContext.ASSIGNMENT, operand.position());
    }

    /// Sets a row to the value that [#assigned] would give, and returns true, if that takes no more than reading it.
    public boolean readAssigned(Operand operand, SqlType target, Vector out, int row) {
        DataType type = target.type();
        if (type.domainBase() != null || spellings.areKept()) {
            return false;
        }
        if (operand instanceof Operand.Null) {
            out.setNull(row);
            return true;
        }
        if (operand instanceof Operand.Value(Expression.Constant constant, var _, var _)
                && constant.type().equals(target)) {
            out.copy(row, constant.value(), 0);
            return true;
        }
        if (!(operand instanceof Operand.Literal literal) || literal.liftable()) {
            return false;
        }
        DataType source = literal.dataType();
        String text = literal.literal().text();
        boolean reads = readsAs(source, type) || (source == Types.INT4 && type == Types.INT2);
        if (!reads || source == Types.BIT || readsClock(type, text)) {
            return false;
        }
        parameters.relyOn(literal.literal().ordinal());
        type.parse(Bytes.of(text), target.typmod(), out, row, context);
        return true;
    }

    /// The argument of a construct that takes one type, such as WHERE or LIMIT.
    public Expression argumentOf(String construct, Operand operand, DataType target) {
        return assigned(
                operand,
                SqlType.of(target),
                () -> new SqlException(
                        DATATYPE_MISMATCH,
                        "argument of " + construct + " must be type " + target + ", not type " + operand.dataType()));
    }

    public Expression intrinsic(Intrinsic intrinsic, List<Expression> arguments, SqlType type) {
        return new Expression.Call(functions.intrinsic(intrinsic), arguments, type);
    }

    /// What an operand last became, if spellings are kept.
    public Expression lastUseOf(Operand operand) {
        Expression used = uses.get(operand);
        return used != null ? used : unchanged(operand);
    }

    private Expression cast(Operand operand, SqlType target, CastContext where, int position) {
        Expression value = castValue(operand, target, where, position);
        if (spellings.areKept()) {
            uses.put(operand, value);
        }
        return value;
    }

    private Expression castValue(Operand operand, SqlType target, CastContext where, int position) {
        DataType type = target.type();
        if (!allows(operand.dataType(), type, where)) {
            throw new SqlException(CANNOT_COERCE, "cannot cast type " + operand.dataType() + " to " + type)
                    .at(position);
        }
        if (operand.dataType() != type && type.domainBase() != null) {
            // The base type's modifiers are applied here, since only an explicit cast may cut a string short.
            Expression base = cast(operand, target.base(), where, position);
            if (operand instanceof Operand.Value original
                    && !base.equals(original.expression())
                    && spellings.of(base) == null) {
                spellings.note(base, new Spellings.Implicit());
            }
            Expression checked = convert(base, type);
            return where == CastContext.EXPLICIT ? checked : spellings.note(checked, new Spellings.Implicit());
        }
        if (operand.dataType() != type && operand.dataType().domainBase() != null) {
            Expression base = unchanged(withoutDomain(operand));
            Expression result = cast(Operand.of(base, operand.position()), target, where, position);
            if (where != CastContext.EXPLICIT || !result.equals(base)) {
                spellings.note(base, new Spellings.Implicit());
            }
            return result;
        }
        if (type instanceof CompositeType composite && operand.dataType() == Types.RECORD) {
            Expression row = castFields(operand, composite, where, position);
            if (row != null) {
                return row;
            }
        }
        Expression value = switch (operand) {
            case Operand.Null _ -> Expression.Constant.nullOf(target);
            case Operand.Untyped parameter -> parameters.infer(parameter, type);
            case Operand.Literal literal
            when readsAs(literal.dataType(), type) ->
                // An explicit cast cuts what input would refuse. An interval's fields change how its text is read.
                read(
                        literal,
                        (where == CastContext.ASSIGNMENT && !spellings.areKept()) || type == Types.INTERVAL
                                ? target
                                : SqlType.of(type));
            case Operand.Literal _, Operand.Value _ -> {
                Expression original = unchanged(operand);
                Expression converted = (type == Types.BIT && operand.dataType() instanceof IntegerType)
                        ? toBits(original, target)
                        : convert(original, type);
                boolean written = where == CastContext.EXPLICIT
                        && (!target.hasTypmod() || converted.type().equals(target));
                yield converted == original || written
                        ? converted
                        : spellings.note(converted, new Spellings.Implicit());
            }
        };
        if (value.type().equals(target) || (where == CastContext.ASSIGNMENT && !target.hasTypmod())) {
            return value;
        }
        Expression fitted = target.hasTypmod()
                ? intrinsic(
                        where == CastContext.EXPLICIT ? Intrinsic.FIT_EXPLICITLY : Intrinsic.FIT,
                        List.of(value),
                        target)
                : relabel(value, target);
        return where == CastContext.EXPLICIT ? fitted : spellings.note(fitted, new Spellings.Implicit());
    }

    /// The operand under its base type, if its own is a domain.
    public Operand withoutDomain(Operand operand) {
        SqlType base = operand.dataType().domainBase();
        return base == null ? operand : Operand.of(relabel(unchanged(operand), base), operand.position());
    }

    /// The fields of a record, if it is the call of a row constructor.
    public @Nullable List<Expression> constructorFields(Expression record) {
        if (!(record instanceof Expression.Call(Function.Scalar function, List<Expression> arguments, var _))) {
            return null;
        }
        if (function == functions.intrinsic(Intrinsic.NAMED_ROW)) {
            return arguments.subList(1, arguments.size());
        }
        return function == functions.intrinsic(Intrinsic.ROW) ? arguments : null;
    }

    /// Casts a row constructor field by field; null for any other record.
    private @Nullable Expression castFields(Operand record, CompositeType target, CastContext where, int position) {
        List<Expression> given = constructorFields(unchanged(record));
        if (given == null) {
            return null;
        }
        try {
            target.requireWidth(given.size(), context);
        } catch (SqlException e) {
            throw e.at(position);
        }
        List<Expression> values = new ArrayList<>();
        for (RowField field : target.fields(context)) {
            Expression value = given.get(values.size());
            // The constructor has taken its untyped fields for text.
            boolean untyped = value.type().type() == Types.TEXT
                    && (value instanceof Expression.Constant || value instanceof Expression.Parameter);
            Operand operand = Operand.of(untyped ? relabel(value, Operand.UNKNOWN) : value, position);
            if (!allows(operand.dataType(), field.type().type(), where)) {
                throw new SqlException(CANNOT_COERCE, "cannot cast type record to " + target)
                        .detail("Cannot cast type %s to %s in column %d."
                                .formatted(operand.dataType(), field.type().type(), values.size() + 1))
                        .at(position);
            }
            values.add(cast(operand, field.type(), where, position));
        }
        return intrinsic(Intrinsic.ROW, List.copyOf(values), SqlType.of(target));
    }

    /// Whether the target's input function gives for a literal's text what the cast would give for its value.
    private boolean readsAs(DataType source, DataType target) {
        boolean widens = target == Types.NUMERIC
                || target == Types.FLOAT8
                || target == Types.FLOAT4
                || (source == Types.INT4 && target == Types.INT8);
        return source == target || source == Types.UNKNOWN || (widens && !spellings.areKept());
    }

    /// This one cast needs to know the typmod, which says how many bits to take.
    private Expression toBits(Expression integer, SqlType target) {
        Expression.Call cast = (Expression.Call) convert(integer, Types.BIT);
        return new Expression.Call(cast.function(), cast.arguments(), target);
    }

    private Expression convert(Expression value, DataType target) {
        if (value.type().type() == target) {
            return value;
        }
        Function.Scalar function = Objects.requireNonNull(
                        functions.cast(value.type().type(), target))
                .function();
        return function == null
                ? relabel(value, SqlType.of(target))
                : new Expression.Call(function, List.of(value), SqlType.of(target));
    }

    private Expression relabel(Expression value, SqlType type) {
        return value instanceof Expression.Constant constant && !spellings.areKept()
                ? new Expression.Constant(type, constant.value())
                : new Expression.Relabel(value, type);
    }

    private Expression read(Operand.Literal operand, SqlType type) {
        ValueExpression.Literal literal = operand.literal();
        Expression.Constant constant;
        try {
            constant = constant(literal.text(), type.type() == Types.INTERVAL ? type : SqlType.of(type.type()));
        } catch (SqlException e) {
            throw e.at(literal.position());
        }
        DataType element = Objects.requireNonNullElse(type.type().elementType(), type.type());
        if (operand.liftable()
                && literal.ordinal() != ValueExpression.Literal.FIXED
                && !(element instanceof ObjectNameType && !isOid(literal.text()))) {
            return parameters.lift(literal.ordinal(), type);
        }
        parameters.relyOn(literal.ordinal());
        if (!spellings.areKept() && readsClock(type.type(), literal.text())) {
            return convert(constant(literal.text(), Operand.UNKNOWN), type.type());
        }
        return constant.type().equals(type) ? constant : constant(literal.text(), type);
    }

    /// An object's name is looked up once for a plan, but an OID costs no more to read than any number.
    private static boolean isOid(String text) {
        return !text.isEmpty() && text.chars().allMatch(character -> character >= '0' && character <= '9');
    }

    public Expression.Constant constant(String text, SqlType type) {
        return new Expression.Constant(type, AnyValue.parse(type, text, context).vector());
    }

    private static boolean readsClock(DataType type, String text) {
        if (Objects.requireNonNullElse(type.elementType(), type).category() != TypeCategory.DATETIME) {
            return false;
        }
        // Most dates have no letter, and then the pattern need not be tried.
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 'A') {
                return CLOCK_WORDS.matcher(text).find();
            }
        }
        return false;
    }
}
