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
    private static final int FEWEST_TO_PREFETCH = 1 << 13;

    private final BytesTable table = new BytesTable();
    private final Object identity = new Object();

    @Override
    public void look(Reader reader, Vector values, Selection rows, int[] numbers, boolean add) {
        int[] codes = values.codes();
        if (codes != null && rows.size() > 1) {
            lookBySlot(reader, values, codes, rows, numbers, add);
        } else {
            lookEach(reader, values, rows.rows(), rows.size(), numbers, add);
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
        if (gather(known, codes, selection, numbers) >= least) {
            return;
        }
        int[] firsts = reader.listed.listFor(selection.size());
        int count = 0;
        for (int i = 0; i < selection.size(); i++) {
            int slot = codes[rows[i]];
            firsts[count] = rows[i];
            count += known[slot] < least ? 1 : 0;
            known[slot] = Math.max(known[slot], least);
        }
        // The memo is wrong until the search has ended, which it may do by failing.
        reader.memoTable = null;
        lookEach(reader, values, firsts, count, numbers, add);
        reader.memoTable = identity;
        for (int i = 0; i < count; i++) {
            known[codes[firsts[i]]] = numbers[i];
        }
        gather(known, codes, selection, numbers);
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

    private void lookEach(Reader reader, Vector values, int[] rows, int count, int[] numbers, boolean add) {
        if (reader.type.keyForm() != KeyForm.BYTES) {
            for (int i = 0; i < count; i++) {
                Bytes key = values.isNull(rows[i]) ? null : reader.encode(values, rows[i]);
                numbers[i] = key == null ? table.blank(add) : table.look(key, key.hash(0), add);
            }
            return;
        }
        BytesVector strings = (BytesVector) values;
        int[] hashes = reader.ints;
        for (int i = 0; i < count; i++) {
            hashes[i] = strings.isNull(rows[i]) ? 0 : strings.get(rows[i]).hash(0);
        }
        if (table.size() >= FEWEST_TO_PREFETCH) {
            table.prefetch(hashes, count, numbers);
        }
        for (int i = 0; i < count; i++) {
            numbers[i] = strings.isNull(rows[i]) ? table.blank(add) : table.look(strings.get(rows[i]), hashes[i], add);
        }
    }
}
