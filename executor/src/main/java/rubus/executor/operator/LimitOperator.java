package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Scope;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// OFFSET, LIMIT and WITH TIES.
final class LimitOperator extends Transform {
    private final LimitBounds bounds;
    private final @Nullable KeyChange ties;
    private final boolean keepsOffset;
    private final RowPicker picker;
    private final Selection kept = new Selection();
    private long toSkip;
    private long toGive;
    private boolean satisfied;

    LimitOperator(Operation.Limit limit, Layout input, Layout output, Scope scope) {
        bounds = new LimitBounds(limit, scope);
        ties = limit.ties().isEmpty() ? null : new KeyChange(limit.ties(), input);
        keepsOffset = limit.keepsOffset();
        picker = new RowPicker(input, output);
    }

    @Override
    public void open() {
        toSkip = bounds.offset();
        toGive = bounds.count();
        satisfied = toGive == 0;
    }

    @Override
    Batch apply(Batch input) {
        int row = (int) Math.min(toSkip, input.size());
        toSkip -= row;
        kept.clear(input.size());
        for (int skipped = 0; keepsOffset && skipped < row; skipped++) {
            kept.add(skipped);
        }
        for (; row < input.size() && !satisfied; row++) {
            if (toGive > 0) {
                toGive--;
                satisfied = toGive == 0 && ties == null;
                if (toGive == 0 && ties != null) {
                    ties.changesAt(input, row);
                }
            } else if (ties != null && ties.changesAt(input, row)) {
                satisfied = true;
                break;
            }
            kept.add(row);
        }
        return picker.pick(input, kept);
    }

    @Override
    public boolean isSatisfied() {
        return satisfied;
    }
}
