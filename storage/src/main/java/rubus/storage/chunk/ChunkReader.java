package rubus.storage.chunk;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Vector;

/// One scan's vector for one column, which shows rows of one chunk after another.
final class ChunkReader {
    private final Vector vector;
    private long[] wideCodes = new long[0];
    private int[] codes = new int[0];

    /// The chunk whose entries the vector holds, so that a batch after the first changes only the codes.
    private @Nullable DictionaryChunk dictionary;

    ChunkReader(Vector vector) {
        this.vector = vector;
    }

    /// The vector, flat and with room for `count` rows.
    Vector reset(int count) {
        dictionary = null;
        vector.reset(count);
        return vector;
    }

    /// Makes the vector hold a chunk's entries, one to a row.
    void showEntries(DictionaryChunk chunk) {
        chunk.readEntries(this);
    }

    boolean shows(DictionaryChunk chunk) {
        return dictionary == chunk;
    }

    /// Makes the vector a dictionary vector over a chunk's entries.
    void showCodes(DictionaryChunk chunk, Rows rows) {
        if (!shows(chunk)) {
            showEntries(chunk);
            dictionary = chunk;
        }
        if (codes.length < rows.count()) {
            codes = new int[Math.max(rows.count(), 2 * codes.length)];
            wideCodes = new long[codes.length];
        }
        rows.read(chunk.codes(), wideCodes);
        for (int i = 0; i < rows.count(); i++) {
            codes[i] = (int) wideCodes[i];
        }
        vector.makeDictionary(codes);
    }
}
