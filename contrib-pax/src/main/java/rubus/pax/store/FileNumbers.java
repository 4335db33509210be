package rubus.pax.store;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import rubus.storage.append.AppendFile;
import rubus.storage.error.SqlException;
import rubus.storage.table.SideRow;
import rubus.storage.table.SideTable;
import rubus.storage.table.TableSpec;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Bytes;

/// Issues a table's file numbers from its row in `pg_pax_fastsequence`, which is changed in place and so never goes
/// back after a rollback. Any thread may use it.
///
/// A number cannot simply be used again once its file is gone, since an index may still hold addresses in it. So the
/// counter starts over only when a vacuum has just cleaned the indexes. The numbers that may still be referred to
/// then are written, as a bitmap, to the file `reserved`, and are passed over in the next round. If that write is
/// torn, each bit is of the old round or the new, and either is safe for the numbers not yet reached.
public final class FileNumbers {
    public static final String TABLE = "pg_pax_fastsequence";

    public static final String COLUMNS = "objid oid, seq int4";

    private static final String RESERVED = "reserved";
    private static final int OWNER = 0;
    private static final int NEXT = 1;

    // Guarded by this object. Null until first needed.
    private @Nullable SideRow row;
    private @Nullable BitSet reserved;

    static void create(Transaction transaction, TableSpec spec) {
        SideTable counters = spec.side(TABLE);
        counters.insert(
                transaction,
                counters.newRow().set(OWNER, Integer.toUnsignedLong(spec.oid())).set(NEXT, 0));
    }

    static void drop(Transaction transaction, TableSpec spec) {
        spec.side(TABLE).delete(transaction, find(transaction, spec));
    }

    /// The next number that has not been issued in this round.
    public synchronized int next(Transaction transaction, Store store) {
        return row(transaction, store).getInt(NEXT);
    }

    /// Sets the next number, whatever becomes of the transaction.
    public synchronized void continueFrom(Transaction transaction, Store store, int number) {
        store.spec().side(TABLE).overwrite(transaction, row(transaction, store).set(NEXT, number));
    }

    /// Starts the next round if half of this one is over.
    ///
    /// @param inUse the numbers that indexes or snapshots may refer to, of those issued before `cleanedUpTo`
    public synchronized void restartIfDue(Transaction transaction, Store store, BitSet inUse, int cleanedUpTo) {
        if (cleanedUpTo < RowAddress.FILE_NUMBERS / 2) {
            return;
        }
        BitSet kept = (BitSet) inUse.clone();
        kept.set(cleanedUpTo, next(transaction, store));
        Bytes bitmap = Bytes.of(Arrays.copyOf(kept.toByteArray(), RowAddress.FILE_NUMBERS / Byte.SIZE));
        transaction.runApart(apart -> store.directory().file(RESERVED).write(apart, 0, bitmap));
        store.forgetCached(_ -> true);
        reserved = kept;
        continueFrom(transaction, store, 0);
    }

    synchronized int issue(Transaction transaction, Store store) {
        int number = reserved(store).nextClearBit(next(transaction, store));
        // The bitmap has no checksum, and so is not trusted with a file that exists.
        while (!reserved(store).isEmpty()
                && store.directory().file(Directory.dataName(number)).size() > 0) {
            number = reserved(store).nextClearBit(number + 1);
        }
        if (number >= RowAddress.FILE_NUMBERS) {
            throw new SqlException(
                            PROGRAM_LIMIT_EXCEEDED, "table \"" + store.spec().name() + "\" has run out of file numbers")
                    .hint("VACUUM the table.");
        }
        continueFrom(transaction, store, number + 1);
        return number;
    }

    private static SideRow find(Transaction transaction, TableSpec spec) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return requireNonNull(spec.side(TABLE).last(snapshot, Integer.toUnsignedLong(spec.oid())));
        }
    }

    private SideRow row(Transaction transaction, Store store) {
        if (row == null) {
            row = find(transaction, store.spec());
        }
        return row;
    }

    private BitSet reserved(Store store) {
        if (reserved == null) {
            AppendFile file = store.directory().file(RESERVED);
            byte[] bitmap = new byte[(int) file.size()];
            file.read(0, bitmap, 0, bitmap.length);
            reserved = BitSet.valueOf(bitmap);
        }
        return reserved;
    }
}
