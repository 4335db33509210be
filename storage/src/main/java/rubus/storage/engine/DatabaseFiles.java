package rubus.storage.engine;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.storage.append.AppendFile;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.BulkWriter;
import rubus.storage.buffer.PagedFile;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Bytes;

/// All the files of one database, in which no transaction is at work. They are created and removed as those of any
/// relation are, so a crash leaves either all of a copy or none of it.
public record DatabaseFiles(StorageEngine engine, int database) {
    private static final Pattern NAME = Pattern.compile("(?<node>\\d+)(?<suffix>.*)");
    private static final int COPY_BYTES = 1 << 20;

    /// Gives another database the same files, if the transaction commits. Free space maps are only hints, and are left
    /// out.
    public void copyTo(int target, Transaction transaction) {
        relations().forEach((source, appended) -> {
            RelationFile copy = new RelationFile(source.segment(), target, source.node());
            if (appended.isEmpty()) {
                transaction.createFile(copy);
            } else {
                engine.appendFiles().of(copy).create(transaction);
            }
            for (Fork fork : List.of(Fork.MAIN, Fork.VISIBILITY)) {
                copyPages(engine.buffers().file(source, fork), engine.buffers().file(copy, fork), transaction);
            }
            for (String suffix : appended) {
                copyBytes(
                        engine.appendFiles().of(source).file(suffix),
                        engine.appendFiles().of(copy).file(suffix),
                        transaction);
            }
        });
    }

    /// Has the files removed if the transaction commits.
    public void drop(Transaction transaction) {
        relations().forEach((relation, appended) -> {
            if (appended.isEmpty()) {
                transaction.dropFile(relation);
            } else {
                engine.appendFiles().of(relation).drop(transaction);
            }
        });
    }

    /// Removes those of the database's directories that are empty.
    public void removeDirectories() {
        for (int segment = RelationFile.COORDINATOR; segment < engine.segmentCount(); segment++) {
            if (engine.fileSystem().list(directory(segment)).isEmpty()) {
                engine.fileSystem().delete(directory(segment));
            }
        }
    }

    /// Every relation that has been committed has a main file. Each comes with the suffixes of its append files.
    private Map<RelationFile, List<String>> relations() {
        engine.transactions().settleFiles();
        Map<RelationFile, List<String>> relations = new LinkedHashMap<>();
        for (int segment = RelationFile.COORDINATOR; segment < engine.segmentCount(); segment++) {
            for (Path path : engine.fileSystem().list(directory(segment))) {
                Matcher name = NAME.matcher(path.getFileName().toString());
                if (name.matches()) {
                    RelationFile relation =
                            new RelationFile(segment, database, Integer.parseUnsignedInt(name.group("node")));
                    relations
                            .computeIfAbsent(relation, _ -> new ArrayList<>())
                            .addAll(appendFiles(relation, name.group("suffix"), path));
                }
            }
        }
        return relations;
    }

    private List<String> appendFiles(RelationFile relation, String suffix, Path path) {
        if (Arrays.stream(Fork.values()).anyMatch(fork -> path.endsWith(relation.path(fork)))) {
            return List.of();
        }
        if (suffix.startsWith(".")) {
            return List.of(suffix);
        }
        // An empty directory stands for itself, so that it goes with the relation.
        List<String> members = engine.appendFiles().of(relation).list(suffix);
        return members.isEmpty()
                ? List.of(suffix + "/")
                : members.stream().map(member -> suffix + "/" + member).toList();
    }

    private Path directory(int segment) {
        return requireNonNull(engine.directory()
                .resolve(new RelationFile(segment, database, 0).path(Fork.MAIN))
                .getParent());
    }

    private static void copyPages(PagedFile source, PagedFile target, Transaction transaction) {
        BulkWriter writer = target.bulkWriter();
        for (int block = 0; block < source.blockCount(); block++) {
            transaction.cancellation().check();
            try (Buffer buffer = source.pin(block)) {
                writer.write(block, buffer.page());
            }
        }
        writer.finish();
    }

    private static void copyBytes(AppendFile source, AppendFile target, Transaction transaction) {
        if (source.name().endsWith("/") || source.isRetired()) {
            return;
        }
        long size = source.size();
        byte[] buffer = new byte[(int) Math.min(size, COPY_BYTES)];
        target.create(transaction);
        for (long offset = 0; offset < size; offset += buffer.length) {
            transaction.cancellation().check();
            target.write(transaction, offset, new Bytes(buffer, 0, source.read(offset, buffer, 0, buffer.length)));
        }
    }
}
