package rubus.storage.appendoptimized.block;

import org.jspecify.annotations.Nullable;
import rubus.storage.appendoptimized.block.FrameHeader.Kind;
import rubus.storage.compression.BlockCodec;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Scratch;

/// Finds blocks in a file, checks their frames and gives their content.
final class FrameReader {
    private final BlockOptions options;
    private final @Nullable BlockCodec codec;
    private final byte[] headerBytes = new byte[FrameHeader.LONGEST];
    private final Scratch content = new Scratch();
    private byte[] frame = new byte[0];
    private boolean isBare;
    private long bytesRead;

    FrameReader(BlockOptions options) {
        this.options = options;
        this.codec = options.type().codec(options.level());
    }

    /// The block at `offset`, from its headers alone.
    Block locate(BlockFile file, long offset, long eof) {
        FrameHeader header = readHeader(file, offset, eof, headerBytes, FrameHeader.LONGEST);
        Damage.unless(header.firstRow() != FrameHeader.FRAGMENT && header.rowCount() > 0, "The header names no rows.");
        long end = offset + header.frameLength(options.checksum());
        int missing = header.kind() == Kind.LARGE_CONTENT ? header.contentLength() : 0;
        while (missing > 0) {
            FrameHeader fragment = readHeader(file, end, eof, headerBytes, FrameHeader.LONGEST);
            missing -= fragmentLength(fragment, missing);
            end += fragment.frameLength(options.checksum());
        }
        return new Block(offset, end, header.firstRow(), header.rowCount());
    }

    /// The content of a block, valid until the next call.
    Bytes content(BlockFile file, Block block) {
        content.reset();
        FrameHeader header = readFrame(file, block.offset(), block.end());
        Damage.unless(
                header.firstRow() == block.firstRow() && header.rowCount() == block.rowCount(),
                "The block holds other rows than it should.");
        isBare = header.isBare();
        Damage.unless(isBare ? header.rowCount() == 1 : header.kind() != Kind.LARGE_CONTENT, "The row count is wrong.");
        if (header.kind() != Kind.LARGE_CONTENT) {
            if (header.compressedLength() == 0) {
                return stored(header);
            }
            appendContent(header);
            return content.builder().view();
        }
        long position = block.offset() + header.frameLength(options.checksum());
        for (int missing = header.contentLength(); missing > 0; ) {
            FrameHeader fragment = readFrame(file, position, block.end());
            missing -= fragmentLength(fragment, missing);
            position += fragment.frameLength(options.checksum());
            appendContent(fragment);
        }
        return content.builder().view();
    }

    /// Whether the content last given is one bare row or value.
    boolean isBare() {
        return isBare;
    }

    long bytesRead() {
        return bytesRead;
    }

    private static int fragmentLength(FrameHeader fragment, int missing) {
        Damage.unless(
                fragment.kind() == Kind.SMALL_CONTENT
                        && fragment.firstRow() == FrameHeader.FRAGMENT
                        && fragment.contentLength() <= missing,
                "The fragments of large content do not add up.");
        return fragment.contentLength();
    }

    private FrameHeader readFrame(BlockFile file, long offset, long end) {
        int length = Math.clamp(end - offset, 0, options.blockSize());
        if (frame.length < length) {
            frame = new byte[Math.clamp(2L * frame.length, length, options.blockSize())];
        }
        FrameHeader header = readHeader(file, offset, end, frame, length);
        if (options.checksum()) {
            header.verify(frame);
        }
        return header;
    }

    /// Reads up to `wanted` bytes from the start of a frame, which must end by `end`.
    private FrameHeader readHeader(BlockFile file, long offset, long end, byte[] into, int wanted) {
        int length = Math.clamp(end - offset, 0, wanted);
        Damage.unless(file.read(offset, into, 0, length) == length, "The file is shorter than its recorded length.");
        bytesRead += length;
        FrameHeader header = FrameHeader.read(into, length, options.checksum());
        Damage.unless(
                header.kind() == Kind.LARGE_CONTENT
                        || header.length(options.checksum()) + header.contentLength() <= options.blockSize(),
                "The content is longer than a block.");
        Damage.unless(
                header.frameLength(options.checksum()) <= end - offset, "The block runs past the end of the file.");
        return header;
    }

    private Bytes stored(FrameHeader header) {
        return new Bytes(frame, header.length(options.checksum()), header.storedLength());
    }

    private void appendContent(FrameHeader header) {
        BytesBuilder out = content.builder();
        if (header.compressedLength() == 0) {
            out.append(stored(header));
            return;
        }
        int at = out.extend(header.contentLength());
        Damage.unless(
                codec != null && codec.decompress(stored(header), out.array(), at, header.contentLength()),
                "The content cannot be decompressed.");
    }
}
