package rubus.storage.heap;

import rubus.storage.page.Page;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;
import rubus.storage.vector.LittleEndian;

/// The header of a heap tuple, read from a page or from a copy of the tuple that begins at `at`.
///
/// | offset | size | field                                                                          |
/// |--------|------|--------------------------------------------------------------------------------|
/// | 0      | 4    | xmin: the transaction that made the version                                    |
/// | 4      | 4    | xmax: the one that deleted, replaced or locked it, or a multixact              |
/// | 8      | 4    | the command that made or deleted it, or a combo id that stands for both        |
/// | 12     | 6    | ctid: the address of the next version, or else of this one                     |
/// | 18     | 2    | infomask2: the number of columns, and flags                                    |
/// | 20     | 2    | infomask: flags                                                                |
/// | 22     | 1    | where the values begin, a multiple of 8                                        |
/// | 23     |      | only with [#HAS_NULLS]: a bit for each column, set unless its value is NULL    |
public final class TupleHeader {
    public static final int XMIN = 0;
    public static final int XMAX = 4;
    public static final int COMMAND = 8;
    public static final int CTID = 12;
    public static final int INFOMASK2 = 18;
    public static final int INFOMASK = 20;
    public static final int DATA_OFFSET = 22;
    public static final int FIXED_BYTES = 23;

    // The flags of infomask.
    public static final int HAS_NULLS = 0x0001;
    public static final int HAS_VARIABLE_WIDTH = 0x0002;
    public static final int HAS_EXTERNAL = 0x0004;
    public static final int XMAX_KEY_SHARE_LOCK = 0x0010;
    public static final int COMBO_COMMAND = 0x0020;
    public static final int XMAX_EXCLUSIVE_LOCK = 0x0040;
    public static final int XMAX_LOCK_ONLY = 0x0080;
    public static final int XMIN_COMMITTED = 0x0100;
    public static final int XMIN_INVALID = 0x0200;
    public static final int XMAX_COMMITTED = 0x0400;
    public static final int XMAX_INVALID = 0x0800;
    public static final int XMAX_IS_MULTI = 0x1000;
    public static final int MADE_BY_UPDATE = 0x2000;
    public static final int XMAX_SHARE_LOCK = XMAX_KEY_SHARE_LOCK | XMAX_EXCLUSIVE_LOCK;
    public static final int XMIN_FROZEN = XMIN_COMMITTED | XMIN_INVALID;

    // The parts of infomask2.
    public static final int COLUMN_COUNT_MASK = 0x07FF;
    public static final int KEYS_UPDATED = 0x2000;
    public static final int HOT_UPDATED = 0x4000;
    public static final int HEAP_ONLY = 0x8000;

    /// The ctid of a row that went to another segment.
    static final long MOVED_AWAY = Tid.of(-1, 0xFFFD);

    private TupleHeader() {}

    /// The length of a header, padding included.
    public static int length(int columns, boolean hasNulls) {
        return Page.align(FIXED_BYTES + (hasNulls ? Math.ceilDiv(columns, Byte.SIZE) : 0));
    }

    static int xmin(Page page, int at) {
        return page.getInt(at + XMIN);
    }

    static int xmax(Page page, int at) {
        return page.getInt(at + XMAX);
    }

    static int command(Page page, int at) {
        return page.getInt(at + COMMAND);
    }

    static long ctid(Page page, int at) {
        int block = Integer.rotateLeft(page.getInt(at + CTID), Short.SIZE);
        return Tid.of(block, page.getUnsignedShort(at + CTID + Integer.BYTES));
    }

    static int infomask(Page page, int at) {
        return page.getUnsignedShort(at + INFOMASK);
    }

    static int infomask2(Page page, int at) {
        return page.getUnsignedShort(at + INFOMASK2);
    }

    static boolean isHeapOnly(Page page, int at) {
        return (infomask2(page, at) & HEAP_ONLY) != 0;
    }

    static boolean isFrozen(int infomask) {
        return (infomask & XMIN_FROZEN) == XMIN_FROZEN;
    }

    /// Whether xmax may stand for an update or a delete.
    static boolean mayHaveUpdater(int infomask) {
        return (infomask & (XMAX_INVALID | XMAX_LOCK_ONLY)) == 0;
    }

    /// The transaction that updated or deleted the version, however it ended, or [Xid#INVALID].
    static long updater(Page page, int at, TransactionManager transactions) {
        int infomask = infomask(page, at);
        if (!mayHaveUpdater(infomask)) {
            return Xid.INVALID;
        }
        int xmax = xmax(page, at);
        return (infomask & XMAX_IS_MULTI) != 0 ? transactions.multiXacts().updater(xmax) : transactions.widen(xmax);
    }

    /// The command that made a version of `owner`'s.
    static int cmin(Page page, int at, Transaction owner) {
        int command = command(page, at);
        return (infomask(page, at) & COMBO_COMMAND) != 0 ? owner.comboCmin(command) : command;
    }

    /// The command in which `owner` deleted a version.
    static int cmax(Page page, int at, Transaction owner) {
        int command = command(page, at);
        return (infomask(page, at) & COMBO_COMMAND) != 0 ? owner.comboCmax(command) : command;
    }

    /// Sets a hint bit. The shared lock is enough: two threads that race can only lose each other's hints.
    static void hint(Page page, int at, int bit) {
        page.putShort(at + INFOMASK, infomask(page, at) | bit);
    }

    public static int infomask(byte[] tuple, int at) {
        return LittleEndian.getUnsignedShort(tuple, at + INFOMASK);
    }

    public static int columnCount(byte[] tuple, int at) {
        return LittleEndian.getUnsignedShort(tuple, at + INFOMASK2) & COLUMN_COUNT_MASK;
    }

    public static int dataOffset(byte[] tuple, int at) {
        return Byte.toUnsignedInt(tuple[at + DATA_OFFSET]);
    }

    /// Whether a column below [#columnCount] is NULL.
    static boolean isNull(byte[] tuple, int at, int column) {
        return (tuple[at + INFOMASK] & HAS_NULLS) != 0
                && (tuple[at + FIXED_BYTES + (column >>> 3)] & 1 << (column & 7)) == 0;
    }

    /// Fills in what the header of a new tuple says about its values, apart from the bitmap.
    static void describe(byte[] tuple, int at, int columns, int flags) {
        LittleEndian.setShort(tuple, at + INFOMASK2, columns);
        LittleEndian.setShort(tuple, at + INFOMASK, flags);
        tuple[at + DATA_OFFSET] = (byte) length(columns, (flags & HAS_NULLS) != 0);
    }

    static void markPresent(byte[] tuple, int at, int column) {
        tuple[at + FIXED_BYTES + (column >>> 3)] |= (byte) (1 << (column & 7));
    }
}
