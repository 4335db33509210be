package rubus.executor.session.statement;

import static rubus.executor.syntax.tree.PortalCommand.Fetch.ALL;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.PortalCommand.Direction;
import rubus.executor.syntax.tree.PortalCommand.Fetch;
import rubus.storage.vector.Batch;

/// FETCH and MOVE. Each is a jump over rows that are not returned, then a run over rows that are. Counts are negative
/// for the backward direction.
public final class Fetching implements Result {
    private final Cursor cursor;
    private long remaining;

    private Fetching(Cursor cursor, long count) {
        this.cursor = cursor;
        this.remaining = count;
    }

    public static Result of(Fetch fetch, Cursor cursor) {
        long count = Math.max(fetch.count(), -ALL);
        if (fetch.move() && count == 0 && fetch.direction() != Direction.ABSOLUTE) {
            return Result.done(cursor.isOnRow() ? "MOVE 1" : "MOVE 0");
        }
        long run = switch (fetch.direction()) {
            case FORWARD -> count == 0 ? jumpBefore(cursor, 0) : count;
            case BACKWARD -> count == 0 ? jumpBefore(cursor, 0) : -count;
            case RELATIVE -> jumpBefore(cursor, count);
            case ABSOLUTE -> jumpBeforeRow(cursor, count);
        };
        return fetch.move() ? Result.done("MOVE " + skip(cursor, run)) : new Fetching(cursor, run);
    }

    @Override
    public @Nullable List<OutputColumn> columns() {
        return cursor.result().columns();
    }

    @Override
    public @Nullable Batch next() {
        if (remaining == 0) {
            return null;
        }
        Batch rows = remaining > 0 ? cursor.forward(remaining) : cursor.backward(-remaining);
        remaining = rows == null ? 0 : remaining - (long) Long.signum(remaining) * rows.size();
        return rows;
    }

    @Override
    public String tag(long rowsRead) {
        return "FETCH " + rowsRead;
    }

    /// Moves next to the row that is `distance` away, and returns the step that reads it.
    private static long jumpBefore(Cursor cursor, long distance) {
        if (distance != 0) {
            skip(cursor, distance - Long.signum(distance));
            return Long.signum(distance);
        }
        if (!cursor.isOnRow()) {
            return 0;
        }
        skip(cursor, -1);
        return 1;
    }

    /// Like [#jumpBefore], for a row counted from the start or, if negative, from the end.
    private static long jumpBeforeRow(Cursor cursor, long row) {
        if (row < 0) {
            skip(cursor, ALL);
            return jumpBefore(cursor, row);
        }
        return jumpBefore(cursor, row - cursor.position());
    }

    private static long skip(Cursor cursor, long count) {
        Fetching skipped = new Fetching(cursor, count);
        long rows = 0;
        for (Batch batch = skipped.next(); batch != null; batch = skipped.next()) {
            rows += batch.size();
        }
        return rows;
    }
}
