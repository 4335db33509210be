package rubus.storage.appendoptimized.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.appendoptimized.block.MemoryFile.map;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

class BlockOptionsTest {
    @ParameterizedTest
    @CsvSource({
        "blocksize 4096, 22023",
        "blocksize 10000, 22023",
        "blocksize 4194304, 22023",
        "compresstype quicklz, 42704",
        "compresstype rle_type, 22023",
        "compresstype zlib compresslevel 10, 22023",
        "compresstype zstd compresslevel 0, 22023",
        "compresstype none compresslevel 1, 22023",
        "checksum maybe, 22023",
        "fillfactor 50, 22023"
    })
    void refusesBadOptionsOfARowTable(String options, String code) {
        assertThatThrownBy(() -> BlockOptions.checkTable(parse(options), false))
                .isInstanceOfSatisfying(
                        SqlException.class,
                        error -> assertThat(error.state().code()).isEqualTo(code));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                 | ''                                | {compresstype=none, compresslevel=0, blocksize=32768}
            compresslevel 3    | ''                                | {compresslevel=3, compresstype=zlib, blocksize=32768}
            compresstype ZLIB  | compresstype zstd compresslevel 15 | {compresstype=zlib, compresslevel=1, blocksize=32768}
            compresslevel 12   | compresstype zstd                 | {compresslevel=12, compresstype=zstd, blocksize=32768}
            compresslevel 0    | compresstype zstd blocksize 8192  | {compresslevel=0, compresstype=none, blocksize=8192}
            blocksize 65536    | compresstype zstd compresslevel 5 | {blocksize=65536, compresstype=zstd, compresslevel=5}
            """)
    void completesAnEncodingFromTheTable(String written, String table, String completed) {
        assertThat(BlockOptions.columnEncoding(parse(written), parse(table))).hasToString(completed);
    }

    @Test
    void refusesAChecksumOnAColumn() {
        assertThatThrownBy(() -> BlockOptions.columnEncoding(map("checksum", "true"), map()))
                .hasFieldOrPropertyWithValue("state", SqlState.INVALID_PARAMETER_VALUE);
    }

    private static Map<String, String> parse(String words) {
        return words.isEmpty() ? map() : map(words.split(" ", -1));
    }
}
