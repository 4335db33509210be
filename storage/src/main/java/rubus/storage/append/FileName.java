package rubus.storage.append;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalRecord;

/// Names an append file or, with an empty suffix, all those of a relation.
///
/// In the log it is the relation (12 bytes), the length of the suffix (1) and the suffix.
record FileName(RelationFile relation, String suffix) {
    static FileName readFrom(ByteBuffer source) {
        RelationFile relation = RelationFile.readFrom(source);
        byte[] suffix = new byte[Byte.toUnsignedInt(source.get())];
        source.get(suffix);
        return new FileName(relation, new String(suffix, StandardCharsets.US_ASCII));
    }

    /// Begins a record with this name, and leaves room for `moreBytes`.
    ByteBuffer start(WalRecord record, RecordType type, int moreBytes) {
        ByteBuffer body = record.start(type, RelationFile.ENCODED_BYTES + 1 + suffix.length() + moreBytes);
        relation.writeTo(body);
        return body.put((byte) suffix.length()).put(suffix.getBytes(StandardCharsets.US_ASCII));
    }

    boolean isWholeFamily() {
        return suffix.isEmpty();
    }

    String path() {
        return relation.path(Fork.MAIN) + suffix;
    }
}
