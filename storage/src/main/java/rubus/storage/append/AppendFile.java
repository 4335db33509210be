package rubus.storage.append;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.storage.file.CachedFile;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.vector.Bytes;
import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalRecord;

/// One file of a [FileFamily]. It reads as empty while it is missing, and the first write creates it.
///
/// Any number of threads may read while one transaction writes.
public final class AppendFile {
    /// A transaction logs this much of what it writes to a file. Beyond that, a sync costs less than writing twice.
    static final int LOGGED_BYTES = 256 * 1024;

    private final AppendFiles owner;
    private final FileFamily family;
    private final FileName name;
    private final CachedFile file;

    /// The whole contents of a new file whose fate may not be durable yet. Changed under this object's lock.
    private volatile byte @Nullable [] held;

    // Guarded by this object.
    private long announcedAt;
    private long lastRecord;

    /// The end of what the records up to `lastRecord` touch.
    private long loggedEnd;

    private long writer;
    private long bytesByWriter;
    private boolean syncIsArranged;

    AppendFile(AppendFiles owner, FileFamily family, FileName name) {
        this.owner = owner;
        this.family = family;
        this.name = name;
        file = owner.files().file(name.path());
    }

    /// The path below the data directory, for messages.
    public String name() {
        return name.path();
    }

    public long size() {
        byte[] contents = held;
        return contents != null ? contents.length : file.size();
    }

    /// Returns the number of bytes read, which is less than `length` only at the end of the file.
    public int read(long position, byte[] into, int offset, int length) {
        byte[] contents = held;
        if (contents == null) {
            return file.readAvailable(position, MemorySegment.ofArray(into).asSlice(offset, length));
        }
        int start = (int) Math.min(position, contents.length);
        int count = Math.min(length, contents.length - start);
        System.arraycopy(contents, start, into, offset, count);
        return count;
    }

    /// Starts the file afresh. It goes again unless the current subtransaction commits.
    public void create(Transaction transaction) {
        if (file.exists()) {
            remove();
        }
        long record = owner.fates().create(transaction, name);
        synchronized (this) {
            announcedAt = record;
            held = new byte[0];
            owner.holding().add(this);
        }
    }

    /// Has the file removed once the current subtransaction has committed and every snapshot sees that.
    public void retire(Transaction transaction) {
        owner.fates().drop(transaction, name);
    }

    /// Whether the file was [created][#create] by a transaction that has not ended.
    public boolean isUncommitted() {
        return owner.fates().isPending(name, false);
    }

    /// Whether the file has been [retired][#retire] and waits for that to commit, or for older snapshots.
    public boolean isRetired() {
        return owner.fates().isPending(name, true);
    }

    /// Writes bytes that are durable by the time the transaction's commit is.
    public synchronized void write(Transaction transaction, long offset, Bytes bytes) {
        long xid = transaction.topXid();
        bytesByWriter = (writer == xid ? bytesByWriter : 0) + bytes.length();
        writer = xid;
        boolean isSmall = bytesByWriter <= LOGGED_BYTES;
        byte[] contents = held;
        if (contents != null && isSmall && offset == contents.length) {
            byte[] longer = Arrays.copyOf(contents, contents.length + bytes.length());
            System.arraycopy(bytes.array(), bytes.offset(), longer, contents.length, bytes.length());
            held = longer;
        } else {
            writeHeld();
            writeToDisk(offset, MemorySegment.ofArray(bytes.array()).asSlice(bytes.offset(), bytes.length()));
        }
        if (isSmall || (isInLog() && offset < loggedEnd) || owner.files().isBeingCopied()) {
            logWrite(offset, bytes);
        } else {
            syncBeforeCommit(transaction);
        }
    }

    /// Gives up the bytes from `size` on, whatever becomes of the transaction that is running.
    public synchronized void truncate(long size) {
        owner.wal().flushAll();
        writeHeld();
        file.truncate(size);
        WalRecord record = new WalRecord();
        name.start(record, RecordType.APPEND_TRUNCATION, Long.BYTES).putLong(size);
        log(record, Long.MAX_VALUE);
    }

    /// Removes the file, whatever becomes of the transaction that is running.
    public void remove() {
        owner.wal().flushAll();
        owner.fates().removeNow(name);
    }

    /// Puts on disk what has been waiting for the file's fate to be durable.
    synchronized void writeHeld() {
        byte[] contents = held;
        if (contents != null) {
            writeToDisk(0, MemorySegment.ofArray(contents));
            held = null;
            owner.holding().remove(this);
        }
    }

    synchronized void delete() {
        held = null;
        owner.holding().remove(this);
        file.delete();
    }

    /// Notes a record that touches the file up to `end`.
    synchronized void loggedAt(long position, long end) {
        loggedEnd = isInLog() ? Math.max(loggedEnd, end) : end;
        lastRecord = position;
    }

    /// Whether recovery could still replay a record about this file.
    synchronized boolean isInLog() {
        return lastRecord > owner.recoveryStart();
    }

    void redoWrite(ByteBuffer body) {
        file.write(body.getLong(), MemorySegment.ofBuffer(body));
    }

    void redoSparseWrite(ByteBuffer body) {
        file.write(body.getLong(), MemorySegment.ofArray(SparseBytes.read(body)));
    }

    void redoTruncation(ByteBuffer body) {
        file.truncate(body.getLong());
    }

    private void writeToDisk(long offset, MemorySegment bytes) {
        owner.wal().flush(Math.max(announcedAt, family.announcedAt()));
        file.write(offset, bytes);
    }

    private void logWrite(long offset, Bytes bytes) {
        WalRecord record = new WalRecord();
        for (int done = 0; done < bytes.length(); done += LOGGED_BYTES) {
            int count = Math.min(LOGGED_BYTES, bytes.length() - done);
            Bytes part = bytes.slice(done, done + count);
            int sparseLength = SparseBytes.length(part);
            if (sparseLength >= 0) {
                SparseBytes.write(
                        part,
                        name.start(record, RecordType.APPEND_SPARSE_WRITE, Long.BYTES + sparseLength)
                                .putLong(offset + done));
            } else {
                name.start(record, RecordType.APPEND_WRITE, Long.BYTES + count)
                        .putLong(offset + done)
                        .put(part.array(), part.offset(), count);
            }
            log(record, offset + done + count);
        }
    }

    private void log(WalRecord record, long end) {
        loggedAt(owner.wal().append(record), end);
    }

    private void syncBeforeCommit(Transaction transaction) {
        if (syncIsArranged) {
            return;
        }
        syncIsArranged = true;
        transaction.addListener(new TransactionListener() {
            @Override
            public void beforeCommit() {
                forgetSync();
                file.sync();
            }

            @Override
            public void aborted() {
                forgetSync();
            }
        });
    }

    private synchronized void forgetSync() {
        syncIsArranged = false;
    }
}
