package rubus.pax.encoding;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rubus.pax.proto.ColumnEncoding;
import rubus.storage.compression.BlockCodec;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// What a `compresstype` does to a DATA stream: either an encoding that suits the values' shape, or a compressor.
public enum Encoding {
    NONE(ColumnEncoding.Kind.NO_ENCODED, null),
    RLE(ColumnEncoding.Kind.RLE_V2, null),
    DELTA(ColumnEncoding.Kind.DIRECT_DELTA, null),
    DICT(ColumnEncoding.Kind.DICTIONARY, null),
    ZSTD(ColumnEncoding.Kind.COMPRESS_ZSTD, BlockCodec.ZSTD),
    ZLIB(ColumnEncoding.Kind.COMPRESS_ZLIB, BlockCodec.ZLIB),
    LZ4(ColumnEncoding.Kind.COMPRESS_LZ4, BlockCodec.LZ4);

    private static final int HIGHEST_ZLIB_LEVEL = 9;

    /// Starting a compressor costs more than a single-row insert does otherwise, and gains nothing on so little.
    private static final int SHORTEST_COMPRESSED_STREAM = 64;

    private final ColumnEncoding.Kind kind;
    private final @Nullable BlockCodec codec;

    Encoding(ColumnEncoding.Kind kind, @Nullable BlockCodec codec) {
        this.kind = kind;
        this.codec = codec;
    }

    public static Encoding of(ColumnEncoding.Kind kind) {
        return switch (kind) {
            case NO_ENCODED -> NONE;
            case RLE_V2 -> RLE;
            case DIRECT_DELTA -> DELTA;
            case DICTIONARY -> DICT;
            case COMPRESS_ZSTD -> ZSTD;
            case COMPRESS_ZLIB -> ZLIB;
            case COMPRESS_LZ4 -> LZ4;
        };
    }

    public ColumnEncoding.Kind kind() {
        return kind;
    }

    public boolean takesLevel() {
        return codec != null;
    }

    /// Appends the encoded stream. Returns false, with nothing appended, if the stream is better left as it is: the
    /// encoding does not apply to such values, or does not make them shorter.
    ///
    /// @param level 0 for the compressor's fastest
    public boolean encode(RawStream raw, int level, BytesBuilder out) {
        int start = out.length();
        if (appliesTo(raw)) {
            switch (this) {
                case NONE -> {}
                case RLE -> RunLengthCoding.encode(Words.unpack(raw.bytes(), raw.width()), out);
                case DELTA -> DeltaCoding.encode(raw.bytes(), raw.width(), out);
                case DICT -> DictionaryCoding.encode(raw, out);
                case ZLIB -> BlockCodec.ZLIB.compress(raw.bytes(), Math.clamp(level, 1, HIGHEST_ZLIB_LEVEL), out);
                case ZSTD, LZ4 -> requireNonNull(codec).compress(raw.bytes(), Math.max(level, 1), out);
            }
            if (out.length() - start < raw.bytes().length()) {
                return true;
            }
        }
        out.truncate(start);
        return false;
    }

    /// Fills `raw`, or returns false if a compressor finds that the input does not stand for that many bytes.
    ///
    /// @param width as in [RawStream]
    public boolean decode(Bytes encoded, int width, byte[] raw) {
        switch (this) {
            case NONE -> System.arraycopy(encoded.array(), encoded.offset(), raw, 0, raw.length);
            case RLE -> Words.pack(RunLengthCoding.decode(encoded, raw.length / width), width, raw);
            case DELTA -> DeltaCoding.decode(encoded, width, raw);
            case DICT -> DictionaryCoding.decode(encoded, raw);
            case ZSTD, ZLIB, LZ4 -> {
                return requireNonNull(codec).decompress(encoded, raw, 0, raw.length);
            }
        }
        return true;
    }

    private boolean appliesTo(RawStream raw) {
        return switch (this) {
            case NONE -> false;
            case RLE, DELTA -> raw.width() != RawStream.BY_OFFSETS;
            case DICT -> raw.width() == RawStream.BY_OFFSETS || raw.width() > Integer.BYTES;
            case ZSTD, ZLIB, LZ4 -> raw.bytes().length() >= SHORTEST_COMPRESSED_STREAM;
        };
    }
}
