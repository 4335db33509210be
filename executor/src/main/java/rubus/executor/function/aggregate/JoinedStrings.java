package rubus.executor.function.aggregate;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// `string_agg`. It keeps the first value's delimiter too, which is needed if the state is merged behind another.
final class JoinedStrings implements GroupState<JoinedStrings> {
    private static final int OVERHEAD_BYTES = 64;
    private static final int EMPTY = -1;

    private final BytesBuilder joined = new BytesBuilder();
    private int firstDelimiterLength = EMPTY;

    @Override
    public void add(Vector[] arguments, int row) {
        if (arguments[0].isNull(row)) {
            return;
        }
        if (!arguments[1].isNull(row)) {
            joined.append(((BytesVector) arguments[1]).get(row));
        }
        if (firstDelimiterLength == EMPTY) {
            firstDelimiterLength = joined.length();
        }
        joined.append(((BytesVector) arguments[0]).get(row));
    }

    @Override
    public void merge(JoinedStrings other) {
        if (firstDelimiterLength == EMPTY) {
            firstDelimiterLength = other.firstDelimiterLength;
        }
        joined.append(other.joined.view());
    }

    @Override
    public @Nullable Object result() {
        return firstDelimiterLength == EMPTY ? null : joined.view().slice(firstDelimiterLength, joined.length());
    }

    @Override
    public long retainedBytes() {
        return OVERHEAD_BYTES + (long) joined.array().length;
    }
}
