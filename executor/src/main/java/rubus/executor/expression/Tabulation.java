package rubus.executor.expression;

import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.hash.KeyTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// An expression of one column, computed once for each distinct value and then looked up.
///
/// Dates, small numbers and the entries of dictionaries repeat, and a look-up costs less than almost any function. Text
/// comes out as a dictionary vector, which is quick to group by. A column with many values is soon left alone.
final class Tabulation implements Evaluator {
    private static final int FEWEST_BATCH_ROWS = 16;
    private static final int FEWEST_ROWS = 1024;
    private static final int MOST_VALUES = 8192;
    private static final long MOST_BYTES = 1 << 20;
    /// A full table is begun anew if its values came this often, and otherwise given up.
    private static final int LEAST_REPEATS = 4;
    /// In units of a comparison of numbers.
    private static final int LOOK_UP_COST = 4;

    private static final Set<String> QUICK_OPERATORS = Set.of("+", "-", "*", "/", "%", "&", "|");

    /// Values are told apart by their bits, since a function may tell 1.0 from 1.00 and 0 from −0.
    private static final class Table {
        final KeyTable values;
        final KeyTable.Probe probe;
        final Vector results;
        final int scale;

        Table(Vector argument, Vector results) {
            List<DataType> type = List.of(argument instanceof BytesVector ? Types.BYTEA : Types.INT8);
            this.values = KeyTable.of(type);
            this.probe = new KeyTable.Probe(type);
            this.results = results;
            this.scale = scaleOf(argument);
        }

        boolean isFull() {
            return values.size() > MOST_VALUES || values.retainedBytes() + results.retainedBytes() > MOST_BYTES;
        }
    }

    private final Evaluator column;
    private final Evaluator direct;
    private final LongSupplier version;
    private final Vector shown;
    private final LongVector digits = new LongVector();
    private final Selection firsts = new Selection();
    private @Nullable Table table;
    private long tableVersion = -1;
    private long rowsSeen;
    private boolean givenUp;

    /// @param version changes with whatever else the expression reads
    Tabulation(Evaluator column, Evaluator direct, LongSupplier version, SqlType type) {
        this.column = column;
        this.direct = direct;
        this.version = version;
        this.shown = type.type().newVector();
    }

    /// Whether an expression of one column may be tabulated, and is slower than that. AND and OR are left out because
    /// as filters they evaluate less than they do for a value.
    static boolean suits(Expression expression) {
        return !(expression instanceof Expression.And || expression instanceof Expression.Or)
                && cost(expression) >= LOOK_UP_COST
                && !Expressions.hasSubquery(expression)
                && !Expressions.isVolatile(expression)
                && !Expressions.callsRoutine(expression);
    }

    private static int cost(Expression expression) {
        int cost = switch (expression) {
            case Variable _, Expression.Constant _, Expression.Parameter _, Expression.Relabel _ -> 0;
            case Expression.Call call -> isQuick(call) ? 1 : LOOK_UP_COST;
            case Expression.ArrayComparison _, Expression.Case _ -> LOOK_UP_COST;
            case Expression.Coalesce coalesce ->
                coalesce.type().type().representation() == Representation.BYTES ? LOOK_UP_COST : 1;
            default -> 1;
        };
        for (Expression child : Expressions.children(expression)) {
            cost += cost(child);
        }
        return Expressions.contains(expression, Variable.class::isInstance) ? cost : 0;
    }

    /// Comparisons, arithmetic and casts of numbers have loops that are little more than an instruction a row.
    private static boolean isQuick(Expression.Call call) {
        Function.Scalar function = call.function();
        boolean isCast = function.name().equals(call.type().type().name());
        boolean isArithmetic = QUICK_OPERATORS.contains(function.operator());
        return call.arguments().stream().allMatch(argument -> switch (argument.type()
                .type()
                .representation()) {
            case LONG -> function.comparison() != null || isArithmetic || isCast;
            case DECIMAL ->
                function.comparison() != null
                        || (isArithmetic && !function.operator().equals("/"));
            case BYTES -> false;
        });
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        Vector results = lookUp(input, rows);
        return results != null ? results : direct.evaluate(input, rows);
    }

    @Override
    public void select(Batch input, Selection rows, Selection passed) {
        if (lookUp(input, rows) instanceof LongVector truth) {
            Evaluator.selectTrue(truth, rows, passed);
        } else {
            direct.select(input, rows, passed);
        }
    }

    private @Nullable Vector lookUp(Batch input, Selection rows) {
        if (rows.size() < FEWEST_BATCH_ROWS || !pays(rows.size())) {
            return null;
        }
        Vector argument = column.evaluate(input, rows);
        Vector bits = bitsOf(argument, rows);
        if (bits == null) {
            return null;
        }
        Table known = table != null && table.scale == scaleOf(argument)
                ? table
                : new Table(argument, shown.representation().newVector());
        // If the expression fails, the table has values without results.
        table = null;
        int before = known.values.size();
        int[] numbers = known.values.add(known.probe, new Batch(bits), rows);
        int added = known.values.size() - before;
        if (added > 0) {
            KeyTable.selectFirsts(numbers, rows, before, added, firsts);
            known.results.reserve(before + added);
            known.results.copyRows(before, direct.evaluate(input, firsts), firsts.rows(), added);
        }
        table = known;
        shown.show(known.results, numbers, rows.bound());
        return shown;
    }

    private boolean pays(int rows) {
        long now = version.getAsLong();
        if (now != tableVersion || (table != null && table.isFull())) {
            givenUp = now == tableVersion && table != null && rowsSeen < (long) LEAST_REPEATS * table.values.size();
            tableVersion = now;
            table = null;
            rowsSeen = 0;
        }
        rowsSeen += rows;
        return !givenUp && rowsSeen >= FEWEST_ROWS;
    }

    /// The column as longs or as the entries of a dictionary, or null if it is neither.
    private @Nullable Vector bitsOf(Vector argument, Selection rows) {
        return switch (argument) {
            case LongVector _ -> argument;
            case BytesVector _ -> argument.codes() != null ? argument : null;
            case DecimalVector decimals -> {
                if (!decimals.isUniform()) {
                    yield null;
                }
                decimals.copyUnscaled(rows, digits);
                yield digits;
            }
        };
    }

    private static int scaleOf(Vector argument) {
        return argument instanceof DecimalVector decimals ? decimals.scale() : 0;
    }
}
