package rubus.catalog.type;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// Reads and changes single elements of one array, without walking or copying the others. All of the Java array that
/// holds its bytes must be the caller's own.
public final class ArrayEditor {
    private final DataType elementType;
    private final BytesBuilder element = new BytesBuilder();

    /// Where the first elements begin, if they vary in length.
    private int[] starts = new int[0];

    private int located;

    public ArrayEditor(DataType elementType) {
        this.elementType = elementType;
    }

    /// Must be called when the array has changed by other means.
    public void forget() {
        located = 0;
    }

    /// Sets the first row of `out` to an element, or to NULL if there is none.
    public void read(Bytes bytes, int[] subscripts, Vector out) {
        ArrayValue array = new ArrayValue(elementType, bytes);
        int position = array.position(subscripts);
        if (position < 0) {
            out.setNull(0);
        } else {
            array.read(position, locate(array, position), out);
        }
    }

    /// Replaces an element with the first row of `value`, or adds that after the last.
    ///
    /// @return the changed array; null, with nothing done, if its header would have to change in other ways
    public @Nullable Bytes set(Bytes bytes, int[] subscripts, Vector value) {
        ArrayValue array = new ArrayValue(elementType, bytes);
        int position = array.position(subscripts);
        if (position < 0) {
            return subscripts.length == 1 && subscripts[0] == array.nextSubscript() ? append(bytes, value) : null;
        }
        if (!encode(array, value)) {
            return null;
        }
        int start = locate(array, position);
        int end = array.skip(position, start);
        if (end - start != element.length()) {
            located = Math.min(located, position + 1);
        }
        return splice(bytes, start, end);
    }

    /// Like [#set], for the element after the last.
    public @Nullable Bytes append(Bytes bytes, Vector value) {
        ArrayValue array = new ArrayValue(elementType, bytes);
        if (array.nextSubscript() == ArrayValue.NO_SUBSCRIPT || !encode(array, value)) {
            return null;
        }
        array.lengthen();
        return splice(bytes, bytes.end(), bytes.end());
    }

    /// Puts a value into [#element], unless a NULL is involved or the array would grow too large.
    private boolean encode(ArrayValue array, Vector value) {
        if (array.hasBitmap() || value.isNull(0)) {
            return false;
        }
        element.clear();
        StoredValues.writeAligned(elementType, value, 0, element, 0);
        StoredValues.pad(element, 0, elementType.alignment());
        return element.length() <= Bytes.MAX_LENGTH - array.bytes().length();
    }

    /// Puts [#element] in the place of some bytes.
    private Bytes splice(Bytes bytes, int start, int end) {
        int growth = element.length() - (end - start);
        byte[] array = bytes.array();
        if (growth != 0) {
            int needed = bytes.end() + growth;
            array = needed <= array.length ? array : Arrays.copyOf(array, needed + needed / 2);
            System.arraycopy(array, end, array, end + growth, bytes.end() - end);
        }
        System.arraycopy(element.array(), 0, array, start, element.length());
        return growth == 0 ? bytes : new Bytes(array, bytes.offset(), bytes.length() + growth);
    }

    private int locate(ArrayValue array, int position) {
        if (array.isRegular()) {
            return array.locate(position);
        }
        if (position >= starts.length) {
            starts = Arrays.copyOf(starts, Math.max(position + 1, 2 * starts.length));
        }
        for (; located <= position; located++) {
            starts[located] = located == 0 ? array.locate(0) : array.skip(located - 1, starts[located - 1]);
        }
        return starts[position];
    }
}
