package rubus.storage.btree;

import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.Arrays;
import rubus.storage.error.SqlException;
import rubus.storage.value.Tid;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// An entry is a key, then a row's block in four bytes and its line pointer's number in two, high bytes first. No key
/// is a prefix of another, so entries sort by key and then by address.
final class Entries {
    static final int TID_BYTES = 6;

    /// Four of the longest items fit on a page, so that both halves of a split inner page have room to spare.
    static final int MAX_BYTES = 8160;

    private Entries() {}

    /// Makes `out` the entry for a row.
    static void write(String indexName, Bytes key, long tid, BytesBuilder out) {
        int length = key.length() + TID_BYTES;
        if (length > MAX_BYTES) {
            throw new SqlException(
                            PROGRAM_LIMIT_EXCEEDED,
                            "index row size " + length + " exceeds btree maximum " + MAX_BYTES + " for index \""
                                    + indexName + "\"")
                    .hint("Values larger than 1/4 of a buffer page cannot be indexed.");
        }
        out.clear();
        out.append(key);
        out.appendInt(Tid.block(tid));
        out.appendShort(Tid.item(tid));
    }

    static Bytes key(Bytes entry) {
        return entry.slice(0, entry.length() - TID_BYTES);
    }

    static long tid(Bytes entry) {
        long tid = 0;
        for (int i = entry.length() - TID_BYTES; i < entry.length(); i++) {
            tid = tid << Byte.SIZE | Byte.toUnsignedLong(entry.at(i));
        }
        return tid;
    }

    /// The shortest prefix of the entry `right` that sorts after the entry `left`. It is no longer than either.
    static Bytes separator(Bytes left, Bytes right) {
        int common =
                Arrays.mismatch(left.array(), left.offset(), left.end(), right.array(), right.offset(), right.end());
        return right.slice(0, common + 1);
    }
}
