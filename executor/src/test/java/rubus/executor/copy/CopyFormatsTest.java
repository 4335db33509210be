package rubus.executor.copy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.catalog.setting.ServerSettings;
import rubus.catalog.setting.SettingValues;
import rubus.catalog.type.DataType;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.lexer.Lexer;
import rubus.executor.syntax.tree.Copy;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Representation;

/// What scripts cannot reach: input that arrives in pieces of any size, and bytes that are not text.
class CopyFormatsTest {
    private static final List<CopyColumn> COLUMNS =
            List.of(new CopyColumn("a", SqlType.of(Types.TEXT)), new CopyColumn("b", SqlType.of(Types.TEXT)));
    private static final List<String> PIECES =
            List.of("a", "N", "\\", ".", "\t", "\n", "\r", "\b", ",", "\"", "'", "|", " ", "é", "語", "😀");

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format text",
                "delimiter '|', null '', header",
                "format csv",
                "format csv, header, quote '''', escape '\\', null 'N'",
                "format csv, encoding 'gb18030'",
                "format binary"
            })
    void readsBackWhatItWroteHoweverTheStreamIsCut(String options) {
        Batch rows = Batch.of(List.of(Representation.BYTES, Representation.BYTES));
        for (int i = 0; i < 5000; i++) {
            int row = rows.addRow();
            for (int column = 0; column < rows.width(); column++) {
                StringBuilder text = new StringBuilder();
                random.ints(random.nextInt(5), 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
                if (text.isEmpty() && (random.nextBoolean() || options.contains("null ''"))) {
                    rows.column(column).setNull(row);
                } else {
                    rows.bytes(column).setString(row, text.toString());
                }
            }
        }
        BytesBuilder data = new BytesBuilder();
        CopyWriter writer = new CopyWriter(data::append, COLUMNS, options(options), new Context());
        writer.write(rows);
        writer.finish();
        assertThat(read(options, data.view().toArray())).isEqualTo(describe(rows));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void acceptsEachLineEndingAByteOrderMarkAndTheEndMarker(String ending) {
        String data = String.join(ending, "\uFEFF1,2", "3,", "\\.", "ignored");
        assertThat(read("format csv", data.getBytes(UTF_8)))
                .containsExactly(List.of("1", "2"), Arrays.asList("3", null));
        assertThat(read("delimiter ','", data.getBytes(UTF_8))).containsExactly(List.of("1", "2"), List.of("3", ""));
    }

    @Test
    void refusesMalformedInput() {
        assertFails("format text", "a\tb\nc\t\303\n", "invalid byte sequence for encoding \"UTF8\": 0xc3", "line 2");
        assertFails("format csv", "\"a\0\",b\n", "invalid byte sequence for encoding \"UTF8\": 0x00", "line 1");
        assertFails("encoding 'win1252'", "a\tb\nc\t\201\n", "has no equivalent in encoding \"UTF8\"", "line 2");
        assertFails("header match", "", "wrong number of fields in header line", "line 1");
        assertFails("format text", "a\tb\rc\td\n", "literal newline found in data", "line 2");
    }

    @Test
    void aClaimedLengthCostsNoMemory() {
        String data = "PGCOPY\n\377\r\n\0" + "\0".repeat(8) + "\0\2" + "\177\377\377\377" + "abc";
        assertFails("format binary", data, "unexpected EOF in COPY data", "line 1, column a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"format text", "format csv, header", "format csv, escape '\\'", "encoding 'sjis'"})
    void anyBytesGiveRowsOrAnSqlError(String options) {
        byte[] alphabet = "ab,\t\"\\.\r\nx0N\0\303\251".getBytes(ISO_8859_1);
        int failures = 0;
        for (int trial = 0; trial < 2000; trial++) {
            byte[] data = new byte[random.nextInt(12)];
            for (int i = 0; i < data.length; i++) {
                data[i] = alphabet[random.nextInt(alphabet.length)];
            }
            try {
                read(options, data);
            } catch (SqlException e) {
                assertThat(e.fields().getOrDefault(ErrorField.CONTEXT, "COPY t"))
                        .startsWith("COPY t");
                failures++;
            }
        }
        assertThat(failures).isBetween(1, 1999);
    }

    private void assertFails(String options, String latin1, String message, String place) {
        assertThatThrownBy(() -> read(options, latin1.getBytes(ISO_8859_1)))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        SqlException.class,
                        e -> assertThat(e.fields()).containsEntry(ErrorField.CONTEXT, "COPY t, " + place));
    }

    private static CopyOptions options(String options) {
        return CopyOptions.of((Copy) Parser.parse(
                Lexer.split("copy t from stdin with (" + options + ")").getFirst()));
    }

    private List<List<String>> read(String options, byte[] data) {
        InputStream inPieces = new ByteArrayInputStream(data) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(length, random.nextInt(1, 8)));
            }
        };
        CopyReader reader = new CopyReader(inPieces, "t", COLUMNS, options(options), new Context());
        List<List<String>> rows = new ArrayList<>();
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
            rows.addAll(describe(batch));
        }
        return rows;
    }

    private static List<List<String>> describe(Batch batch) {
        List<List<String>> rows = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            List<String> values = new ArrayList<>();
            for (int column = 0; column < batch.width(); column++) {
                Bytes value = batch.column(column).isNull(row)
                        ? null
                        : batch.bytes(column).get(row);
                values.add(value == null ? null : value.toString());
            }
            rows.add(values);
        }
        return rows;
    }

    private static final class Context implements TypeContext {
        @Override
        public SettingValues settings() {
            return ServerSettings.defaults(List.of());
        }

        @Override
        public Instant transactionStart() {
            return Instant.EPOCH;
        }

        @Override
        public DataType type(int oid) {
            throw new AssertionError("text names no types");
        }

        @Override
        public int objectOid(ObjectKind kind, String name) {
            throw new AssertionError("text names no objects");
        }

        @Override
        public String objectName(ObjectKind kind, int oid) {
            throw new AssertionError("text names no objects");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b\n", "a,b\r\n", "\"a\nb\",c\n", "a,b\n\n"})
    void namesTheLineOfAnErrorFarIntoTheStream(String row) {
        long linesPerRow = row.chars().filter(character -> character == '\n').count();
        String text = "a,b\n" + row.repeat(30_000) + "a,b,c\n" + row.repeat(10_000);
        CopyReader reader = new CopyReader(
                new ByteArrayInputStream(text.getBytes(UTF_8)), "t", COLUMNS, options("format csv"), new Context());
        int[] read = {0};
        assertThatThrownBy(() -> {
                    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                        read[0] += batch.size();
                        SqlException blamed = reader.blame(
                                new SqlException(SqlState.CHECK_VIOLATION, "refused"), batch.size() - 1, false);
                        assertThat(blamed.fields().get(ErrorField.CONTEXT))
                                .isEqualTo("COPY t, line "
                                        + (1 + (read[0] - 1) * linesPerRow - (row.endsWith("\n\n") ? 1 : 0)));
                    }
                })
                .isInstanceOfSatisfying(
                        SqlException.class,
                        error -> assertThat(error.fields().get(ErrorField.CONTEXT))
                                .startsWith("COPY t, line " + (2 + 30_000 * linesPerRow) + ":"));
        assertThat(read[0]).isEqualTo(30_001);
    }

    @Test
    void stopsAtAnEndMarkerFarIntoTheStream() {
        String text = "a\tb\n".repeat(20_000) + "\\.\n" + "c\td\n".repeat(20_000);
        CopyReader reader = new CopyReader(
                new ByteArrayInputStream(text.getBytes(UTF_8)), "t", COLUMNS, options("format text"), new Context());
        int read = 0;
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
            read += batch.size();
        }
        assertThat(read).isEqualTo(20_000);
    }
}
