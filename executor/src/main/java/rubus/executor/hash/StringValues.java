package rubus.executor.hash;

import rubus.storage.value.KeyForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Values that are told apart by bytes: their own if those decide equality, and otherwise their keys'.
///
/// Each entry of a dictionary vector is looked up once, however many rows and batches show it.
final class StringValues implements ValueTable {
    /// Below this size the slots are in the processor's cache anyway.
    private static final int FEWEST_TO_PREFETCH = 1 << 15;

    private final BytesTable table = new BytesTable();
    private final Object identity = new Object();

    @Override
    public void look(Reader reader, Vector values, Selection rows, int[] numbers, boolean add) {
        int[] codes = values.codes();
        if (codes != null && rows.size() > 1) {
            lookBySlot(reader, values, codes, rows, numbers, add);
        } else if (reader.type.keyForm() == KeyForm.BYTES && !values.mayHaveNulls()) {
            lookTogether(reader, (BytesVector) values, rows, numbers, add);
        } else {
            for (int i = 0; i < rows.size(); i++) {
                numbers[i] = look(reader, values, rows.row(i), add);
            }
        }
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public long retainedBytes() {
        return table.retainedBytes();
    }

    private void lookBySlot(
            Reader reader, Vector values, int[] codes, Selection selection, int[] numbers, boolean add) {
        // What was absent may have been added since.
        if (reader.memoTable != identity || (!add && reader.memoSize != table.size())) {
            reader.memo.forget();
            reader.memoTable = identity;
            reader.memoSize = table.size();
        }
        int[] known = reader.memo.numbersFor(values);
        int[] rows = selection.rows();
        int least = add ? 0 : KeyTable.ABSENT;
        for (int i = gather(known, codes, selection, numbers) >= least ? selection.size() : 0;
                i < selection.size();
                i++) {
            int number = known[codes[rows[i]]];
            if (number < least) {
                number = look(reader, values, rows[i], add);
                known[codes[rows[i]]] = number;
            }
            numbers[i] = number;
        }
    }

    /// Sets each row's number to what is remembered for its slot, and returns the least.
    private static int gather(int[] known, int[] codes, Selection selection, int[] numbers) {
        int count = selection.size();
        if (selection.isDense()) {
            for (int i = 0; i < count; i++) {
                numbers[i] = known[codes[i]];
            }
        } else {
            int[] rows = selection.rows();
            for (int i = 0; i < count; i++) {
                numbers[i] = known[codes[rows[i]]];
            }
        }
        int least = 0;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, numbers[i]);
        }
        return least;
    }

    private void lookTogether(Reader reader, BytesVector values, Selection selection, int[] numbers, boolean add) {
        int[] rows = selection.rows();
        int[] hashes = reader.ints;
        for (int i = 0; i < selection.size(); i++) {
            hashes[i] = BytesTable.hash(values.get(rows[i]));
        }
        if (table.size() >= FEWEST_TO_PREFETCH) {
            reader.touched = table.touch(hashes, selection.size());
        }
        for (int i = 0; i < selection.size(); i++) {
            numbers[i] = table.look(values.get(rows[i]), hashes[i], add);
        }
    }

    private int look(Reader reader, Vector values, int row, boolean add) {
        if (values.isNull(row)) {
            return table.blank(add);
        }
        Bytes key =
                reader.type.keyForm() == KeyForm.BYTES ? ((BytesVector) values).get(row) : reader.encode(values, row);
        return table.look(key, BytesTable.hash(key), add);
    }
}
