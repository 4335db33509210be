package rubus.storage.appendoptimized.block;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rubus.storage.error.SqlException;
import rubus.storage.table.StorageOption;

/// The options that shape the blocks of one file.
///
/// @param blockSize the most bytes that a block takes before compression
public record BlockOptions(int blockSize, CompressType type, int level, boolean checksum) {
    private static final int BLOCK_SIZE_STEP = 8192;
    private static final int DEFAULT_BLOCK_SIZE = 32_768;
    private static final int LARGEST_BLOCK_SIZE = 2_097_152;

    private static final String TYPE = "compresstype";
    private static final String LEVEL = "compresslevel";
    private static final StorageOption.Whole BLOCK_SIZE =
            new StorageOption.Whole("blocksize", BLOCK_SIZE_STEP, LARGEST_BLOCK_SIZE);
    private static final StorageOption.Flag CHECKSUM = new StorageOption.Flag("checksum");
    private static final List<String> ENCODING = List.of(TYPE, LEVEL, BLOCK_SIZE.name());

    /// Reads and checks the options that concern blocks, and ignores any others.
    public static BlockOptions of(Map<String, String> options) {
        int blockSize = BLOCK_SIZE.valueIn(options, DEFAULT_BLOCK_SIZE);
        if (blockSize % BLOCK_SIZE_STEP != 0) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, "block size must be between 8KB and 2MB and be a multiple of 8KB");
        }
        CompressType type = typeIn(options);
        int level = new StorageOption.Whole(LEVEL, type.lowestLevel(), type.highestLevel())
                .valueIn(options, type.lowestLevel());
        return new BlockOptions(blockSize, type, level, CHECKSUM.valueIn(options, true));
    }

    /// Checks the `WITH` clause of a table, and returns it as the catalog should keep it.
    public static Map<String, String> checkTable(Map<String, String> options, boolean columnar) {
        options.forEach((name, value) -> {
            if (!ENCODING.contains(name) && !name.equals(CHECKSUM.name())) {
                StorageOption.check(StorageOption.MAINTENANCE, name, value);
            }
        });
        if (of(options).type == CompressType.RLE_TYPE && !columnar) {
            throw new SqlException(
                            INVALID_PARAMETER_VALUE,
                            "rle_type cannot be used with a row-oriented append-optimized table")
                    .detail("Valid values are \"none\", \"zlib\", and \"zstd\".");
        }
        return options;
    }

    /// Checks a column's `ENCODING` clause, and returns what it says followed by what it leaves out. A clause that
    /// names neither a type nor a level takes both from `table`, as any clause does the block size.
    public static Map<String, String> columnEncoding(Map<String, String> written, Map<String, String> table) {
        for (String name : written.keySet()) {
            if (!ENCODING.contains(name)) {
                throw new SqlException(INVALID_PARAMETER_VALUE, "\"" + name + "\" is not a column specific option")
                        .detail("Valid options are \"compresstype\", \"compresslevel\", and \"blocksize\".");
            }
        }
        Map<String, String> inherited = new HashMap<>(table);
        if (written.containsKey(TYPE)) {
            inherited.remove(LEVEL);
        } else if (written.containsKey(LEVEL) && (of(table).type == CompressType.NONE || levelIn(written) == 0)) {
            inherited.remove(TYPE);
        }
        inherited.putAll(written);
        BlockOptions options = of(inherited);
        Map<String, String> encoding = new LinkedHashMap<>(written);
        encoding.put(TYPE, options.type.sqlName());
        encoding.put(LEVEL, Integer.toString(options.level));
        encoding.put(BLOCK_SIZE.name(), Integer.toString(options.blockSize));
        return encoding;
    }

    public BlockOptions withChecksum(boolean enabled) {
        return new BlockOptions(blockSize, type, level, enabled);
    }

    /// The most content that a block with the usual header holds.
    int room() {
        return blockSize - FrameHeader.length(FrameHeader.Kind.SMALL_CONTENT, checksum, true);
    }

    private static CompressType typeIn(Map<String, String> options) {
        String name = options.get(TYPE);
        if (name != null) {
            return CompressType.named(name);
        }
        return levelIn(options) > 0 ? CompressType.ZLIB : CompressType.NONE;
    }

    private static int levelIn(Map<String, String> options) {
        return new StorageOption.Whole(LEVEL, 0, CompressType.ZSTD.highestLevel()).valueIn(options, 0);
    }
}
