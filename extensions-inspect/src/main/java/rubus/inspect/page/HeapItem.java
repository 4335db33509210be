package rubus.inspect.page;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.heap.TupleHeader.HAS_NULLS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.heap.TupleHeader;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// One line pointer of a heap page, and the header and values of its tuple as far as those make sense.
record HeapItem(int number, int linePointer, @Nullable Bytes tuple) {
    private static final int COLUMNS = 14;

    /// Decodes bytes of any length that can hold a page header.
    static List<HeapItem> of(Bytes page) {
        if (page.length() < Page.HEADER_BYTES) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "input page too small (" + page.length() + " bytes)");
        }
        int lower = Math.min(LittleEndian.getUnsignedShort(page.array(), page.offset() + Page.LOWER), page.length());
        List<HeapItem> items = new ArrayList<>();
        for (int item = 1; Page.linePointerOffset(item + 1) <= lower; item++) {
            int pointer = LittleEndian.getInt(page.array(), page.offset() + Page.linePointerOffset(item));
            int start = LinePointer.offset(pointer);
            int end = start + LinePointer.length(pointer);
            boolean hasTuple =
                    end - start >= TupleHeader.length(0, false) && start == Page.align(start) && end <= page.length();
            items.add(new HeapItem(item, pointer, hasTuple ? page.slice(start, end) : null));
        }
        return items;
    }

    /// The bytes after the header, or null if the header is not sound.
    @Nullable
    TupleData data() {
        if (tuple == null) {
            return null;
        }
        int dataOffset = TupleHeader.dataOffset(tuple.array(), tuple.offset());
        if (dataOffset < TupleHeader.FIXED_BYTES
                || dataOffset > tuple.length()
                || dataOffset != Page.align(dataOffset)) {
            return null;
        }
        int infomask = TupleHeader.infomask(tuple.array(), tuple.offset());
        int columns = TupleHeader.columnCount(tuple.array(), tuple.offset());
        int bitmapEnd = TupleHeader.FIXED_BYTES + Math.ceilDiv(columns, Byte.SIZE);
        boolean hasBitmap = (infomask & HAS_NULLS) != 0 && bitmapEnd <= dataOffset;
        String bits = hasBitmap ? bitString(tuple.slice(TupleHeader.FIXED_BYTES, bitmapEnd)) : null;
        return new TupleData(tuple.slice(dataOffset, tuple.length()), infomask, columns, bits);
    }

    /// The columns of `heap_page_items`, with `last` in place of `t_data`. No tuple has an OID.
    @Nullable
    Object[] toRow(@Nullable Object last) {
        @Nullable
        Object[] pointer = {
            number, LinePointer.offset(linePointer), LinePointer.state(linePointer), LinePointer.length(linePointer)
        };
        if (tuple == null) {
            return Arrays.copyOf(pointer, COLUMNS);
        }
        byte[] bytes = tuple.array();
        int at = tuple.offset();
        TupleData data = data();
        @Nullable
        Object[] header = {
            LittleEndian.getInt(bytes, at + TupleHeader.XMIN),
            LittleEndian.getInt(bytes, at + TupleHeader.XMAX),
            LittleEndian.getInt(bytes, at + TupleHeader.COMMAND),
            StoredValues.getTid(bytes, at + TupleHeader.CTID),
            LittleEndian.getUnsignedShort(bytes, at + TupleHeader.INFOMASK2),
            TupleHeader.infomask(bytes, at),
            TupleHeader.dataOffset(bytes, at),
            data == null ? null : data.bits(),
            null,
            last
        };
        return Stream.concat(Arrays.stream(pointer), Arrays.stream(header)).toArray();
    }

    private static String bitString(Bytes bitmap) {
        StringBuilder bits = new StringBuilder();
        for (int bit = 0; bit < bitmap.length() * Byte.SIZE; bit++) {
            bits.append(bitmap.at(bit / Byte.SIZE) >> (bit % Byte.SIZE) & 1);
        }
        return bits.toString();
    }
}
