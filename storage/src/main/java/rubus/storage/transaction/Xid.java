package rubus.storage.transaction;

/// Transaction ids. They have 64 bits in memory and never wrap; a page stores the low 32, as `(int) xid`.
///
/// An id whose low half is below [#FIRST_NORMAL] is never assigned.
public final class Xid {
    public static final long INVALID = 0;

    public static final long FIRST_NORMAL = 3;

    private Xid() {}

    /// The id with these low bits that is nearest to `reference`. The special ids stand for themselves.
    public static long widen(int stored, long reference) {
        if (Integer.toUnsignedLong(stored) < FIRST_NORMAL) {
            return stored;
        }
        long xid = reference + (stored - (int) reference);
        return xid < 0 ? Integer.toUnsignedLong(stored) : xid;
    }

    /// The first id from `xid` on that may be assigned.
    static long normalFrom(long xid) {
        return skipReserved(xid, FIRST_NORMAL);
    }

    /// The first id from `id` on whose low half is at least `lowest`.
    static long skipReserved(long id, long lowest) {
        long low = Integer.toUnsignedLong((int) id);
        return low < lowest ? id - low + lowest : id;
    }
}
