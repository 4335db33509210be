package rubus.storage.append;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import rubus.storage.file.FileCache;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.wal.WriteAheadLog;

/// The append files of a data directory. The engine drives their recovery and checkpoints.
///
/// After the file's name, a [RecordType#APPEND_WRITE] record holds an offset (8 bytes) and the bytes written there,
/// a [RecordType#APPEND_SPARSE_WRITE] record the same with [SparseBytes], and a [RecordType#APPEND_TRUNCATION] record
/// the new size (8).
public final class AppendFiles {
    private final FileCache files;
    private final WriteAheadLog wal;
    private final Fates fates = new Fates(this);
    private final Map<RelationFile, FileFamily> families = new ConcurrentHashMap<>();

    /// The files whose contents are in memory and in the log, but not yet on disk.
    private final Set<AppendFile> holding = ConcurrentHashMap.newKeySet();

    private volatile long recoveryStart;
    private volatile @Nullable TransactionManager transactions;

    public AppendFiles(FileCache files, WriteAheadLog wal) {
        this.files = files;
        this.wal = wal;
    }

    /// Does no I/O. The result stays valid until the relation is dropped.
    public FileFamily of(RelationFile relation) {
        return families.computeIfAbsent(relation, _ -> new FileFamily(this, relation));
    }

    /// Removes the [retired][AppendFile#retire] files that no snapshot can need any longer.
    public void removeRetired() {
        fates.removeRetired(requireNonNull(transactions));
    }

    public void redoWrite(ByteBuffer body) {
        file(FileName.readFrom(body)).redoWrite(body);
    }

    public void redoSparseWrite(ByteBuffer body) {
        file(FileName.readFrom(body)).redoSparseWrite(body);
    }

    public void redoTruncation(ByteBuffer body) {
        file(FileName.readFrom(body)).redoTruncation(body);
    }

    public void redoFate(ByteBuffer body) {
        fates.redoFate(body);
    }

    public void redoRemoval(ByteBuffer body) {
        fates.redoRemoval(body);
    }

    /// After the last record, once the outcome of every transaction is known.
    public void finishRecovery(TransactionManager manager) {
        transactions = manager;
        fates.finishRecovery(manager);
        families.clear();
    }

    /// After the redo position has been set, and before the log is flushed and the files are synced.
    public void checkpoint() {
        fates.logPending();
        holding.stream().sorted(Comparator.comparing(AppendFile::name)).toList().forEach(AppendFile::writeHeld);
    }

    public void finishCheckpoint(long redo) {
        recoveryStart = redo;
        families.values().forEach(FileFamily::forgetRemoved);
    }

    AppendFile file(FileName name) {
        return of(name.relation()).file(name.suffix());
    }

    boolean isKnown(RelationFile relation) {
        return families.containsKey(relation);
    }

    void forget(RelationFile relation) {
        families.remove(relation);
    }

    long recoveryStart() {
        return recoveryStart;
    }

    FileCache files() {
        return files;
    }

    WriteAheadLog wal() {
        return wal;
    }

    Fates fates() {
        return fates;
    }

    Set<AppendFile> holding() {
        return holding;
    }
}
