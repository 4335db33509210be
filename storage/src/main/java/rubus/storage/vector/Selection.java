package rubus.storage.vector;

/// The rows of a batch that a computation applies to, in rising order: all below some count, or a list.
public final class Selection {
    private static final byte[] NO_MARKS = {};

    private int[] rows = new int[1];
    private byte[] marks = NO_MARKS;
    private int size;
    private boolean dense;
    /// How many entries at the start of the list are known to be their own indexes.
    private int counted;

    /// A selection of the rows below `count`.
    public static Selection firstRows(int count) {
        Selection selection = new Selection();
        selection.selectFirst(count);
        return selection;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /// Whether the selected rows are known to be exactly those below [#size].
    public boolean isDense() {
        return dense;
    }

    /// The `index`th selected row.
    public int row(int index) {
        return dense ? index : rows[index];
    }

    /// One more than the last selected row: the room that a result vector needs.
    public int bound() {
        return size == 0 ? 0 : row(size - 1) + 1;
    }

    /// The selected rows, in the first [#size] entries.
    public int[] rows() {
        if (dense && counted < size) {
            rows = rows.length < size ? new int[Math.max(size, 2 * rows.length)] : rows;
            for (counted = 0; counted < size; counted++) {
                rows[counted] = counted;
            }
        }
        return rows;
    }

    public void selectFirst(int count) {
        size = count;
        dense = true;
    }

    public void selectRange(int first, int count) {
        int[] list = listFor(count);
        for (int i = 0; i < count; i++) {
            list[i] = first + i;
        }
        setSize(count);
    }

    /// Selects nothing, and makes room to [#add] up to `capacity` rows.
    public void clear(int capacity) {
        if (rows.length < capacity) {
            rows = new int[Math.max(capacity, 2 * rows.length)];
        }
        size = 0;
        counted = 0;
        dense = false;
    }

    /// Like [#clear], but hands out the list, for the caller to fill in and then to [#setSize].
    public int[] listFor(int capacity) {
        clear(capacity);
        return rows;
    }

    public void setSize(int count) {
        size = count;
        dense = count > 0 && rows[count - 1] == count - 1;
    }

    public void selectAll(Selection other) {
        System.arraycopy(other.rows(), 0, listFor(other.size), 0, other.size);
        setSize(other.size);
    }

    /// Selects those of `all` that are not in `part`, which is a part of them. Neither may be this selection.
    public void selectRest(Selection all, Selection part) {
        int[] from = all.rows();
        int[] taken = part.rows();
        int[] rest = listFor(all.size);
        // Marks, unlike a merge of the two lists, let the processor work on many rows at once.
        marks = marks.length < all.bound() ? new byte[Math.max(all.bound(), 2 * marks.length)] : marks;
        for (int i = 0; i < part.size; i++) {
            marks[taken[i]] = 1;
        }
        int count = 0;
        for (int i = 0; i < all.size; i++) {
            rest[count] = from[i];
            count += 1 - marks[from[i]];
            marks[from[i]] = 0;
        }
        setSize(count);
    }

    public void add(int row) {
        rows[size++] = row;
    }
}
