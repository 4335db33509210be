package rubus.executor.operator;

import java.util.BitSet;
import java.util.List;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Representation;

/// One row as it is before and after an update or a delete, for the rules that need more of it than the statement
/// assigns. Each image is the only row of a batch in the table's column order, valid until the next [#read].
final class RowImages {

    private final int[] fetched;
    private final int[] assigned;
    private final VersionReader reader;
    private final Batch old;
    private final Batch updated;
    private final Batch assignedValues;
    private final int[] oneRow = new int[1];

    /// @param wanted the columns that the images must have, besides those that are assigned
    RowImages(Operation.Modify modify, BitSet wanted) {
        TableReference target = modify.target();
        List<Representation> layout = target.table().columns().stream()
                .map(column -> column.type().type().representation())
                .toList();
        fetched = wanted.stream().toArray();
        assigned = modify.values().keySet().stream().mapToInt(Integer::intValue).toArray();
        reader = new VersionReader(new TableColumns(
                target, wanted.stream().<Variable>mapToObj(target::column).toList()));
        old = Batch.of(layout);
        updated = Batch.of(layout);
        assignedValues = Batch.of(layout);
        old.setSize(1);
        updated.setSize(1);
    }

    /// The version at an address.
    Batch read(long address) {
        Batch version = reader.read(address);
        for (int i = 0; i < fetched.length; i++) {
            old.setColumn(fetched[i], version.column(i));
            updated.setColumn(fetched[i], version.column(i));
        }
        return old;
    }

    /// The version that was last read, with the assigned columns of a row of `values`.
    Batch updated(Batch values, int row) {
        oneRow[0] = row;
        for (int column : assigned) {
            assignedValues.column(column).gather(values.column(column), oneRow, 1);
            updated.setColumn(column, assignedValues.column(column));
        }
        return updated;
    }
}
