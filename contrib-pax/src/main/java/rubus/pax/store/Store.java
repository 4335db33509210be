package rubus.pax.store;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import rubus.pax.format.FileSource;
import rubus.pax.format.PorcFile;
import rubus.pax.options.PaxOptions;
import rubus.pax.proto.VisimapInformation;
import rubus.storage.append.FileFamily;
import rubus.storage.chunk.Cacheable;
import rubus.storage.chunk.ChunkKey;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.table.TableSpec;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Bytes;

/// One segment's share of a table, under one definition: its manifest, its files and what is cached of them. Any
/// thread may use it.
public final class Store {
    /// The columns under which the chunk cache holds what is not a column.
    private static final int TAIL = -1;

    private static final int VISIMAP = -2;

    /// The cache holds one generation for a file.
    private record Visimap(int generation, BitSet deleted) implements Cacheable {
        @Override
        public long retainedBytes() {
            return deleted.size() / Byte.SIZE;
        }
    }

    /// Totals over the files that had been committed at a version of the shared state.
    private record Totals(long version, long bytes, long smallFiles) {}

    private final StorageEngine engine;
    private final TableSpec spec;
    private final PaxOptions options;
    private final Manifest manifest;
    private final Directory directory;
    private final SharedState shared;
    private volatile Totals totals = new Totals(-1, 0, 0);

    public Store(StorageEngine engine, TableSpec spec) {
        FileFamily family = engine.appendFiles().of(spec.file());
        this.engine = engine;
        this.spec = spec;
        this.options = PaxOptions.of(spec.options(), spec.columns());

        this.directory = new Directory(family);
        this.shared = family.shared(SharedState.class, SharedState::new);
        this.manifest = new Manifest(spec, shared.entries());
    }

    public StorageEngine engine() {
        return engine;
    }

    public TableSpec spec() {
        return spec;
    }

    public PaxOptions options() {
        return options;
    }

    public Manifest manifest() {
        return manifest;
    }

    public Directory directory() {
        return directory;
    }

    public SharedState shared() {
        return shared;
    }

    public void create(Transaction transaction) {
        directory.create(transaction);
        FileNumbers.create(transaction, spec);
    }

    public void drop(Transaction transaction) {
        directory.drop(transaction);
        FileNumbers.drop(transaction, spec);
        forgetCached(_ -> true);
    }

    public ChunkKey key(FileEntry file, int column, int firstRow) {
        return new ChunkKey(spec.file(), file.number(), column, firstRow);
    }

    public PorcFile tail(FileEntry file) {
        ChunkKey key = key(file, TAIL, 0);
        PorcFile tail = engine.chunks().find(key, 0, PorcFile.class);
        if (tail == null) {
            FileSource data = directory.source(Directory.dataName(file.number()));
            tail = PorcFile.read(data, file.length(), file.statistics().getChecksums());
            engine.chunks().put(key, 0, tail);
        }
        return tail;
    }

    /// The rows that a version of a file's entry hides. The set must not be changed.
    public BitSet deleted(FileEntry file) {
        String name = file.visimapName();
        if (name == null) {
            return new BitSet(0);
        }
        ChunkKey key = key(file, VISIMAP, 0);
        Visimap visimap = engine.chunks().find(key, file.xmin(), Visimap.class);
        if (visimap == null || visimap.generation != file.generation()) {
            VisimapInformation about = file.statistics().getVisimap();
            visimap = new Visimap(
                    file.generation(),
                    BitSet.valueOf(
                            directory.source(name).readVerified("bitmap", 0, about.getLength(), about.getChecksum())));
            engine.chunks().put(key, file.xmin(), visimap);
        }
        return visimap.deleted;
    }

    /// Begins to delete rows from the latest version of a file, under the writer lock.
    public Deletion beginDeletion(Transaction transaction, FileEntry latest) {
        return shared.beginDeletion(transaction, latest, deleted(latest));
    }

    /// Gives the latest version of a file a successor that hides `deleted`, and returns it.
    public FileEntry writeVisimap(Transaction transaction, FileEntry latest, BitSet deleted) {
        Bytes bitmap = Bytes.of(deleted.toByteArray());
        String name = Directory.visimapName(latest.number(), latest.generation() + 1, transaction.xid());
        directory.sink(transaction, name).write(0, bitmap);
        FileEntry next = latest.withVisimap(
                name,
                VisimapInformation.newBuilder()
                        .setGeneration(latest.generation() + 1)
                        .setLength(bitmap.length())
                        .setChecksum(FileSource.checksum(bitmap))
                        .setDeletedRows(deleted.cardinality())
                        .build());
        manifest.replace(transaction, next);
        engine.chunks().put(key(next, VISIMAP, 0), transaction.xid(), new Visimap(next.generation(), (BitSet)
                deleted.clone()));
        if (latest.visimapName() != null) {
            directory.file(latest.visimapName()).retire(transaction);
        }
        return next;
    }

    /// Takes the latest versions of files out of the table, under the writer lock.
    public void retire(Transaction transaction, List<FileEntry> latest) {
        for (FileEntry file : latest) {
            manifest.remove(transaction, file);
            file.fileNames().forEach(name -> directory.file(name).retire(transaction));
        }
        shared.atEnd(transaction, () -> {});
    }

    /// Whether a data file that has left the table is still kept for an old snapshot.
    public boolean hasRetiredData() {
        engine.appendFiles().removeRetired();
        return directory.list().stream()
                .filter(name -> name.equals(Directory.dataName(Directory.numberOf(name))))
                .anyMatch(name -> directory.file(name).isRetired());
    }

    /// Fails unless the directory holds exactly the files that the manifest lists, undamaged. Values in TOAST files are
    /// verified by reading them.
    public void verify(Snapshot snapshot) {
        Set<String> listed = new HashSet<>();
        for (FileEntry file : manifest.files(snapshot)) {
            listed.addAll(file.fileNames());
            String name = Directory.dataName(file.number());
            FileSource data = directory.source(name);
            long length = directory.file(name).size();
            if (length != file.length()) {
                throw data.damaged("It has " + length + " bytes instead of " + file.length() + ".");
            }
            PorcFile tail = tail(file);
            for (int group = 0; group < tail.groupCount(); group++) {
                tail.group(group, data, directory.source(Directory.toastName(file.number())))
                        .verify();
            }
            deleted(file);
        }
        for (String name : directory.list()) {
            if (Directory.numberOf(name) >= 0 && !listed.contains(name)) {
                throw new SqlException(
                        SqlState.DATA_CORRUPTED,
                        "file \"" + directory.file(name).name() + "\" is not listed in its table's catalog");
            }
        }
    }

    public Workspace workspace(Transaction transaction, long memoryBytes) {
        return new Workspace(new MemoryBudget(memoryBytes), engine.temporaryFiles(), transaction.cancellation());
    }

    /// Reads the manifest as all that has committed has left it, for a caller that has no transaction.
    public <T> T readCommitted(Function<Snapshot, T> reader) {
        try (Backend backend = engine.transactions().connect(new Cancellation())) {
            Transaction transaction = backend.begin(Isolation.READ_COMMITTED);
            T result = reader.apply(transaction.latestSnapshot());
            transaction.commit();
            return result;
        }
    }

    /// The bytes in the data and TOAST files that are committed, or finished and not yet committed.
    public long bytes() {
        long bytes = totals().bytes;
        for (NewFile file : shared.newFiles().values()) {
            FileEntry entry = file.entry();
            bytes += entry == null ? 0 : entry.bytes();
        }
        return bytes;
    }

    public long smallFiles() {
        return totals().smallFiles;
    }

    /// Frees what the cache holds of the files whose numbers pass a test.
    public void forgetCached(IntPredicate unwanted) {
        engine.chunks().forget(key -> key.relation().equals(spec.file()) && unwanted.test((int) key.file()));
    }

    private Totals totals() {
        long version = shared.version();
        Totals known = totals;
        if (known.version != version) {
            List<FileEntry> files = readCommitted(manifest::files);
            known = new Totals(
                    version,
                    files.stream().mapToLong(FileEntry::bytes).sum(),
                    files.stream().filter(FileEntry::isSmall).count());
            totals = known;
        }
        return known;
    }
}
