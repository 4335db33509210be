package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.IndexTraits;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.expression.Evaluator;
import rubus.storage.relation.IndexFormula;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Evaluates the expressions and the predicate of an index for storage.
public final class IndexExpressions implements IndexFormula {
    private final @Nullable Evaluator predicate;
    private final List<Evaluator> parts;
    private final Selection listed = new Selection();
    private final Vector[] values;

    private IndexExpressions(TableDescriptor table, int index, FunctionContext context) {
        RowFormulas formulas = new RowFormulas(table, context);
        IndexTraits traits = requireNonNull(table.index(index)).traits();
        predicate = traits.predicate() == null ? null : formulas.compileForIndex(traits.predicate());
        parts = traits.expressions().stream()
                .map(part -> formulas.compileForIndex(part.expression()))
                .toList();
        values = new Vector[parts.size()];
    }

    public static IndexFormula.Compiler compiler(FunctionContext context) {
        return (table, index) ->
                new IndexExpressions(requireNonNull(context.catalog().describe(table)), index, context);
    }

    @Override
    public Selection listed(Batch rows, Selection which) {
        if (predicate == null) {
            return which;
        }
        predicate.select(rows, which, listed);
        return listed;
    }

    @Override
    public Vector[] values(Batch rows, Selection which) {
        for (int i = 0; i < values.length; i++) {
            values[i] = parts.get(i).evaluate(rows, which);
        }
        return values;
    }
}
