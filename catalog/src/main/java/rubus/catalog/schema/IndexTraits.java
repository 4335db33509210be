package rubus.catalog.schema;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;

/// What an index may have besides a list of columns.
///
/// @param expressions one for each part of the key that is not a column, in order
/// @param predicate the condition on the rows of a partial index
/// @param included the [indexes][ColumnDescriptor#index] of the columns after `INCLUDE`
/// @param patternParts the places in the key that were declared with a [PatternOperatorClass]
public record IndexTraits(
        List<Computed> expressions,
        @Nullable StoredExpression predicate,
        List<Integer> included,
        Map<Integer, PatternOperatorClass> patternParts,
        boolean nullsNotDistinct,
        Timing timing) {
    public static final IndexTraits NONE =
            new IndexTraits(List.of(), null, List.of(), Map.of(), false, Timing.NOT_DEFERRABLE);

    /// An expression in a key, with the name and type of its column in the index.
    public record Computed(StoredExpression expression, String name, SqlType type) {}

    /// The expressions and the predicate.
    public List<StoredExpression> formulas() {
        return Stream.concat(expressions.stream().map(Computed::expression), Stream.ofNullable(predicate))
                .toList();
    }

    /// The columns that the [#formulas] read.
    public List<Integer> formulaColumns() {
        return formulas().stream()
                .flatMap(formula -> formula.columns().stream())
                .distinct()
                .toList();
    }

    public IndexTraits withFormulas(List<Computed> newExpressions, @Nullable StoredExpression newPredicate) {
        return new IndexTraits(newExpressions, newPredicate, included, patternParts, nullsNotDistinct, timing);
    }

    public IndexTraits withIncluded(List<Integer> columns) {
        return new IndexTraits(expressions, predicate, columns, patternParts, nullsNotDistinct, timing);
    }

    public IndexTraits withTiming(Timing newTiming) {
        return new IndexTraits(expressions, predicate, included, patternParts, nullsNotDistinct, newTiming);
    }
}
