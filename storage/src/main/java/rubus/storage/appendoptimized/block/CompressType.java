package rubus.storage.appendoptimized.block;

import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.storage.compression.BlockCodec;
import rubus.storage.error.SqlException;

/// The values of the `compresstype` option.
public enum CompressType {
    NONE(0),
    ZLIB(9),
    ZSTD(19),
    /// Runs and deltas, for columns only. Levels 2, 3 and 4 put zlib 1, 5 and 9 on top.
    RLE_TYPE(4);

    private static final int ZLIB_LEVELS_PER_RLE_LEVEL = 4;

    private final int highestLevel;

    CompressType(int highestLevel) {
        this.highestLevel = highestLevel;
    }

    static CompressType named(String name) {
        return Arrays.stream(values())
                .filter(type -> type.sqlName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new SqlException(UNDEFINED_OBJECT, "unknown compresstype \"" + name + "\"")
                        .detail("Valid values are \"none\", \"zlib\", \"zstd\", and \"rle_type\"."));
    }

    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// The lowest level, which is also the default.
    int lowestLevel() {
        return this == NONE ? 0 : 1;
    }

    int highestLevel() {
        return highestLevel;
    }

    @Nullable
    BlockCodec codec(int level) {
        return switch (this) {
            case NONE -> null;
            case ZLIB -> BlockCodec.ZLIB;
            case ZSTD -> BlockCodec.ZSTD;
            case RLE_TYPE -> level > 1 ? BlockCodec.ZLIB : null;
        };
    }

    int codecLevel(int level) {
        return this == RLE_TYPE ? 1 + ZLIB_LEVELS_PER_RLE_LEVEL * (level - 2) : level;
    }
}
