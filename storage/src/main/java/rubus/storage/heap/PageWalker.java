package rubus.storage.heap;

import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.page.Page;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Reads a range of pages into batches. A subclass says which tuples of a page it wants.
///
/// Each page is locked only while its tuples are picked and copied, and a batch is decoded from the copies.
abstract class PageWalker implements BatchSource {
    /// Copies of this size still sit in the processor's cache when they are decoded.
    private static final int COPIED_BYTES = 7 * Page.SIZE;

    final HeapTable table;
    final TupleCopies tuples = new TupleCopies();

    private final TupleDecoder decoder;
    private final Batch batch;
    private int nextBlock;
    private int endBlock;
    private int decoded;

    /// @param batch has a vector for each of the decoder's columns, and perhaps more
    PageWalker(HeapTable table, TupleDecoder decoder, Batch batch) {
        this.table = table;
        this.decoder = decoder;
        this.batch = batch;
    }

    /// Called before a page is locked.
    abstract void approach(Buffer buffer);

    /// Notes the wanted tuples of a locked page in [#tuples].
    abstract void pick(Page page, int block);

    /// Called with each batch, whose rows are those of [#tuples] from `firstTuple` on.
    abstract void finish(Batch rows, int firstTuple);

    final void walk(int firstBlock, int end) {
        nextBlock = firstBlock;
        endBlock = end;
        tuples.clear();
        decoded = 0;
    }

    @Override
    public final @Nullable Batch next() {
        if (decoded == tuples.count()) {
            tuples.clear();
            decoded = 0;
            while (nextBlock < endBlock && tuples.usedBytes() < COPIED_BYTES && copyPage(nextBlock)) {
                nextBlock++;
            }
            if (tuples.count() == 0) {
                return null;
            }
        }
        batch.clear();
        int firstTuple = decoded;
        decoded += decoder.decode(tuples, firstTuple, batch);
        finish(batch, firstTuple);
        return batch;
    }

    @Override
    public final void close() {
        walk(0, 0);
        batch.clear();
    }

    /// Returns false if the page has to wait for the next batch.
    private boolean copyPage(int block) {
        try (Buffer buffer = table.file().pin(block)) {
            approach(buffer);
            buffer.lockShared();
            try {
                Page page = buffer.page();
                if (tuples.count() + page.itemCount() > Batch.MAX_ROWS) {
                    return false;
                }
                pick(page, block);
                if (decoder.readsTuples()) {
                    tuples.copyNoted(page);
                }
                return true;
            } finally {
                buffer.unlockShared();
            }
        }
    }
}
