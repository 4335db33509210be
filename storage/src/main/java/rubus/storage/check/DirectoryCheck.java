package rubus.storage.check;

import static rubus.storage.file.RelationFile.COORDINATOR;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rubus.storage.buffer.PagedFile;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.FileSystem;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.relation.IndexBuilder;
import rubus.storage.relation.IndexSpec;
import rubus.storage.relation.Shard;
import rubus.storage.relation.StoredRelation;
import rubus.storage.sort.Workspace;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.Table;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.BatchSource;

/// One check of a data directory. Show it everything that the catalog lists, and then [#finish] it.
public final class DirectoryCheck {
    /// The files of a relation all begin with its node.
    private static final Pattern RELATION_FILE = Pattern.compile("(\\d+)(?:[._].*)?");

    private final StorageEngine engine;
    private final Consumer<SqlException> problems;

    /// The main forks of the relations so far.
    private final Set<Path> claimed = new HashSet<>();

    private boolean knowsAllRelations = true;

    public DirectoryCheck(StorageEngine engine, Consumer<SqlException> problems) {
        this.engine = engine;
        this.problems = problems;
    }

    /// Checks a table and its indexes. Its TOAST table and side tables are relations of their own.
    public void table(StoredRelation relation, Snapshot snapshot, Workspace workspace) {
        boolean isReadable = true;
        for (Shard shard : relation.shards(COORDINATOR)) {
            isReadable &= pages(shard.table().spec().file()) && attempt(() -> readRows(shard.table(), snapshot));
        }
        for (IndexSpec index : relation.spec().indexes()) {
            boolean isComparable = isReadable && index.state() == IndexSpec.State.VALID;
            for (Shard shard : relation.shards(COORDINATOR)) {
                RelationFile file = shard.tree(index).file().relation();
                if (index.state() != IndexSpec.State.DECLARED
                        || engine.buffers().exists(file)) {
                    isComparable &= pages(file);
                }
            }
            if (isComparable) {
                attempt(() -> new IndexBuilder(relation, index, workspace, (_, _, _) -> {
                            throw new IllegalStateException("nothing is inserted");
                        })
                        .verify(snapshot));
            }
        }
    }

    /// Checks the pages of a relation's forks, and returns whether they are sound.
    public boolean pages(RelationFile relation) {
        claimed.add(engine.directory().resolve(relation.path(Fork.MAIN)));
        boolean isSound = true;
        for (Fork fork : Fork.values()) {
            PagedFile file = engine.buffers().file(relation, fork);
            isSound &= attempt(() -> IntStream.range(0, file.blockCount())
                    .forEach(block -> file.pin(block).unpin()));
        }
        return isSound;
    }

    /// Reads a part of the catalog. If that fails, no file can be called an orphan.
    public void readCatalog(Runnable work) {
        knowsAllRelations &= attempt(work);
    }

    /// Checks the logs of transactions, and looks for the files that no relation has claimed.
    public void finish() {
        attempt(engine::verifyTransactionLogs);
        if (knowsAllRelations) {
            Stream.of("global", "base", "segments")
                    .map(engine.directory()::resolve)
                    .forEach(this::findOrphans);
        }
    }

    private static void readRows(Table table, Snapshot snapshot) {
        table.verify(snapshot);
        List<ScanColumn> columns = IntStream.range(0, table.spec().columns().size())
                .filter(column -> !table.spec().columns().get(column).dropped())
                .<ScanColumn>mapToObj(ScanColumn.Value::new)
                .toList();
        try (BatchSource rows = table.scan(snapshot, columns)) {
            while (rows.next() != null) {
                snapshot.transaction().cancellation().check();
            }
        }
    }

    private void findOrphans(Path directory) {
        FileSystem fileSystem = engine.fileSystem();
        for (Path entry : fileSystem.list(directory)) {
            Matcher name = RELATION_FILE.matcher(entry.getFileName().toString());
            boolean isRelations = name.matches();
            if (fileSystem.isDirectory(entry) && (!isRelations || name.end(1) == name.end())) {
                findOrphans(entry);
            } else if (isRelations && !claimed.contains(directory.resolve(name.group(1)))) {
                problems.accept(new SqlException(
                        SqlState.DATA_CORRUPTED,
                        "file \"" + engine.directory().relativize(entry) + "\" belongs to no relation"));
            }
        }
    }

    private boolean attempt(Runnable step) {
        try {
            step.run();
            return true;
        } catch (SqlException e) {
            problems.accept(e);
            return false;
        }
    }
}
