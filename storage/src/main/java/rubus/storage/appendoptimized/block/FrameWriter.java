package rubus.storage.appendoptimized.block;

import org.jspecify.annotations.Nullable;
import rubus.storage.appendoptimized.block.FrameHeader.Kind;
import rubus.storage.compression.BlockCodec;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Scratch;

/// Compresses content, frames it and hands the block to a sink.
final class FrameWriter {
    private final BlockOptions options;
    private final @Nullable BlockCodec codec;
    private final BlockSink sink;
    private final Scratch frames = new Scratch();

    FrameWriter(BlockOptions options, BlockSink sink) {
        this.options = options;
        this.codec = options.type().codec(options.level());
        this.sink = sink;
    }

    /// Writes content that fits in a block.
    ///
    /// @param savings the bytes that the content's own encoding saved, which count as uncompressed size
    void write(Bytes content, long firstRow, int rowCount, long savings) {
        Kind dense = codec == null ? Kind.NON_BULK_DENSE : Kind.BULK_DENSE;
        Kind kind = rowCount <= FrameHeader.MOST_SMALL_ROWS ? Kind.SMALL_CONTENT : dense;
        frames.builder().clear();
        emit(firstRow, rowCount, addFrame(kind, false, firstRow, rowCount, content) + savings);
    }

    /// Writes one row or value of any length, with nothing around it but frames.
    void writeBare(Bytes content, long row) {
        BytesBuilder out = frames.builder();
        out.clear();
        if (content.length() <= options.room()) {
            emit(row, 1, addFrame(Kind.SMALL_CONTENT, true, row, 1, content));
            return;
        }
        FrameHeader header = new FrameHeader(Kind.LARGE_CONTENT, true, row, 1, content.length(), 0);
        out.extend(header.length(options.checksum()));
        header.write(out.array(), 0, options.checksum());
        long uncompressedSize = out.length();
        int step = options.blockSize() - FrameHeader.length(Kind.SMALL_CONTENT, options.checksum(), false);
        for (int from = 0; from < content.length(); from += step) {
            Bytes fragment = content.slice(from, Math.min(from + step, content.length()));
            uncompressedSize += addFrame(Kind.SMALL_CONTENT, true, FrameHeader.FRAGMENT, 0, fragment);
        }
        emit(row, 1, uncompressedSize);
    }

    /// Returns the length that the frame would have without compression.
    private int addFrame(Kind kind, boolean isBare, long firstRow, int rowCount, Bytes content) {
        BytesBuilder out = frames.builder();
        int headerLength = FrameHeader.length(kind, options.checksum(), firstRow != FrameHeader.FRAGMENT);
        int start = out.extend(headerLength);
        int compressedLength = 0;
        if (codec != null) {
            codec.compress(content, options.type().codecLevel(options.level()), out);
            compressedLength = out.length() - start - headerLength;
        }
        if (compressedLength == 0 || compressedLength >= content.length()) {
            compressedLength = 0;
            out.truncate(start + headerLength);
            out.append(content);
        }
        StoredValues.pad(out, 0, Long.BYTES);
        new FrameHeader(kind, isBare, firstRow, rowCount, content.length(), compressedLength)
                .write(out.array(), start, options.checksum());
        return headerLength + StoredValues.align(content.length(), Long.BYTES);
    }

    private void emit(long firstRow, int rowCount, long uncompressedSize) {
        sink.accept(frames.builder().view(), firstRow, rowCount, uncompressedSize);
        frames.reset();
    }
}
