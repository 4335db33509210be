package rubus.storage.btree;

import java.util.List;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// The keys of an index that satisfy some SQL conditions. It is reusable, and starts as all keys.
///
/// Fix any number of leading columns, in order, with [#equalTo] or [#isNull]. Then bound the next column any number
/// of times. Bounds are on values, whichever way the column is ordered. As in SQL, nothing compares with a NULL.
public final class KeyRange {
    private final List<KeyColumn> columns;
    private final BytesBuilder key = new BytesBuilder();
    private final Position low = new Position();
    private final Position high = new Position();
    private final Position candidate = new Position();
    private int fixedColumns;
    private int fixedBytes;
    private boolean comparesWithNull;

    public KeyRange(List<KeyColumn> columns) {
        this.columns = columns;
        clear();
    }

    /// Makes the range all keys again.
    public KeyRange clear() {
        key.clear();
        fixedColumns = 0;
        comparesWithNull = false;
        return spanPrefix();
    }

    public KeyRange equalTo(Vector values, int row) {
        comparesWithNull |= values.isNull(row);
        columns.get(fixedColumns++).write(values, row, key);
        return spanPrefix();
    }

    public KeyRange isNull() {
        columns.get(fixedColumns++).writeNull(key);
        return spanPrefix();
    }

    public KeyRange isNotNull() {
        KeyColumn column = columns.get(fixedColumns);
        column.writeNull(key);
        return narrow(column.nullsFirst(), false);
    }

    public KeyRange greaterThan(Vector values, int row, boolean orEqual) {
        return bound(values, row, true, orEqual);
    }

    public KeyRange lessThan(Vector values, int row, boolean orEqual) {
        return bound(values, row, false, orEqual);
    }

    public boolean isEmpty() {
        return comparesWithNull || !low.precedes(high);
    }

    /// No key of the range sorts before these bytes. They are empty if there is no such bound.
    public Bytes lowPrefix() {
        return low.prefix();
    }

    /// No key of the range sorts after all that begin with these bytes.
    public Bytes highPrefix() {
        return high.prefix();
    }

    Position low() {
        return low;
    }

    Position high() {
        return high;
    }

    private KeyRange spanPrefix() {
        fixedBytes = key.length();
        low.set(key.view(), false);
        high.set(key.view(), true);
        return this;
    }

    private KeyRange bound(Vector values, int row, boolean fromBelow, boolean inclusive) {
        comparesWithNull |= values.isNull(row);
        KeyColumn column = columns.get(fixedColumns);
        column.write(values, row, key);
        return narrow(fromBelow != column.descending(), inclusive).isNotNull();
    }

    /// Moves one end to the key that has just been written, if that makes the range smaller.
    private KeyRange narrow(boolean lowEnd, boolean inclusive) {
        candidate.set(key.view(), lowEnd != inclusive);
        if (lowEnd ? low.precedes(candidate) : candidate.precedes(high)) {
            (lowEnd ? low : high).set(candidate);
        }
        key.truncate(fixedBytes);
        return this;
    }
}
