package rubus.executor.copy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static rubus.executor.copy.LineSplitter.badFormat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// Reads the binary format, whose integers are in network order.
///
/// | part    | content                                                                          |
/// |---------|----------------------------------------------------------------------------------|
/// | header  | the signature, 4 bytes of flags, the 4-byte length of an extension, the extension |
/// | row     | a 2-byte count of fields; for each, a 4-byte length (−1 for NULL) and the value   |
/// | trailer | the count −1                                                                     |
final class BinaryParser implements RowParser {
    static final Bytes SIGNATURE = Bytes.of("PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1));
    static final int TRAILER = -1;
    static final int NULL_LENGTH = -1;

    private static final int HAS_OIDS = 1 << 16;
    private static final int CRITICAL_FLAGS = 0xFFFF0000;
    private static final String CUT_SHORT = "unexpected EOF in COPY data";

    private final Input input;
    private final List<CopyColumn> columns;
    private final TypeContext context;
    private long rowNumber;
    private @Nullable CopyColumn converting;

    BinaryParser(Input input, List<CopyColumn> columns, TypeContext context) {
        this.input = input;
        this.columns = columns;
        this.context = context;
    }

    @Override
    public void readHeader() {
        if (!input.skip(SIGNATURE)) {
            throw badFormat("COPY file signature not recognized");
        }
        int flags = takeInt("invalid COPY file header (missing flags)");
        if ((flags & HAS_OIDS) != 0) {
            throw badFormat("invalid COPY file header (WITH OIDS)");
        }
        if ((flags & CRITICAL_FLAGS) != 0) {
            throw badFormat("unrecognized critical flags in COPY file header");
        }
        String missingLength = "invalid COPY file header (missing length)";
        int extension = takeInt(missingLength);
        if (extension < 0) {
            throw badFormat(missingLength);
        }
        take(extension, "invalid COPY file header (wrong length)");
    }

    @Override
    public boolean readRow(Batch out, int row) {
        rowNumber++;
        if (input.peek(input.position()) < 0) {
            return false;
        }
        int count = new BinaryReader(take(Short.BYTES, CUT_SHORT)).readShort();
        if (count == TRAILER) {
            if (input.peek(input.position()) >= 0) {
                throw badFormat("received copy data after EOF marker");
            }
            return false;
        }
        if (count != columns.size()) {
            throw badFormat("row field count is " + count + ", expected " + columns.size());
        }
        for (int i = 0; i < count; i++) {
            converting = columns.get(i);
            SqlType type = converting.type();
            int length = takeInt(CUT_SHORT);
            if (length == NULL_LENGTH) {
                columns.get(i).type().type().acceptNull(out.column(i), row, context);
            } else if (length < 0) {
                throw badFormat("invalid field size");
            } else {
                type.type().receive(take(length, CUT_SHORT), type.typmod(), out.column(i), row, context);
            }
        }
        converting = null;
        return true;
    }

    @Override
    public long lineNumber() {
        return rowNumber;
    }

    @Override
    public @Nullable Bytes line() {
        return null;
    }

    @Override
    public @Nullable CopyColumn column() {
        return converting;
    }

    @Override
    public @Nullable Bytes value() {
        return null;
    }

    private int takeInt(String ifMissing) {
        return new BinaryReader(take(Integer.BYTES, ifMissing)).readInt();
    }

    /// Memory grows with the bytes that arrive, not with the length that is claimed.
    private Bytes take(int length, String ifMissing) {
        int start = input.position();
        if (!input.reaches((long) start + length)) {
            throw badFormat(ifMissing);
        }
        input.moveTo(start + length);
        return input.slice(start, start + length);
    }
}
