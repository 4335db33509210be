package rubus.storage.transaction;

import java.nio.ByteBuffer;

/// Where the sequences of ids stood at a checkpoint: no id from a `next` value on has been used before it.
///
/// @param oldestXid no table holds an unfrozen transaction id below this
/// @param oldestMultiXact no table holds a multixact with an updater below this
public record Counters(
        long nextXid, long oldestXid, long nextDistributedXid, long nextMultiXact, long oldestMultiXact, long nextOid) {
    /// Lower object ids belong to built-in objects.
    static final long FIRST_OID = 16384;

    /// The counters of a new data directory.
    public static Counters initial(long firstXid) {
        long xid = Xid.normalFrom(firstXid);
        return new Counters(xid, xid, 1, 1, 1, FIRST_OID);
    }

    public static Counters readFrom(ByteBuffer source) {
        return new Counters(
                source.getLong(),
                source.getLong(),
                source.getLong(),
                source.getLong(),
                source.getLong(),
                source.getLong());
    }

    public void writeTo(ByteBuffer target) {
        target.putLong(nextXid).putLong(oldestXid).putLong(nextDistributedXid);
        target.putLong(nextMultiXact).putLong(oldestMultiXact).putLong(nextOid);
    }
}
