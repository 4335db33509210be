package rubus.executor.function.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// `min` or `max` of a type that is ordered as its bytes are.
final class StringExtreme implements Accumulator {
    private static final int BYTES_PER_GROUP = 32;

    /// The sign of a better value's comparison with a worse one.
    private final int sign;

    private final Selection present = new Selection();
    private byte[] @Nullable [] best = new byte[0][];
    private long valueBytes;

    StringExtreme(boolean least) {
        sign = least ? -1 : 1;
    }

    @Override
    public void ensureGroups(int count) {
        if (best.length < count) {
            best = Arrays.copyOf(best, Math.max(count, best.length + best.length / 2));
        }
    }

    @Override
    public void add(int @Nullable [] groups, Vector[] arguments, Selection selection) {
        BytesVector values = (BytesVector) arguments[0];
        Selection rows = values.presentAmong(selection, present);
        for (int i = 0; i < rows.size(); i++) {
            offer(groups == null ? 0 : groups[rows.row(i)], values.get(rows.row(i)));
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups, int count) {
        for (int group = 0; group < count; group++) {
            byte[] value = ((StringExtreme) other).best[group];
            if (groups[group] >= 0 && value != null) {
                offer(groups[group], Bytes.of(value));
            }
        }
    }

    private void offer(int group, Bytes value) {
        byte[] kept = best[group];
        if (kept == null || Integer.signum(value.compareTo(Bytes.of(kept))) == sign) {
            valueBytes += value.length() - (kept == null ? 0 : kept.length);
            best[group] = value.toArray();
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            byte[] value = best[firstGroup + row];
            if (value == null) {
                out.setNull(row);
            } else {
                ((BytesVector) out).refer(row, Bytes.of(value));
            }
        }
    }

    @Override
    public void reset() {
        best = new byte[0][];
        valueBytes = 0;
    }

    @Override
    public long retainedBytes() {
        return valueBytes + (long) best.length * BYTES_PER_GROUP;
    }
}
