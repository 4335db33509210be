package rubus.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One column of a batch: values in slots, a null bitmap over the slots, and a mapping from rows to slots.
///
/// | form       | slot of row `r` |
/// |------------|-----------------|
/// | flat       | `r`             |
/// | constant   | 0               |
/// | dictionary | `codes[r]`      |
///
/// Readers name rows and so work on every form. A writer calls [#reset], sets each row at most once and in any order,
/// and may then change the form. A new vector is flat and has room for one row.
public abstract sealed class Vector permits LongVector, BytesVector, DecimalVector {
    private static final int FLAT = -1;
    private static final int CONSTANT = 0;

    private long[] nulls = new long[1];
    private boolean mayHaveNulls;
    private int capacity = 1;
    private int rowMask = FLAT;
    private int @Nullable [] codes;
    /// The vector whose slots the rows show: this one, unless it is a [view][#show] of another.
    Vector owner = this;
    /// Counts the resets, and so tells whether the slots still hold what they did.
    private int generation;

    public abstract Representation representation();

    /// Makes the vector flat and free of nulls, with room for `rows` rows. Earlier values are lost.
    public final void reset(int rows) {
        if (mayHaveNulls) {
            Arrays.fill(nulls, 0);
            mayHaveNulls = false;
        }
        rowMask = FLAT;
        codes = null;
        owner = this;
        generation++;
        forgetValues();
        reserve(rows);
    }

    /// Makes room for `rows` rows, keeping the values.
    public final void reserve(int rows) {
        if (rows > capacity) {
            capacity = Math.max(rows, capacity + (capacity >> 1));
            nulls = Arrays.copyOf(nulls, (capacity + Long.SIZE - 1) / Long.SIZE);
            resize(capacity);
        }
    }

    /// Makes every row read as row 0 does.
    public final void makeConstant() {
        rowMask = CONSTANT;
    }

    /// Makes row `r` read as row `codes[r]` did.
    public final void makeDictionary(int[] codes) {
        this.codes = codes;
    }

    public final boolean isFlat() {
        return rowMask == FLAT && codes == null;
    }

    public final boolean isConstant() {
        return rowMask == CONSTANT;
    }

    /// Each row's slot if this is a dictionary vector, and otherwise null.
    public final int @Nullable [] codes() {
        return isConstant() ? null : codes;
    }

    /// One more than the highest slot that a row may have.
    public final int slotCount() {
        return owner.capacity;
    }

    public final boolean mayHaveNulls() {
        return mayHaveNulls;
    }

    public final boolean isNull(int row) {
        if (!mayHaveNulls) {
            return false;
        }
        int slot = slot(row);
        return (owner.nulls[slot >>> 6] & (1L << slot)) != 0;
    }

    public final void setNull(int row) {
        nulls[row >>> 6] |= 1L << row;
        mayHaveNulls = true;
    }

    /// Sets those of the first `count` rows to NULL for which `bits` has a 1, counting from `firstBit`.
    public final void setNulls(long[] bits, int firstBit, int count) {
        for (int row = 0; row < count; row += Long.SIZE) {
            int at = (firstBit + row) >>> 6;
            long next = at + 1 < bits.length ? bits[at + 1] << 1 << ~firstBit : 0;
            addNulls(row, (bits[at] >>> firstBit | next) & (-1L >>> Math.max(Long.SIZE - (count - row), 0)));
        }
    }

    /// Sets those of the first `count` rows to NULL whose entries in `listed`, from `first` on, name a 1 in `bits`.
    public final void setNulls(long[] bits, int[] listed, int first, int count) {
        for (int row = 0; row < count; row += Long.SIZE) {
            long word = 0;
            for (int i = row, end = Math.min(count, row + Long.SIZE); i < end; i++) {
                word |= (bits[listed[first + i] >>> 6] >>> listed[first + i] & 1) << i;
            }
            addNulls(row, word);
        }
    }

    /// Sets the selected rows to NULL where they are in `source`.
    public final void copyNulls(Vector source, Selection selection) {
        if (source.mayHaveNulls && source.isFlat() && selection.isDense()) {
            setNulls(source.nulls, 0, selection.size());
        } else if (source.mayHaveNulls) {
            int[] rows = selection.rows();
            for (int i = 0; i < selection.size(); i++) {
                addNulls(rows[i], source.nullBit(rows[i]) << rows[i]);
            }
        }
    }

    /// Those of `rows` that are not NULL: `rows` itself, or else `scratch`, which may be the same.
    ///
    /// NULLs are often scattered, and a test for them in a loop is then mispredicted. This has no such test.
    public final Selection presentAmong(Selection rows, Selection scratch) {
        if (!mayHaveNulls) {
            return rows;
        }
        int count = rows.size();
        int[] candidates = rows.rows();
        int[] kept = scratch.listFor(count);
        int size = 0;
        for (int i = 0; i < count; i++) {
            int row = candidates[i];
            kept[size] = row;
            size += 1 - (int) nullBit(row);
        }
        scratch.setSize(size);
        return scratch;
    }

    /// Sets `row` to a row of `source`, NULL or not. The value outlives the source.
    public final void copy(int row, Vector source, int sourceRow) {
        if (source.isNull(sourceRow)) {
            setNull(row);
        } else {
            copyValue(row, source, sourceRow);
        }
    }

    /// Like [#copy], but the value may share the source's memory and is valid only as long as the source is.
    public final void refer(int row, Vector source, int sourceRow) {
        if (source.isNull(sourceRow)) {
            setNull(row);
        } else {
            referToValue(row, source, sourceRow);
        }
    }

    /// Sets the `count` rows from `firstRow` on to [copies][#copy] of some rows of `source`.
    ///
    /// @param rows null for the first `count`
    public final void copyRows(int firstRow, Vector source, int @Nullable [] rows, int count) {
        if (!copySlots(firstRow, source, rows, count)) {
            for (int i = 0; i < count; i++) {
                copy(firstRow + i, source, rows == null ? i : rows[i]);
            }
        } else if (source.mayHaveNulls) {
            for (int i = 0; i < count; i++) {
                addNulls(firstRow + i, source.nullBit(rows == null ? i : rows[i]) << (firstRow + i));
            }
        }
    }

    /// Resets this vector to `count` rows, of which row `i` [refers][#refer] to row `rows[i]` of `source`.
    public void gather(Vector source, int[] rows, int count) {
        reset(count);
        copyRows(0, source, rows, count);
    }

    /// Like [#gather], but the vector may only be read, and only until the source is reset. That lets it take any form.
    public void show(Vector source, int[] rows, int count) {
        if (source.isConstant()) {
            reset(1);
            refer(0, source, 0);
            makeConstant();
        } else {
            gather(source, rows, count);
        }
    }

    /// Makes each selected row [refer][#refer] to the same row of `source`.
    public void referRows(Vector source, Selection selection) {
        int[] rows = selection.rows();
        for (int i = 0; i < selection.size(); i++) {
            refer(rows[i], source, rows[i]);
        }
    }

    /// The memory that the vector holds on to.
    public abstract long retainedBytes();

    final int slot(int row) {
        int[] dictionary = codes;
        return dictionary == null ? row & rowMask : dictionary[row];
    }

    private long nullBit(int row) {
        int slot = slot(row);
        return owner.nulls[slot >>> 6] >>> slot & 1;
    }

    private void addNulls(int row, long word) {
        nulls[row >>> 6] |= word;
        mayHaveNulls |= word != 0;
    }

    final int generation() {
        return generation;
    }

    /// Makes row `r` read as slot `slots[r]` of the source's owner does.
    final void makeView(Vector source, int[] slots) {
        reset(0);
        owner = source.owner;
        mayHaveNulls = source.mayHaveNulls;
        codes = slots;
    }

    /// Copies values wholesale, NULL or not, unless they need a closer look.
    abstract boolean copySlots(int firstRow, Vector source, int @Nullable [] rows, int count);

    abstract void resize(int slots);

    abstract void forgetValues();

    abstract void copyValue(int row, Vector source, int sourceRow);

    void referToValue(int row, Vector source, int sourceRow) {
        copyValue(row, source, sourceRow);
    }
}
