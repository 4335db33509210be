package rubus.executor.copy;

import static java.util.Objects.requireNonNull;
import static rubus.executor.copy.LineSplitter.badFormat;
import static rubus.storage.error.SqlState.CHARACTER_NOT_IN_REPERTOIRE;
import static rubus.storage.error.SqlState.UNTRANSLATABLE_CHARACTER;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.string.Encoding;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// Reads rows in the text and CSV formats.
final class LineParser implements RowParser {
    private static final Bytes BYTE_ORDER_MARK = Bytes.of("\uFEFF");
    private static final int NO_COLUMN = -1;
    private static final int ROWS_BETWEEN_WEIGHINGS = 16;

    private final Input input;
    private final CopyOptions options;
    private final CopyColumn[] columns;
    private final TypeContext context;
    private final LineSplitter lines;
    private final boolean[] forceNotNull;
    private final boolean[] forceNull;
    private final LikelyCause causes;
    private int converting = NO_COLUMN;
    private List<String> header = List.of();
    private boolean awaitsNames;
    private boolean looksLikeUtf16;

    LineParser(Input input, CopyOptions options, List<CopyColumn> columns, TypeContext context) {
        this.input = input;
        this.options = options;
        this.columns = columns.toArray(CopyColumn[]::new);
        this.context = context;
        causes = new LikelyCause(options, columns);
        lines = options.format() == CopyOptions.Format.CSV
                ? new CsvSplitter(input, options, columns.size())
                : new TextSplitter(input, options, columns.size());
        forceNotNull = new boolean[columns.size()];
        forceNull = new boolean[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            forceNotNull[i] = options.forceNotNull().contains(columns.get(i).name());
            forceNull[i] = options.forceNull().contains(columns.get(i).name());
        }
    }

    /// A header that is one blank line does not count if the column names follow it.
    @Override
    public void readHeader() {
        looksLikeUtf16 = input.peek(0) == 0 || input.peek(1) == 0 || (input.peek(0) >= 0xFE && input.peek(1) >= 0xFE);
        input.skip(BYTE_ORDER_MARK);
        if (options.header() == CopyOptions.Header.MATCH) {
            matchHeader(nextLine() ? lines.fieldCount() : 0);
            return;
        }
        for (int line = 0; line < options.headerLines() && read(); line++) {
            lines.checkFields();
            header = fields();
            awaitsNames = columns.length > 1
                    && Ascii.trim(requireNonNull(lines.line())).length() == 0;
        }
    }

    LineSplitter lines() {
        return lines;
    }

    /// With one column, a blank line is a row.
    private boolean nextLine() {
        if (columns.length > 1) {
            lines.skipBlankLines();
        }
        return read();
    }

    private boolean read() {
        try {
            return lines.next();
        } catch (SqlException e) {
            if (e.state() != CHARACTER_NOT_IN_REPERTOIRE && e.state() != UNTRANSLATABLE_CHARACTER) {
                throw e;
            }
            int field = options.encoding() == Encoding.UTF8 ? lines.firstInvalidField() : NO_COLUMN;
            throw causes.ofBytes(
                    field < 0 ? e : e.detail("The bytes are in column \"" + columns[field].name() + "\"."),
                    looksLikeUtf16);
        }
    }

    @Override
    public boolean readRow(Batch out, int row) {
        boolean found = nextLine();
        if (awaitsNames) {
            awaitsNames = false;
            found = (found && causes.isHeader(fields())) ? nextLine() : found;
        }
        if (!found) {
            input.drain();
            return false;
        }
        lines.checkFields();
        int fields = lines.fieldCount();
        if (fields != columns.length && !(columns.length == 0 && Bytes.EMPTY.equals(lines.line()))) {
            SqlException error = badFormat(
                    fields > columns.length
                            ? "extra data after last expected column"
                            : "missing data for column \"" + columns[fields].name() + "\"");
            throw causes.ofFieldCount(error, String.valueOf(lines.line()), fields, lines.lineNumber());
        }
        try {
            convert(out, row);
        } catch (SqlException e) {
            Bytes value = value();
            throw value == null
                    ? e
                    : causes.ofValue(
                            causes.ofHeader(e, header),
                            columns[converting],
                            value.toString(),
                            fields(),
                            lines.lineNumber());
        }
        return true;
    }

    private void convert(Batch out, int row) {
        for (int i = 0; i < columns.length; i++) {
            Bytes text = text(i);
            SqlType type = columns[i].type();
            converting = i;
            if (text == null) {
                type.type().acceptNull(out.column(i), row, context);
            } else {
                type.type().parse(text, type.typmod(), out.column(i), row, context);
            }
            converting = NO_COLUMN;
        }
    }

    /// Reads a batch of lines and converts them a column at a time. Returns false, or fails without saying where,
    /// unless
    /// all is in order.
    boolean readBlock(Batch out, long[] lineNumbers, int[] lineStarts, int[] lineEnds) {
        int[] bounds = new int[columns.length * Batch.MAX_ROWS];
        int count = 0;
        for (; count < Batch.MAX_ROWS && nextLine(); count++) {
            lines.checkFields();
            if (lines.fieldCount() != columns.length) {
                return false;
            }
            lines.saveFields(bounds, count, Batch.MAX_ROWS);
            Bytes line = requireNonNull(lines.line());
            lineNumbers[count] = lines.lineNumber();
            lineStarts[count] = line.offset();
            lineEnds[count] = line.end();
        }
        out.reserve(count);
        out.setSize(count);
        int[] starts = Arrays.copyOf(lineStarts, count);
        BytesVector texts = new BytesVector();
        for (int column = 0; column < columns.length; column++) {
            gather(column, bounds, starts, texts);
            if (!convertAll(columns[column].type(), texts, out, column)) {
                return false;
            }
        }
        return true;
    }

    /// Makes `texts` a column's fields, and moves `starts` on to the next column.
    private void gather(int column, int[] bounds, int[] starts, BytesVector texts) {
        texts.reset(starts.length);
        byte[] bytes = input.array();
        int nullLength = options.nullText().length();
        for (int row = 0; row < starts.length; row++) {
            int bound = bounds[column * Batch.MAX_ROWS + row];
            int start = starts[row];
            int end = bound < 0 ? ~bound : bound;
            starts[row] = end + 1;
            if (bound >= 0
                    && (end - start != nullLength
                            || (nullLength > 0
                                    && bytes[start] != options.nullText().at(0)))) {
                texts.refer(row, bytes, start, end - start);
                continue;
            }
            Bytes text = forced(column, lines.value(input.slice(start, end), bound < 0));
            // A copy of its own, since the column may come to refer to it.
            if (text == null) {
                texts.setNull(row);
            } else {
                texts.refer(row, Bytes.of(text.toArray()));
            }
        }
    }

    /// Returns false if the values outgrow a batch, as those of a column of char(10000000) do.
    private boolean convertAll(SqlType type, BytesVector texts, Batch out, int column) {
        Vector values = out.column(column);
        long bytes = 0;
        for (int row = 0; row < out.size() && bytes < Batch.TARGET_BYTES; ) {
            int end = Math.min(out.size(), row + ROWS_BETWEEN_WEIGHINGS);
            for (int i = row; texts.mayHaveNulls() && i < end; i++) {
                end = texts.isNull(i) ? i : end;
            }
            if (end == row) {
                type.type().acceptNull(values, row++, context);
                continue;
            }
            type.type().parseRows(texts, row, end, type.typmod(), values, context);
            for (; values instanceof BytesVector strings && row < end; row++) {
                bytes += strings.length(row);
            }
            row = end;
        }
        return bytes < Batch.TARGET_BYTES;
    }

    /// The fields of a line that has the right number, with NULLs as empty strings.
    private List<String> fields() {
        return IntStream.range(0, lines.fieldCount() == columns.length ? columns.length : 0)
                .mapToObj(i -> Objects.toString(lines.field(i), ""))
                .toList();
    }

    @Override
    public long lineNumber() {
        return lines.lineNumber();
    }

    @Override
    public @Nullable Bytes line() {
        return lines.line();
    }

    @Override
    public @Nullable CopyColumn column() {
        return converting == NO_COLUMN ? null : columns[converting];
    }

    @Override
    public @Nullable Bytes value() {
        return converting == NO_COLUMN ? null : text(converting);
    }

    private @Nullable Bytes text(int column) {
        return forced(column, lines.field(column));
    }

    private @Nullable Bytes forced(int column, @Nullable Bytes field) {
        if (field == null) {
            return forceNotNull[column] ? options.nullText() : null;
        }
        return forceNull[column] && field.equals(options.nullText()) ? null : field;
    }

    private void matchHeader(int fields) {
        lines.checkFields();
        if (fields != columns.length) {
            throw badFormat("wrong number of fields in header line: got " + fields + ", expected " + columns.length);
        }
        for (int i = 0; i < columns.length; i++) {
            Bytes name = lines.field(i);
            if (name == null || !name.toString().equals(columns[i].name())) {
                String found = name == null ? "null value (\"" + options.nullText() + "\")" : "\"" + name + "\"";
                throw badFormat("column name mismatch in header line field " + (i + 1) + ": got " + found
                        + ", expected \"" + columns[i].name() + "\"");
            }
        }
    }
}
