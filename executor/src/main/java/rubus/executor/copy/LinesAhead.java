package rubus.executor.copy;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Relation;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.system.AclItemType;
import rubus.catalog.type.system.ObjectNameType;
import rubus.storage.sort.Job;
import rubus.storage.sort.Parallel;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LittleEndian;

/// Has other threads parse the lines that come next, a batch of them each, while the session stores earlier ones.
///
/// Blocks are cut at newlines on the guess that those end rows. A block counts only if it, and so each before it,
/// parses cleanly to its very end. Otherwise the reader takes it up itself, and so raises any error in the usual way.
final class LinesAhead {
    private static final int BLOCKS_PER_THREAD = 3;
    private static final long NEWLINES = Lanes.repeat('\n');

    /// @param parsed gives null unless the lines parse cleanly
    private record Block(int length, Job<@Nullable CopyReader> parsed) {}

    private final Input input;
    private final Function<Input, CopyReader> readers;
    private final ArrayDeque<Block> blocks = new ArrayDeque<>();
    /// How far beyond the input's position the blocks reach.
    private int reach;

    /// @param readers makes a reader of lines that have no header
    LinesAhead(Input input, Function<Input, CopyReader> readers) {
        this.input = input;
        this.readers = readers;
    }

    /// Whether values of the type can be read without the catalog, and so on any thread.
    static boolean canParse(DataType type) {
        DataType plain = requireNonNullElse(type.elementType(), type);
        return Relation.isBuiltIn(plain.oid())
                && !(plain instanceof ObjectNameType)
                && !(plain instanceof AclItemType)
                && plain.category() != TypeCategory.COMPOSITE
                && plain.category() != TypeCategory.PSEUDO;
    }

    /// A reader whose batch has the next lines, which are then used up; or null if the caller must read those.
    @Nullable
    CopyReader next() {
        for (int length;
                blocks.size() < BLOCKS_PER_THREAD * Parallel.width() && (length = nextLength()) > 0;
                reach += length) {
            int start = input.position() + reach;
            byte[] lines = input.slice(start, start + length).toArray();
            blocks.add(new Block(length, Job.start(() -> parse(lines))));
        }
        Block first = blocks.poll();
        if (first == null) {
            return null;
        }
        CopyReader reader =
                first.parsed.await(blocks.stream().map(Block::parsed).toList());
        if (reader == null) {
            blocks.forEach(block -> block.parsed.abandon());
            blocks.clear();
            reach = 0;
        } else {
            reach -= first.length;
            input.moveTo(input.position() + first.length);
        }
        return reader;
    }

    private @Nullable CopyReader parse(byte[] lines) {
        try {
            CopyReader reader = readers.apply(new Input(lines));
            return reader.readWhole(lines.length) ? reader : null;
        } catch (RuntimeException | Error _) {
            return null;
        }
    }

    /// The length of the next lines that no block has, as many as fill a batch; or 0 if there is no place to cut.
    private int nextLength() {
        int start = input.position() + reach;
        input.reaches((long) start + CopyReader.BATCH_INPUT_BYTES);
        byte[] bytes = input.array();
        int limit = (int) Math.min(input.limit(), (long) start + CopyReader.BATCH_INPUT_BYTES);
        int end = start;
        for (int lines = 0; end + Long.BYTES <= limit && lines <= Batch.MAX_ROWS - Long.BYTES; end += Long.BYTES) {
            lines += Long.bitCount(Lanes.equal(LittleEndian.getLong(bytes, end), NEWLINES));
        }
        while (end - start > 1 && (bytes[end - 1] != '\n' || bytes[end - 2] == '\\')) {
            end--;
        }
        return end - start > 1 ? end - start : 0;
    }
}
