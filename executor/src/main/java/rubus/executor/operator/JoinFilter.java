package rubus.executor.operator;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.builtin.Types;
import rubus.executor.hash.KeyFilter;
import rubus.executor.logical.Expression;
import rubus.executor.plan.Operation;
import rubus.storage.filter.Order;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Term;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The values of one key of a hash join's inner rows. Until those are all in memory, it lets everything pass.
final class JoinFilter implements EarlyFilter {
    private static final Order AS_INTEGERS =
            (left, right) -> Long.compare(((LongVector) left).get(0), ((LongVector) right).get(0));

    private final int key;
    private final Expression subject;
    private volatile @Nullable KeyFilter values;

    private JoinFilter(int key, Expression subject) {
        this.key = key;
        this.subject = subject;
    }

    static List<JoinFilter> of(Operation.HashJoin join) {
        return IntStream.range(0, join.filtersOuter() ? join.keys().size() : 0)
                .filter(key -> join.keys().get(key).canFilter())
                .mapToObj(key -> new JoinFilter(key, join.keys().get(key).outer()))
                .toList();
    }

    @Override
    public Expression subject() {
        return subject;
    }

    void learnFrom(JoinTable table) {
        values = table.filterOf(key);
    }

    void forget() {
        values = null;
    }

    @Override
    public boolean rejectsNull() {
        return true;
    }

    @Override
    public void select(Vector column, Selection candidates, Selection passed) {
        KeyFilter known = values;
        if (known == null) {
            passed.selectAll(candidates);
        } else {
            known.select((LongVector) column, candidates, passed);
        }
    }

    @Override
    public ScanFilter summary(Term column) {
        KeyFilter known = values;
        return known == null
                ? new ScanFilter.Unknown()
                : new ScanFilter.And(
                        List.of(bound(column, known.least(), false), bound(column, known.greatest(), true)));
    }

    private static ScanFilter bound(Term column, long value, boolean upper) {
        Term limit = new Term.Constant(Expression.Constant.of(Types.INT8, value).value());
        return new ScanFilter.Comparison(column, limit, AS_INTEGERS, upper, true, !upper, false);
    }
}
