package rubus.storage.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Scratch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The payloads of one column in some rows of a batch, for writers that work a column at a time. Their lengths are
/// known before any is written, and the type is asked its questions once. Values are numbered from 0.
public final class Payloads {
    /// In place of a length.
    public static final int NULL = -1;

    private final ValueType type;
    private final StoredForm form;
    private final int fixedLength;

    /// The payloads that the vector holds in another form, and where each begins.
    private final Scratch encoded = new Scratch();

    private int[] starts = new int[1];
    private int[] lengths = new int[1];
    private @Nullable LongVector scalars;
    private @Nullable BytesVector strings;
    private int[] rows = new int[0];
    private int first;

    public Payloads(ValueType type) {
        this.type = type;
        form = type.storedForm();
        fixedLength = type.length();
    }

    /// Takes `count` selected rows from the `from`th on. Neither they nor the selection may change until [#clear].
    public void load(Vector values, Selection which, int from, int count) {
        if (lengths.length < count) {
            lengths = new int[Math.max(count, 2 * lengths.length)];
            starts = new int[lengths.length];
        }
        rows = which.rows();
        first = from;
        switch (form) {
            case SIGNED, UNSIGNED, FLOAT, TID -> measureScalars((LongVector) values, count);
            case FIXED, VARIABLE -> measureStrings((BytesVector) values, count);
            case PADDED, NUMERIC -> encode(values, count);
        }
    }

    /// Lets go of the vector.
    public void clear() {
        scalars = null;
        strings = null;
        encoded.reset();
    }

    public int length(int index) {
        return lengths[index];
    }

    /// Writes the payload of a value that is not NULL.
    public void copy(int index, byte[] out, int at) {
        int row = rows[first + index];
        if (scalars != null) {
            StoredValues.setScalar(form, fixedLength, scalars.get(row), out, at);
        } else if (strings != null) {
            System.arraycopy(strings.array(row), strings.offset(row), out, at, lengths[index]);
        } else {
            System.arraycopy(encoded.builder().array(), starts[index], out, at, lengths[index]);
        }
    }

    /// Moves each of the first `count` cursors past its value, as [#write] will.
    public void advance(boolean packs, int[] cursors, int count) {
        int alignment = type.alignment();
        int header = headerBytes();
        int longestPacked = longestPacked(packs);
        for (int i = 0; i < count; i++) {
            int length = lengths[i];
            if (length > longestPacked) {
                // Saturated, since a row may be too long for an int before its values are moved out.
                cursors[i] = Math.min(StoredValues.align(cursors[i], alignment) + header + length, Bytes.MAX_LENGTH);
            } else if (length != NULL) {
                cursors[i] += LengthHeader.SHORT_BYTES + length;
            }
        }
    }

    /// Writes each value from `from` up to `to` at its cursor and moves that on. Padding is only stepped over.
    ///
    /// @param packs whether to write as [StoredValues#writePacked] does, and not as [StoredValues#writeAligned]
    public void write(boolean packs, byte[] out, int[] cursors, int from, int to) {
        if (scalars != null) {
            writeScalars(scalars, out, cursors, from, to);
            return;
        }
        int alignment = type.alignment();
        int longestPacked = longestPacked(packs);
        for (int i = from; i < to; i++) {
            int length = lengths[i];
            int at = cursors[i];
            if (length == NULL) {
                continue;
            } else if (length <= longestPacked) {
                LengthHeader.setShort(out, at++, LengthHeader.SHORT_BYTES + length);
            } else {
                at = StoredValues.align(at, alignment);
                if (fixedLength == ValueType.VARIABLE_LENGTH) {
                    LengthHeader.setLong(out, at, LengthHeader.LONG_BYTES + length);
                    at += LengthHeader.LONG_BYTES;
                }
            }
            copy(i, out, at);
            cursors[i] = at + length;
        }
    }

    private void writeScalars(LongVector values, byte[] out, int[] cursors, int from, int to) {
        int alignment = type.alignment();
        for (int i = from; i < to; i++) {
            if (lengths[i] != NULL) {
                int at = StoredValues.align(cursors[i], alignment);
                StoredValues.setScalar(form, fixedLength, values.get(rows[first + i]), out, at);
                cursors[i] = at + fixedLength;
            }
        }
    }

    private int headerBytes() {
        return fixedLength == ValueType.VARIABLE_LENGTH ? LengthHeader.LONG_BYTES : 0;
    }

    private int longestPacked(boolean packs) {
        return packs && fixedLength == ValueType.VARIABLE_LENGTH ? LengthHeader.LONGEST_SHORT_PAYLOAD : NULL;
    }

    private void measureScalars(LongVector values, int count) {
        scalars = values;
        Arrays.fill(lengths, 0, count, fixedLength);
        for (int i = 0; values.mayHaveNulls() && i < count; i++) {
            lengths[i] = values.isNull(rows[first + i]) ? NULL : fixedLength;
        }
    }

    private void measureStrings(BytesVector values, int count) {
        strings = values;
        for (int i = 0; i < count; i++) {
            int row = rows[first + i];
            lengths[i] = values.isNull(row) ? NULL : values.length(row);
        }
    }

    private void encode(Vector values, int count) {
        BytesBuilder out = encoded.builder();
        out.clear();
        for (int i = 0; i < count; i++) {
            int row = rows[first + i];
            starts[i] = out.length();
            if (values.isNull(row)) {
                lengths[i] = NULL;
                continue;
            } else if (values instanceof DecimalVector decimals) {
                StoredNumerics.write(decimals, row, out);
            } else {
                StoredValues.writePayload(type, values, row, out);
            }
            lengths[i] = out.length() - starts[i];
        }
    }
}
