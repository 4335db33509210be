package rubus.storage.buffer;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;

/// Repeats the changes to one share of the pages. No page depends on another, so each share can have a thread.
public final class PageRedo {
    /// Neighbours go to one thread, since they were usually changed by one stretch of the log.
    private static final int BLOCKS_TOGETHER = 4;
    private static final int KNOWN_FILES = 16;

    private final BufferPool pool;
    private final int share;
    private final int shares;
    /// By the low bits of the node.
    private final @Nullable PagedFile[] files = new PagedFile[KNOWN_FILES];

    public PageRedo(BufferPool pool, int share, int shares) {
        this.pool = pool;
        this.share = share;
        this.shares = shares;
    }

    /// Repeats its part of a [RecordType#PAGE_EDIT] record that ends at `lsn`.
    public void edit(ByteBuffer body, long lsn) {
        while (body.hasRemaining()) {
            PagedFile file = readFile(body);
            int block = body.getInt();
            int operationBytes = body.getInt();
            int end = body.position() + operationBytes;
            if (Math.floorMod(file.relation().node() + block / BLOCKS_TOGETHER, shares) == share) {
                PageChange.redo(file, block, body, end, lsn);
            }
            body.position(end);
        }
    }

    /// Repeats a [RecordType#TRUNCATION] record, whose body is the address of the first block that goes. It concerns
    /// all
    /// shares, and none may be at work.
    public void truncate(ByteBuffer body) {
        readFile(body).cut(body.getInt());
    }

    private PagedFile readFile(ByteBuffer source) {
        RelationFile relation = RelationFile.readFrom(source);
        Fork fork = BufferPool.FORKS.get(source.get());
        int slot = relation.node() & (KNOWN_FILES - 1);
        PagedFile file = files[slot];
        if (file == null || file.fork() != fork || !file.relation().equals(relation)) {
            file = pool.file(relation, fork);
            files[slot] = file;
        }
        return file;
    }
}
