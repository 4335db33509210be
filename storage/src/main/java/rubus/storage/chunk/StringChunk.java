package rubus.storage.chunk;

import org.jspecify.annotations.Nullable;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// Byte strings, end to end in one array.
final class StringChunk extends Chunk {
    private final byte[] bytes;

    /// Where each value begins, and the last ends.
    private final int[] offsets;

    StringChunk(@Nullable ValueType type, BytesVector source, int count) {
        super(type, source, count);
        offsets = new int[count + 1];
        for (int row = 0; row < count; row++) {
            offsets[row + 1] = Math.addExact(offsets[row], source.isNull(row) ? 0 : source.length(row));
        }
        bytes = new byte[offsets[count]];
        for (int row = 0; row < count; row++) {
            if (!source.isNull(row)) {
                System.arraycopy(source.array(row), source.offset(row), bytes, offsets[row], source.length(row));
            }
        }
    }

    @Override
    void read(Rows rows, ChunkReader reader) {
        BytesVector out = (BytesVector) reader.reset(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.get(i);
            out.refer(i, bytes, offsets[row], offsets[row + 1] - offsets[row]);
        }
        markNulls(rows, out);
    }

    @Override
    void copyValue(int row, Vector out, int outRow) {
        ((BytesVector) out).refer(outRow, new Bytes(bytes, offsets[row], offsets[row + 1] - offsets[row]));
    }

    @Override
    long valueBytes() {
        return bytes.length + (long) offsets.length * Integer.BYTES;
    }
}
