package rubus.inspect.page;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.heap.TupleHeader.HAS_NULLS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.inspect.relation.InspectedRelation;
import rubus.storage.compression.ValueCompression;
import rubus.storage.error.SqlException;
import rubus.storage.file.Fork;
import rubus.storage.heap.HeapTable;
import rubus.storage.relation.StoredRelation;
import rubus.storage.table.StoredColumn;
import rubus.storage.toast.ToastPointer;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The values of a tuple, with the parts of its header that are needed to tell them apart. None of it is trusted.
///
/// @param bits the null bitmap as zeros and ones
record TupleData(
        Bytes bytes,
        int infomask,
        int columnCount,
        @Nullable String bits) {
    /// No compression method makes a value smaller than this many times.
    private static final int BEST_COMPRESSION = 256;

    private static final int COMPRESSED_HEADER_BYTES = 8;

    /// Each column's stored bytes, length header included; null for a NULL or a column that the tuple predates.
    ///
    /// @param detoasts whether to show every value of varying length in line, uncompressed and with a long header
    List<@Nullable Bytes> split(InspectedRelation relation, boolean detoasts) {
        checkBits();
        if (relation.isIndex() || !relation.hasStorage()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "only heap AM is supported");
        }
        List<StoredColumn> columns = relation.table().storage().spec().columns();
        if (columnCount > columns.size()) {
            throw corrupt(
                    "number of attributes in tuple header is greater than number of attributes in tuple descriptor");
        }
        // The spare bytes let a header that is cut short be read, and then found too long.
        byte[] data = Arrays.copyOf(bytes.toArray(), bytes.length() + 2 * Long.BYTES);
        List<@Nullable Bytes> values = new ArrayList<>();
        int end = 0;
        for (int column = 0; column < columns.size(); column++) {
            if (column >= columnCount || (bits != null && bits.charAt(column) == '0')) {
                values.add(null);
                continue;
            }
            ValueType type = columns.get(column).type();
            boolean varies = type.length() == ValueType.VARIABLE_LENGTH;
            int start = StoredValues.start(type, data, 0, end);
            end = StoredValues.end(type, data, start);
            if (varies && !hasSoundHeader(data, start)) {
                throw corrupt("first byte of varlena attribute is incorrect for attribute " + column);
            }
            if (end > bytes.length()) {
                throw corrupt("unexpected end of tuple data");
            }
            values.add(
                    varies && detoasts
                            ? detoast(data, start, relation)
                            : Bytes.of(data).slice(start, end));
        }
        if (end != bytes.length()) {
            throw corrupt("end of tuple reached without looking at all its data");
        }
        return values;
    }

    private void checkBits() {
        if ((infomask & HAS_NULLS) == 0) {
            if (bits != null) {
                throw corrupt(
                        "t_bits string is expected to be NULL, but instead it is " + bits.length() + " bytes long");
            }
            return;
        }
        if (bits == null) {
            throw corrupt("t_bits string must not be NULL");
        }
        int expected = StoredValues.align(columnCount, Byte.SIZE);
        if (bits.length() != expected) {
            throw corrupt("unexpected length of t_bits string: " + bits.length() + ", expected " + expected);
        }
        bits.codePoints().filter(bit -> bit != '0' && bit != '1').findFirst().ifPresent(bit -> {
            throw corrupt("invalid character \"" + Character.toString(bit) + "\" in t_bits string");
        });
    }

    private static boolean hasSoundHeader(byte[] data, int at) {
        if (LengthHeader.isExternal(data, at)) {
            return data[at + 1] == LengthHeader.EXTERNAL_SIZE;
        }
        int header =
                LengthHeader.isCompressed(data, at) ? COMPRESSED_HEADER_BYTES : LengthHeader.payload(data, at) - at;
        return LengthHeader.size(data, at) >= header;
    }

    /// Lengths are checked before anything of that length is allocated.
    private static Bytes detoast(byte[] data, int at, InspectedRelation relation) {
        if (LengthHeader.isExternal(data, at)) {
            ToastPointer pointer = ToastPointer.at(data, at);
            HeapTable heap = relation.heap();
            StoredRelation toast = relation.table().storage().toast();
            boolean plausible = toast != null
                    && pointer.storedLength()
                            <= toast.size(Fork.MAIN, relation.context().segment());
            byte[] fetched = plausible ? pointer.fetch(heap.spec().toast()) : null;
            if (fetched == null || !hasSoundHeader(fetched, 0)) {
                throw pointer.lost();
            }
            return detoast(fetched, 0, relation);
        }
        int size = LengthHeader.size(data, at);
        Bytes payload = Bytes.of(data).slice(LengthHeader.payload(data, at), at + size);
        if (LengthHeader.isCompressed(data, at)) {
            if (ValueCompression.rawLength(data, at) > (long) size * BEST_COMPRESSION) {
                throw corrupt("compressed " + ValueCompression.of(data, at).sqlName() + " data is corrupt");
            }
            payload = Bytes.of(ValueCompression.decompress(data, at));
        }
        BytesBuilder value = new BytesBuilder();
        value.extend(LengthHeader.LONG_BYTES);
        value.append(payload);
        LengthHeader.setLong(value.array(), 0, value.length());
        return value.view();
    }

    private static SqlException corrupt(String message) {
        return new SqlException(DATA_CORRUPTED, message);
    }
}
