package rubus.executor.expression;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Kernel;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.executor.hash.KeyTable;
import rubus.executor.hash.ValueSet;
import rubus.executor.logical.Expression;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// `x operator ANY (array)` and `ALL`. IN and NOT IN over an array that all rows share are answered by a hash table.
final class ArrayComparisonEvaluator implements Evaluator {
    private final Evaluator left;
    private final Evaluator array;
    private final boolean all;
    private final DataType elementType;
    private final Kernel operator;
    private final FunctionContext context;
    private final Vector elements;
    private final Slot candidate;
    private final Selection everyElement = new Selection();
    private final LongVector verdicts = new LongVector();
    private final LongVector result = new LongVector();

    private final @Nullable LongSupplier arrayVersion;
    private final @Nullable ValueSet members;
    private final KeyTable.Probe probe;
    private long hashedAt = -1;

    /// @param arrayVersion null if the array differs from row to row
    ArrayComparisonEvaluator(
            Expression.ArrayComparison comparison,
            Evaluator left,
            Evaluator array,
            @Nullable LongSupplier arrayVersion,
            FunctionContext context) {
        Function.Scalar function = comparison.operator();
        SqlType leftType = comparison.left().type();
        this.left = left;
        this.array = array;
        this.all = comparison.all();
        this.elementType = requireNonNull(comparison.array().type().type().elementType());
        this.operator = function.bind(List.of(leftType, SqlType.of(elementType)), comparison.type());
        this.context = context;
        this.elements = elementType.newVector();
        this.candidate = new Slot(leftType);
        this.arrayVersion = arrayVersion;
        boolean isMembership = function.keyMatch() == KeyMatch.EXACT
                && function.comparison() == (all ? Comparison.NOT_EQUAL : Comparison.EQUAL);
        this.members = isMembership ? new ValueSet(elementType) : null;
        this.probe = new KeyTable.Probe(List.of(leftType.type()));
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        Vector values = left.evaluate(input, rows);
        BytesVector arrays = (BytesVector) array.evaluate(input, rows);
        result.reset(rows.bound());
        if (members != null && arrayVersion != null && !arrays.isNull(0)) {
            if (hashedAt != arrayVersion.getAsLong()) {
                readElements(arrays, 0);
                members.clear();
                members.add(elements, everyElement);
                hashedAt = arrayVersion.getAsLong();
            }
            members.test(probe, values, rows, all, result);
            return result;
        }
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            if (arrays.isNull(row)) {
                result.setNull(row);
                continue;
            }
            if (i == 0 || arrayVersion == null) {
                readElements(arrays, row);
            }
            candidate.bind(values, row);
            compareWithEach(row);
        }
        return result;
    }

    private void readElements(BytesVector arrays, int row) {
        everyElement.selectFirst(new ArrayValue(elementType, arrays.get(row)).readElements(elements));
    }

    private void compareWithEach(int row) {
        verdicts.reset(everyElement.size());
        if (!everyElement.isEmpty()) {
            operator.apply(new Vector[] {candidate.value(), elements}, everyElement, verdicts, context);
        }
        for (int i = 0; i < everyElement.size(); i++) {
            if (!verdicts.isNull(i) && verdicts.getBoolean(i) != all) {
                result.setBoolean(row, !all);
                return;
            }
        }
        if (verdicts.mayHaveNulls()) {
            result.setNull(row);
        } else {
            result.setBoolean(row, all);
        }
    }
}
