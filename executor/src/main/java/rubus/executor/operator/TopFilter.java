package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.storage.sort.Cutoff;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Turns away rows that a sort with a limit already knows to be too far down.
final class TopFilter implements EarlyFilter {
    private final Expression firstKey;
    private volatile @Nullable Cutoff cutoff;

    TopFilter(Expression firstKey) {
        this.firstKey = firstKey;
    }

    void set(@Nullable Cutoff latest) {
        cutoff = latest;
    }

    @Override
    public Expression subject() {
        return firstKey;
    }

    @Override
    public boolean rejectsNull() {
        return false;
    }

    @Override
    public void select(Vector values, Selection candidates, Selection passed) {
        Cutoff known = cutoff;
        if (known == null) {
            passed.selectAll(candidates);
        } else {
            known.select(values, candidates, passed);
        }
    }
}
