package rubus.storage.value;

import java.util.List;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Turns the leading parts of a key back into values: those before the first part that is [KeyForm#OPAQUE].
public final class KeyDecoder {
    private static final int ALL_BITS = 0xFF;

    private final List<KeyColumn> parts;
    private final int[] sources;
    private final int[] starts;
    private final BytesBuilder scratch = new BytesBuilder();

    /// A decoder that fills its `i`th vector from the part at `sources[i]`.
    public KeyDecoder(List<KeyColumn> parts, int[] sources) {
        this.parts = parts;
        this.sources = sources;
        int needed = 0;
        for (int source : sources) {
            needed = Math.max(needed, source + 1);
        }
        starts = new int[needed];
    }

    /// Which part gives back the values of a column, or −1 if none does.
    public static int sourceOf(List<KeyColumn> parts, int column) {
        for (int i = 0; i < parts.size() && parts.get(i).type().keyForm() != KeyForm.OPAQUE; i++) {
            if (parts.get(i).column() == column) {
                return i;
            }
        }
        return -1;
    }

    /// Adds a key's values to `out` as a new row.
    public void append(Bytes key, Batch out) {
        for (int i = 1; i < starts.length; i++) {
            starts[i] = end(parts.get(i - 1), key, starts[i - 1]);
        }
        int row = out.addRow();
        for (int i = 0; i < sources.length; i++) {
            read(parts.get(sources[i]), key, starts[sources[i]], out.column(i), row);
        }
    }

    private void read(KeyColumn part, Bytes key, int start, Vector out, int row) {
        if (isNull(key, start)) {
            out.setNull(row);
            return;
        }
        int end = end(part, key, start);
        if (out instanceof LongVector longs) {
            long value = at(part, key, start) < Keys.NON_NEGATIVE ? -1 : 0;
            for (int i = start + 1; i < end; i++) {
                value = value << Byte.SIZE | at(part, key, i);
            }
            longs.set(row, value);
            return;
        }
        scratch.clear();
        int i = start + 1;
        while (i < end - 1) {
            int next = at(part, key, i++);
            scratch.appendByte(next == Keys.ESCAPE ? at(part, key, i++) - 1 : next);
        }
        ((BytesVector) out).set(row, scratch.view());
    }

    private static int end(KeyColumn part, Bytes key, int start) {
        if (isNull(key, start)) {
            return start + 1;
        }
        if (part.type().keyForm() == KeyForm.INTEGER) {
            int first = at(part, key, start);
            return start + 1 + (first < Keys.NON_NEGATIVE ? Keys.NEGATIVE - first : first - Keys.NON_NEGATIVE);
        }
        int last = start + 1;
        while (at(part, key, last) != Keys.TERMINATOR) {
            last++;
        }
        return last + 1;
    }

    private static boolean isNull(Bytes key, int start) {
        int first = Byte.toUnsignedInt(key.at(start));
        return first == 0 || first == ALL_BITS;
    }

    private static int at(KeyColumn part, Bytes key, int index) {
        return Byte.toUnsignedInt(key.at(index)) ^ (part.descending() ? ALL_BITS : 0);
    }
}
