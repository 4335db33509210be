package rubus.executor.function.json;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.JsonValue;
import rubus.catalog.type.json.Jsonb;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// A change at the end of a path into a `jsonb`.
///
/// @param operand the value to put there, unless the action deletes
record PathEdit(Action action, List<@Nullable Bytes> path, Jsonb operand) {
    enum Action {
        DELETE,
        REPLACE,
        /// Replaces, or adds the last step if only that is missing.
        SET,
        INSERT_BEFORE,
        INSERT_AFTER,
        /// Replaces, or adds every step that is missing and pads arrays with nulls.
        ASSIGN
    }

    Jsonb apply(Jsonb root) {
        return path.isEmpty() ? root : edit(root, 0);
    }

    private Jsonb edit(Jsonb value, int level) {
        if (value.kind() == JsonKind.OBJECT) {
            return editObject(value, level);
        }
        if (value.kind() == JsonKind.ARRAY) {
            return editArray(value, level);
        }
        var _ = step(level);
        if (action == Action.ASSIGN) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "cannot replace existing key")
                    .detail("The path assumes key is a composite object, but it is a scalar value.");
        }
        return value;
    }

    private Jsonb editObject(Jsonb object, int level) {
        Bytes key = step(level);
        Jsonb old = object.field(key);
        if (old != null && isLast(level) && inserts()) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "cannot replace existing key")
                    .hint("Try using the function jsonb_set to replace key value.");
        }
        return object.with(key, successor(old, level));
    }

    private Jsonb editArray(Jsonb array, int level) {
        Integer position = JsonValue.position(step(level));
        if (position == null) {
            throw new SqlException(
                    INVALID_TEXT_REPRESENTATION,
                    "path element at position " + (level + 1) + " is not an integer: \"" + step(level) + "\"");
        }
        int size = array.size();
        int index = position < 0 ? size + position : position;
        if (index < 0 && action == Action.ASSIGN) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE,
                    "path element at position " + (level + 1) + " is out of range: " + position);
        }
        boolean replaces = index >= 0 && index < size && !(isLast(level) && inserts());
        int before = Math.clamp(index + (isLast(level) && action == Action.INSERT_AFTER ? 1L : 0L), 0, size);
        Jsonb added = successor(replaces ? array.valueAt(index) : null, level);
        if (action == Action.ASSIGN && index >= ArrayShape.MAX_ELEMENTS) {
            throw ArrayShape.tooLarge();
        }
        return Jsonb.build(out -> {
            out.beginArray();
            array.elements().subList(0, before).forEach(out::value);
            for (int gap = size; action == Action.ASSIGN && gap < index; gap++) {
                out.nullValue();
            }
            if (added != null) {
                out.value(added);
            }
            array.elements().subList(replaces ? before + 1 : before, size).forEach(out::value);
            out.end();
        });
    }

    /// What takes the place of the value that a step leads to. Null stands for no value, before or after.
    private @Nullable Jsonb successor(@Nullable Jsonb old, int level) {
        if (isLast(level)) {
            return action == Action.DELETE || (action == Action.REPLACE && old == null) ? null : operand;
        }
        if (old != null || action != Action.ASSIGN) {
            return old == null ? null : edit(old, level + 1);
        }
        Integer position = JsonValue.position(step(level + 1));
        if (position != null && position < 0) {
            return Jsonb.ofElements(Stream.ofNullable(successor(null, level + 1)));
        }
        return edit(position != null ? Jsonb.ofElements(Stream.empty()) : Jsonb.ofMembers(Stream.empty()), level + 1);
    }

    private Bytes step(int level) {
        Bytes step = path.get(level);
        if (step == null) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "path element at position " + (level + 1) + " is null");
        }
        return step;
    }

    private boolean isLast(int level) {
        return level == path.size() - 1;
    }

    private boolean inserts() {
        return action == Action.INSERT_BEFORE || action == Action.INSERT_AFTER;
    }
}
