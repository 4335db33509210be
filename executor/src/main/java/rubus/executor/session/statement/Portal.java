package rubus.executor.session.statement;

import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;

/// A statement with values for its parameters, made by a Bind message or by DECLARE, that is read in steps.
public final class Portal {
    /// What `pg_cursors` shows, and what the client is told of the rows.
    ///
    /// @param source null for an empty statement
    /// @param columns null if the statement returns no rows
    /// @param holdable whether it outlives the transaction that made it
    public record Description(
            String name,
            Bytes text,
            @Nullable Source source,
            @Nullable List<OutputColumn> columns,
            Formats formats,
            boolean holdable,
            boolean scrollable,
            Instant created) {}

    private final Description description;
    private final Supplier<Cursor> starter;
    private @Nullable Cursor cursor;
    private boolean spent;
    private boolean lent;

    /// Orders the portals of a session by age.
    long serial;

    /// @param starter called once, when rows are first wanted
    public Portal(Description description, Supplier<Cursor> starter) {
        this.description = description;
        this.starter = starter;
    }

    public Portal(Description description, Cursor cursor) {
        this(description, () -> cursor);
        this.cursor = cursor;
    }

    public Description description() {
        return description;
    }

    public Cursor cursor() {
        if (spent) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "portal \"" + description.name() + "\" cannot be run");
        }
        if (cursor == null) {
            // A command cannot run itself, as FETCH of its own portal would.
            spent = true;
            cursor = starter.get();
            spent = false;
        }
        return cursor;
    }

    /// Lends the cursor to a routine, which may go on after an error. A cursor cannot be read from within its own
    /// query, nor again once that has failed.
    public <T extends @Nullable Object> T read(java.util.function.Function<Cursor, T> reader) {
        Cursor started = cursor();
        spent = true;
        lent = true;
        try {
            T result = reader.apply(started);
            spent = false;
            return result;
        } finally {
            lent = false;
        }
    }

    /// Whether its query is being run for a routine.
    boolean isLent() {
        return lent;
    }

    /// Gives back what the statement holds. The portal cannot be run afterwards.
    public void finish() {
        spent = true;
        if (cursor != null) {
            cursor.close();
        }
    }

    boolean isSpent() {
        return spent;
    }

    boolean reads(int table) {
        return (lent || !spent) && cursor != null && cursor.reads(table);
    }
}
