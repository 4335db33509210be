package rubus.executor.copy;

import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;

/// Turns a stream of COPY data into batches. Its errors say on which line, and in which column, they arose.
public final class CopyReader implements BatchSource {
    /// A batch ends early once it has used up this much input.
    private static final int BATCH_INPUT_BYTES = 1 << 20;

    private static final int LONGEST_QUOTATION_BYTES = 100;
    private static final int NO_LINE = -1;

    private final String table;
    private final Input input;
    private final RowParser parser;
    private final Batch batch;
    // For each row of the batch.
    private final long[] lineNumbers = new long[Batch.MAX_ROWS];
    private final int[] lineStarts = new int[Batch.MAX_ROWS];
    private final int[] lineEnds = new int[Batch.MAX_ROWS];

    private boolean started;
    private boolean ended;
    private @Nullable SqlException failure;

    /// Reads `stream` to its end, but leaves it to the caller to close.
    ///
    /// @param table the name to use in messages
    public CopyReader(
            InputStream stream, String table, List<CopyColumn> columns, CopyOptions options, TypeContext context) {
        this.table = table;
        input = new Input(stream, options.isBinary() ? Encoding.UTF8 : options.encoding());
        parser = options.isBinary()
                ? new BinaryParser(input, columns, context)
                : new LineParser(input, options, columns, context);
        batch = Batch.of(columns.stream()
                .map(column -> column.type().type().representation())
                .toList());
    }

    @Override
    public @Nullable Batch next() {
        batch.clear();
        if (!ended) {
            try {
                fill();
            } catch (SqlException e) {
                ended = true;
                failure = locate(e);
            }
        }
        if (batch.size() > 0) {
            return batch;
        }
        if (failure != null) {
            throw failure;
        }
        return null;
    }

    /// Adds to an error the line on which a row of the last batch stood, and perhaps the line's text.
    public SqlException blame(SqlException error, int row, boolean quotesLine) {
        Bytes line = quotesLine && lineStarts[row] != NO_LINE ? input.slice(lineStarts[row], lineEnds[row]) : null;
        return error.inContext(place(lineNumbers[row]) + quotation(line));
    }

    private void fill() {
        if (!started) {
            started = true;
            parser.readHeader();
        }
        input.slide();
        batch.reserve(Batch.MAX_ROWS);
        for (int row = 0; row < Batch.MAX_ROWS && input.position() < BATCH_INPUT_BYTES; row++) {
            if (!parser.readRow(batch, row)) {
                ended = true;
                return;
            }
            Bytes line = parser.line();
            lineNumbers[row] = parser.lineNumber();
            lineStarts[row] = line == null ? NO_LINE : line.offset();
            lineEnds[row] = line == null ? NO_LINE : line.end();
            batch.setSize(row + 1);
            // A short field may stand for a long value, as in a column of char(10000000).
            if (batch.isFull()) {
                return;
            }
        }
    }

    private SqlException locate(SqlException error) {
        if (parser.lineNumber() == 0) {
            return error;
        }
        CopyColumn column = parser.column();
        String detail =
                column == null ? quotation(parser.line()) : ", column " + column.name() + quotation(parser.value());
        return error.inContext(place(parser.lineNumber()) + detail);
    }

    private String place(long lineNumber) {
        return "COPY " + table + ", line " + lineNumber;
    }

    private static String quotation(@Nullable Bytes text) {
        if (text == null) {
            return "";
        }
        Bytes shown = Utf8.clip(text, LONGEST_QUOTATION_BYTES);
        return ": \"" + shown + (shown.length() < text.length() ? "..." : "") + "\"";
    }
}
