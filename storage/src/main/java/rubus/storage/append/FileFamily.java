package rubus.storage.append;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Transaction;

/// The append files of one relation on one segment. Each is named by what follows the relation's node: `.1` for a file
/// beside the empty main one, `_parts/7` for one in a directory. Any thread may use it.
public final class FileFamily {
    private final AppendFiles owner;
    private final RelationFile relation;
    private final Map<String, AppendFile> handles = new ConcurrentHashMap<>();

    /// The handles of removed files, which stay for as long as they have to remember records in the log.
    private final Set<String> removed = ConcurrentHashMap.newKeySet();

    private volatile long announcedAt;

    /// Guarded by this object.
    private @Nullable Object shared;

    FileFamily(AppendFiles owner, RelationFile relation) {
        this.owner = owner;
        this.relation = relation;
    }

    /// Makes the relation's main file. It and all the others go again unless the current subtransaction commits.
    public void create(Transaction transaction) {
        transaction.createFile(relation);
        announcedAt = owner.fates().create(transaction, new FileName(relation, ""));
    }

    /// Has all the relation's files removed if the current subtransaction commits.
    public void drop(Transaction transaction) {
        transaction.dropFile(relation);
        owner.fates().drop(transaction, new FileName(relation, ""));
    }

    /// The handle of a file, which need not exist. It must not be kept once the file has been removed.
    public AppendFile file(String suffix) {
        return handles.compute(suffix, (_, known) -> {
            removed.remove(suffix);
            return known != null ? known : new AppendFile(owner, this, new FileName(relation, suffix));
        });
    }

    /// The names in one of the relation's directories, without new files that are still small and uncommitted.
    public List<String> list(String directorySuffix) {
        return owner.files().list(new FileName(relation, directorySuffix).path());
    }

    /// What all the descriptors of a table share in memory, for as long as it has these files. The first caller makes
    /// it.
    public synchronized <T> T shared(Class<T> kind, Supplier<T> first) {
        if (shared == null) {
            shared = first.get();
        }
        return kind.cast(shared);
    }

    long announcedAt() {
        return announcedAt;
    }

    AppendFile delete(String suffix) {
        AppendFile file = file(suffix);
        file.delete();
        return file;
    }

    void markRemoved(String suffix) {
        removed.add(suffix);
    }

    void forgetRemoved() {
        for (String suffix : List.copyOf(removed)) {
            handles.computeIfPresent(suffix, (_, file) -> !file.isInLog() && removed.remove(suffix) ? null : file);
        }
    }

    void deleteAll() {
        handles.values().forEach(AppendFile::delete);
        String main = relation.path(Fork.MAIN);
        int slash = main.lastIndexOf('/');
        String node = main.substring(slash + 1);
        for (String entry : owner.files().list(main.substring(0, slash))) {
            String suffix = entry.substring(Math.min(node.length(), entry.length()));
            if (entry.startsWith(node + "_")) {
                list(suffix).forEach(member -> delete(suffix + "/" + member));
                delete(suffix);
            } else if (entry.startsWith(node + ".")) {
                delete(suffix);
            }
        }
    }
}
