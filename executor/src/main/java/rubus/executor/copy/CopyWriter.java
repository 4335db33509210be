package rubus.executor.copy;

import java.util.List;
import java.util.function.Consumer;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.datetime.DateType;
import rubus.catalog.type.datetime.TimestampType;
import rubus.catalog.type.number.FloatType;
import rubus.catalog.type.number.IntegerType;
import rubus.catalog.type.number.NumericType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.Vector;

/// Turns batches into COPY data, one piece for each row.
public final class CopyWriter {
    private static final Bytes END_MARKER = Bytes.of("\\.");

    private final CopyOptions options;
    private final Consumer<Bytes> out;
    private final TypeContext context;
    private final DataType[] types;
    private final boolean[] alwaysQuoted;

    /// Whether no value of a column can need escapes or quotes.
    private final boolean[] harmless;
    /// The bytes that make a field need escapes or quotes.
    private final boolean[] special = new boolean[1 << Byte.SIZE];

    private final long delimiters;
    private final long marks;
    private final BytesBuilder line = new BytesBuilder();
    private final BytesBuilder unescaped = new BytesBuilder();

    /// Begins the data. A piece is valid only while `out` is being called.
    public CopyWriter(Consumer<Bytes> out, List<CopyColumn> columns, CopyOptions options, TypeContext context) {
        this.options = options;
        this.out = out;
        this.context = context;
        types = columns.stream().map(column -> column.type().type()).toArray(DataType[]::new);
        alwaysQuoted = new boolean[types.length];
        for (int i = 0; i < types.length; i++) {
            alwaysQuoted[i] = options.quotesAll()
                    || options.forceQuote().contains(columns.get(i).name());
        }
        String specials = isCsv() ? "\n\r" + (char) options.quote() : "\\\b\t\n\013\f\r";
        specials.chars().forEach(character -> special[character] = true);
        special[options.delimiter()] = true;
        delimiters = Lanes.repeat(options.delimiter());
        marks = Lanes.repeat(isCsv() ? options.quote() : '\\');
        harmless = new boolean[types.length];
        boolean usual = "\t,;|".indexOf(options.delimiter()) >= 0
                && (!isCsv() || (options.quote() == '"' && options.nullText().length() == 0));
        for (int i = 0; i < types.length; i++) {
            harmless[i] = usual
                    && !alwaysQuoted[i]
                    && (types[i] instanceof IntegerType
                            || types[i] instanceof NumericType
                            || types[i] instanceof FloatType
                            || types[i] instanceof DateType
                            || types[i] instanceof TimestampType);
        }
        writeHeader(columns);
    }

    public void write(Batch rows) {
        for (int row = 0; row < rows.size(); row++) {
            if (options.isBinary()) {
                writeBinary(rows, row);
            } else {
                writeLine(rows, row);
            }
        }
    }

    /// Ends the data.
    public void finish() {
        if (options.isBinary()) {
            line.appendShort(BinaryParser.TRAILER);
            send(line.view());
        }
    }

    private boolean isCsv() {
        return options.format() == CopyOptions.Format.CSV;
    }

    private void writeHeader(List<CopyColumn> columns) {
        if (options.isBinary()) {
            // This goes out in one piece with the first row, which is where clients look for it.
            line.append(BinaryParser.SIGNATURE);
            line.appendInt(0);
            line.appendInt(0);
        } else if (options.header() == CopyOptions.Header.PRESENT) {
            for (int i = 0; i < columns.size(); i++) {
                int start = beginField(i);
                line.append(columns.get(i).name());
                protect(start, false);
            }
            endLine();
        }
    }

    private void writeBinary(Batch rows, int row) {
        line.appendShort(types.length);
        for (int i = 0; i < types.length; i++) {
            Vector values = rows.column(i);
            line.appendInt(BinaryParser.NULL_LENGTH);
            if (!values.isNull(row)) {
                int start = line.length();
                types[i].send(values, row, line, context);
                line.setInt(start - Integer.BYTES, line.length() - start);
            }
        }
        send(line.view());
    }

    private void writeLine(Batch rows, int row) {
        for (int i = 0; i < types.length; i++) {
            Vector values = rows.column(i);
            int start = beginField(i);
            if (values.isNull(row)) {
                line.append(options.nullText());
            } else {
                types[i].print(values, row, line, context);
                if (!harmless[i]) {
                    protect(start, alwaysQuoted[i]);
                }
            }
        }
        endLine();
    }

    private int beginField(int index) {
        if (index > 0) {
            line.appendByte(options.delimiter());
        }
        return line.length();
    }

    private void endLine() {
        line.appendByte('\n');
        send(options.encoding().encode(line.view()));
    }

    private void send(Bytes piece) {
        out.accept(piece);
        line.clear();
    }

    /// Escapes or quotes the field that begins at `start`, if it would otherwise be misread.
    private void protect(int start, boolean forced) {
        Bytes field = line.view().slice(start, line.length());
        if (!forced && !hasSpecial(field) && !(isCsv() && isAmbiguous(field))) {
            return;
        }
        unescaped.clear();
        unescaped.append(field);
        line.truncate(start);
        if (isCsv()) {
            appendQuoted(unescaped.view());
        } else {
            appendEscaped(unescaped.view());
        }
    }

    private boolean hasSpecial(Bytes field) {
        int i = 0;
        for (; i + Long.BYTES <= field.length(); i += Long.BYTES) {
            long word = LittleEndian.getLong(field.array(), field.offset() + i);
            if ((Lanes.unusual(word) | Lanes.equal(word, delimiters) | Lanes.equal(word, marks)) != 0) {
                break;
            }
        }
        for (; i < field.length(); i++) {
            if (special[field.at(i) & 0xFF]) {
                return true;
            }
        }
        return false;
    }

    private boolean isAmbiguous(Bytes field) {
        return field.equals(options.nullText()) || (types.length == 1 && field.equals(END_MARKER));
    }

    private void appendQuoted(Bytes field) {
        line.appendByte(options.quote());
        for (int i = 0; i < field.length(); i++) {
            byte character = field.at(i);
            if (character == options.quote() || character == options.escape()) {
                line.appendByte(options.escape());
            }
            line.appendByte(character);
        }
        line.appendByte(options.quote());
    }

    private void appendEscaped(Bytes field) {
        for (int i = 0; i < field.length(); i++) {
            byte character = field.at(i);
            if (special[character & 0xFF]) {
                line.appendByte('\\');
            }
            boolean hasLetter = character >= '\b' && character <= '\r';
            line.appendByte(hasLetter ? TextSplitter.CONTROL_LETTERS.charAt(character - '\b') : character);
        }
    }
}
