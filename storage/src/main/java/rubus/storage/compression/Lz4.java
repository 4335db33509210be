package rubus.storage.compression;

import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The LZ4 block format, in the library's pure Java form, which checks every bound and loads no native code.
final class Lz4 {
    private static final LZ4Factory FACTORY = LZ4Factory.safeInstance();

    private Lz4() {}

    /// Appends the compressed input, however long.
    static void compress(Bytes input, BytesBuilder out) {
        LZ4Compressor compressor = FACTORY.fastCompressor();
        byte[] compressed = new byte[compressor.maxCompressedLength(input.length())];
        out.append(compressed, 0, compressor.compress(input.array(), input.offset(), input.length(), compressed, 0));
    }

    /// Fills `length` bytes of `raw`, or returns false if the input does not stand for exactly that many.
    static boolean decompress(Bytes input, byte[] raw, int offset, int length) {
        try {
            return FACTORY.safeDecompressor()
                            .decompress(input.array(), input.offset(), input.length(), raw, offset, length)
                    == length;
        } catch (LZ4Exception _) {
            return false;
        }
    }
}
