package rubus.executor.copy;

import static rubus.executor.copy.LineSplitter.badFormat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// Reads rows in the text and CSV formats.
final class LineParser implements RowParser {
    private static final Bytes BYTE_ORDER_MARK = Bytes.of("\uFEFF");
    private static final int NO_COLUMN = -1;

    private final Input input;
    private final CopyOptions options;
    private final CopyColumn[] columns;
    private final TypeContext context;
    private final LineSplitter lines;
    private final boolean[] forceNotNull;
    private final boolean[] forceNull;
    private int converting = NO_COLUMN;

    LineParser(Input input, CopyOptions options, List<CopyColumn> columns, TypeContext context) {
        this.input = input;
        this.options = options;
        this.columns = columns.toArray(CopyColumn[]::new);
        this.context = context;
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

    @Override
    public void readHeader() {
        input.skip(BYTE_ORDER_MARK);
        if (options.header() == CopyOptions.Header.ABSENT) {
            return;
        }
        int fields = lines.next() ? lines.fieldCount() : 0;
        if (options.header() == CopyOptions.Header.MATCH) {
            matchHeader(fields);
        }
    }

    @Override
    public boolean readRow(Batch out, int row) {
        if (!lines.next()) {
            input.drain();
            return false;
        }
        lines.checkFields();
        int fields = lines.fieldCount();
        if (fields > columns.length && !(columns.length == 0 && Bytes.EMPTY.equals(lines.line()))) {
            throw badFormat("extra data after last expected column");
        }
        for (int i = 0; i < columns.length; i++) {
            if (i == fields) {
                throw badFormat("missing data for column \"" + columns[i].name() + "\"");
            }
            Bytes text = text(i);
            if (text == null) {
                columns[i].type().type().acceptNull(out.column(i), row, context);
            } else {
                SqlType type = columns[i].type();
                converting = i;
                type.type().parse(text, type.typmod(), out.column(i), row, context);
                converting = NO_COLUMN;
            }
        }
        return true;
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
        Bytes field = lines.field(column);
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
