package rubus.storage.compression;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The ways to compress a block or a stream of a column. Each call stands alone, so any thread may make it.
public enum BlockCodec {
    /// One zlib stream, at a level from 1 to 9.
    ZLIB,
    /// One zstd frame that states its length and has no checksum, at a level from 1 to 19.
    ZSTD,
    /// One LZ4 block. It has no levels.
    LZ4;

    private static final int DEFLATE_STEP_BYTES = 16 * 1024;

    /// Appends the compressed input, even if that is the longer.
    public void compress(Bytes input, int level, BytesBuilder out) {
        switch (this) {
            case ZLIB -> deflate(input, level, out);
            case ZSTD -> compressFrame(input, level, out);
            case LZ4 -> Lz4.compress(input, out);
        }
    }

    /// Fills `length` bytes of `raw` from `offset` on. Returns false, whatever is wrong with the input, unless all of
    /// it stands for exactly that many bytes.
    public boolean decompress(Bytes input, byte[] raw, int offset, int length) {
        return switch (this) {
            case ZLIB -> inflate(input, raw, offset, length);
            case ZSTD -> decompressFrame(input, raw, offset, length);
            case LZ4 -> Lz4.decompress(input, raw, offset, length);
        };
    }

    private static void deflate(Bytes input, int level, BytesBuilder out) {
        try (Deflater deflater = new Deflater(level)) {
            deflater.setInput(input.array(), input.offset(), input.length());
            deflater.finish();
            while (!deflater.finished()) {
                int at = out.extend(DEFLATE_STEP_BYTES);
                out.truncate(at + deflater.deflate(out.array(), at, DEFLATE_STEP_BYTES));
            }
        }
    }

    private static boolean inflate(Bytes input, byte[] raw, int offset, int length) {
        try (Inflater inflater = new Inflater()) {
            inflater.setInput(input.array(), input.offset(), input.length());
            int inflated = inflater.inflate(raw, offset, length);
            // With the output full, zlib may stop short of the trailer, which holds its checksum.
            if (!inflater.finished() && inflater.inflate(new byte[1]) > 0) {
                return false;
            }
            return inflated == length && inflater.finished() && inflater.getRemaining() == 0;
        } catch (DataFormatException _) {
            return false;
        }
    }

    private static void compressFrame(Bytes input, int level, BytesBuilder out) {
        int bound = Math.toIntExact(Zstd.compressBound(input.length()));
        int at = out.extend(bound);
        long length =
                Zstd.compressByteArray(out.array(), at, bound, input.array(), input.offset(), input.length(), level);
        out.truncate(at + (int) length);
    }

    private static boolean decompressFrame(Bytes input, byte[] raw, int offset, int length) {
        try {
            return Zstd.decompressByteArray(raw, offset, length, input.array(), input.offset(), input.length())
                    == length;
        } catch (ZstdException _) {
            return false;
        }
    }
}
