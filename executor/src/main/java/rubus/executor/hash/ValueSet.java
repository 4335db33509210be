package rubus.executor.hash;

import java.util.List;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The right side of an IN: a set of values, with SQL's three-valued test for membership.
public final class ValueSet {
    private final ValueType type;
    private final KeyTable.Probe members;

    private final Batch column = new Batch(new Vector[1]);
    private KeyTable table;
    private boolean hasNull;

    public ValueSet(ValueType memberType) {
        type = memberType;
        members = new KeyTable.Probe(List.of(memberType));

        table = KeyTable.of(List.of(memberType));
    }

    public long retainedBytes() {
        return table.retainedBytes();
    }

    public void clear() {
        table = KeyTable.of(List.of(type));
        hasNull = false;
    }

    public void add(Vector values, Selection rows) {
        column.setColumn(0, values);
        table.add(members, column, rows);
        for (int i = 0; values.mayHaveNulls() && i < rows.size(); i++) {
            hasNull |= values.isNull(rows.row(i));
        }
    }

    /// Sets each selected row of `result` to `value IN (members)`, or to its negation.
    ///
    /// @param probe the calling thread's own, for a type that shares the members' key encoding
    public void test(KeyTable.Probe probe, Vector values, Selection rows, boolean negated, LongVector result) {
        int[] numbers = table.find(probe, new Batch(values), rows);
        if (!hasNull && !values.mayHaveNulls()) {
            int[] listed = rows.rows();
            for (int i = 0; i < rows.size(); i++) {
                result.set(listed[i], (numbers[listed[i]] >>> (Integer.SIZE - 1)) ^ (negated ? 0 : 1));
            }
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            boolean found = numbers[row] != KeyTable.ABSENT;
            if (table.size() > 0 && (values.isNull(row) || (hasNull && !found))) {
                result.setNull(row);
            } else {
                result.setBoolean(row, found != negated);
            }
        }
    }
}
