package rubus.storage.vector;

/// The rows of a batch that a computation applies to, in rising order: all below some count, or a list.
public final class Selection {
    private int[] rows = new int[1];
    private int size;
    private boolean dense;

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
        if (dense) {
            int count = size;
            clear(count);
            for (int row = 0; row < count; row++) {
                add(row);
            }
        }
        return rows;
    }

    public void selectFirst(int count) {
        size = count;
        dense = true;
    }

    /// Selects nothing, and makes room to [#add] up to `capacity` rows.
    public void clear(int capacity) {
        if (rows.length < capacity) {
            rows = new int[Math.max(capacity, 2 * rows.length)];
        }
        size = 0;
        dense = false;
    }

    public void add(int row) {
        rows[size++] = row;
    }
}
