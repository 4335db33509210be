package rubus.executor.copy;

import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.string.Encoding;
import rubus.storage.error.SqlException;
import rubus.storage.sort.Parallel;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;

/// Turns a stream of COPY data into batches. Its errors say on which line, and in which column, they arose.
public final class CopyReader implements BatchSource {
    /// A batch ends early once it has used up this much input.
    static final int BATCH_INPUT_BYTES = 1 << 20;

    private static final int LONGEST_QUOTATION_BYTES = 100;
    private static final int NO_LINE = -1;

    /// Fewer rows are not worth another thread, and these show how the lines end.
    private static final int FIRST_BATCH_ROWS = 256;

    private static final int ROWS_BETWEEN_WEIGHINGS = 8;

    private final String table;
    private final Input input;
    private final RowParser parser;
    private final Batch batch;
    // For each row of the batch.
    private final long[] lineNumbers = new long[Batch.MAX_ROWS];
    private final int[] lineStarts = new int[Batch.MAX_ROWS];
    private final int[] lineEnds = new int[Batch.MAX_ROWS];

    /// Null if only this thread can parse.
    private final @Nullable LinesAhead ahead;
    /// The reader that parsed the last batch, if this one did not, and the number of lines before its first.
    private @Nullable CopyReader helper;

    private long linesBeforeHelper;
    /// How many batches to parse here before looking ahead, which grows each time that has been in vain.
    private long batchesToParse = 1;

    private long patience = 1;
    private boolean started;
    private boolean ended;
    private @Nullable SqlException failure;

    /// Reads `stream` to its end, but leaves it to the caller to close.
    ///
    /// @param table the name to use in messages
    public CopyReader(
            InputStream stream, String table, List<CopyColumn> columns, CopyOptions options, TypeContext context) {
        this(
                new Input(stream, options.isBinary() ? Encoding.UTF8 : options.encoding()),
                table,
                columns,
                options,
                context);
    }

    private CopyReader(Input input, String table, List<CopyColumn> columns, CopyOptions options, TypeContext context) {
        this.table = table;
        this.input = input;
        parser = options.isBinary()
                ? new BinaryParser(input, columns, context)
                : new LineParser(input, options, columns, context);
        batch = Batch.of(columns.stream()
                .map(column -> column.type().type().representation())
                .toList());
        boolean shareable = !options.isBinary()
                && options.encoding() == Encoding.UTF8
                && Parallel.width() > 1
                && columns.stream()
                        .allMatch(column -> LinesAhead.canParse(column.type().type()));
        ahead = shareable
                ? new LinesAhead(input, lines -> new CopyReader(lines, table, columns, options, context))
                : null;
    }

    @Override
    public @Nullable Batch next() {
        batch.clear();
        if (!ended) {
            try {
                helper = lookAhead();
                if (helper != null) {
                    return helper.batch;
                }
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
        CopyReader source = helper != null ? helper : this;
        Bytes line = quotesLine && source.lineStarts[row] != NO_LINE
                ? source.input.slice(source.lineStarts[row], source.lineEnds[row])
                : null;
        return error.inContext(
                place((helper != null ? linesBeforeHelper : 0) + source.lineNumbers[row]) + quotation(line));
    }

    /// Reads a stream of lines that end in newlines as one batch, and tells whether that used it up.
    boolean readWhole(int length) {
        started = true;
        lines().expectNewlines();
        return ((LineParser) parser).readBlock(batch, lineNumbers, lineStarts, lineEnds)
                && batch.size() > 0
                && input.position() == length
                && !lines().metEndMarker();
    }

    private @Nullable CopyReader lookAhead() {
        if (ahead == null || batchesToParse-- > 0 || !lines().canSkip()) {
            return null;
        }
        input.slideIfFar();
        CopyReader reader = ahead.next();
        if (reader == null) {
            batchesToParse = patience;
            patience *= 2;
            return null;
        }
        linesBeforeHelper = parser.lineNumber();
        lines().skip(reader.parser.lineNumber() - (reader.batch.size() < Batch.MAX_ROWS ? 1 : 0));
        return reader;
    }

    /// Only the text and CSV formats are read ahead.
    private LineSplitter lines() {
        return ((LineParser) parser).lines();
    }

    private void fill() {
        int most = started || ahead == null ? Batch.MAX_ROWS : FIRST_BATCH_ROWS;
        if (!started) {
            started = true;
            parser.readHeader();
        }
        input.slide();
        batch.reserve(most);
        for (int row = 0; row < most && input.position() < BATCH_INPUT_BYTES; row++) {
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
            if (row % ROWS_BETWEEN_WEIGHINGS == 0 && batch.isFull()) {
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
