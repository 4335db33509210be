package rubus.executor.copy;

import static rubus.storage.error.SqlState.BAD_COPY_FILE_FORMAT;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// Finds a line and its fields in one pass. The first line decides whether all lines end with a bare carriage return,
/// or all with a newline, which may have one before it.
///
/// What the text and CSV formats share is here. A subclass deals with its own escapes or quotes, which it meets as
/// *marks*: the bytes that it has asked to be stopped at.
abstract sealed class LineSplitter permits TextSplitter, CsvSplitter {
    static final int END_OF_DATA = -1;

    enum Ending {
        UNKNOWN,
        LF,
        CR,
        CRLF
    }

    final Input input;
    final CopyOptions options;
    /// For a field's value, where that is not just its bytes.
    final BytesBuilder decoded = new BytesBuilder();

    private final boolean[] stops = new boolean[1 << Byte.SIZE];
    private final long delimiters;
    private final long marks;
    /// Fields beyond the expected ones are only counted.
    private final int[] fieldEnds;

    private final boolean[] marked;
    private int fieldCount;
    private Ending ending = Ending.UNKNOWN;
    private long lineNumber;
    private int lineStart;
    private int lineEnd;
    private boolean lineIsWhole;
    private boolean needsValidation;
    /// Whether an end marker has been met.
    private boolean finished;

    LineSplitter(Input input, CopyOptions options, int expectedFields, byte mark) {
        this.input = input;
        this.options = options;
        fieldEnds = new int[expectedFields + 1];
        marked = new boolean[expectedFields + 1];
        delimiters = Lanes.repeat(options.delimiter());
        marks = Lanes.repeat(mark);
        for (byte stop : new byte[] {0, '\n', '\r', options.delimiter(), mark}) {
            stops[stop] = true;
        }
        Arrays.fill(stops, Byte.MAX_VALUE + 1, stops.length, true);
    }

    /// Steps over whatever begins with the mark at `at`. Returns where to go on, or [#END_OF_DATA] for an end marker.
    abstract int skipMarked(int at);

    abstract boolean isMark(int character);

    /// Whether the data ends with the line that would begin at `at`.
    abstract boolean isEndMarker(int at);

    /// The value of a field with marks in it, or null for a NULL.
    abstract @Nullable Bytes decode(Bytes field);

    /// The error for a line ending of the wrong kind.
    abstract SqlException strayLineBreak(String name, String escaped);

    /// Fails if the line is whole but its fields are not.
    void checkFields() {}

    /// Moves to the next line, and says whether there was one.
    final boolean next() {
        lineIsWhole = false;
        lineStart = input.position();
        lineNumber++;
        if (finished || input.peek(lineStart) < 0 || isEndMarker(lineStart)) {
            finished |= input.peek(lineStart) >= 0;
            return false;
        }
        fieldCount = 0;
        marked[0] = false;
        needsValidation = false;
        lineEnd = split();
        endField(lineEnd);
        if (needsValidation) {
            Utf8.validate(input.slice(lineStart, lineEnd));
        }
        lineIsWhole = true;
        return true;
    }

    /// Passes over the lines ahead that hold nothing but spaces, however they end.
    final void skipBlankLines() {
        while (!finished) {
            int at = input.position();
            while (input.peek(at) == ' ' && options.delimiter() != ' ') {
                at++;
            }
            int character = input.peek(at);
            if (character != '\n' && character != '\r' && (character >= 0 || at == input.position())) {
                return;
            }
            lineNumber++;
            input.moveTo(character < 0 ? at : at + (character == '\r' && input.peek(at + 1) == '\n' ? 2 : 1));
        }
    }

    /// The position of the field in which a line that is whole stops being text.
    final int firstInvalidField() {
        for (int i = 0; i < Math.min(fieldCount, fieldEnds.length - 1); i++) {
            try {
                Utf8.validate(input.slice(lineStart, fieldEnds[i]));
            } catch (SqlException _) {
                return i;
            }
        }
        return -1;
    }

    final boolean metEndMarker() {
        return finished;
    }

    /// Says that earlier lines, which another splitter read, ended in newlines.
    final void expectNewlines() {
        ending = Ending.LF;
    }

    /// Whether more lines may follow, and they end in newlines.
    final boolean canSkip() {
        return !finished && (ending == Ending.LF || ending == Ending.CRLF);
    }

    /// Counts lines that another splitter has read.
    final void skip(long lines) {
        lineNumber += lines;
    }

    final int fieldCount() {
        return fieldCount;
    }

    /// The value of one of the expected fields, or null for a NULL. It is valid until the next call.
    final @Nullable Bytes field(int index) {
        return value(input.slice(index == 0 ? lineStart : fieldEnds[index - 1] + 1, fieldEnds[index]), marked[index]);
    }

    /// Notes in `bounds`, from `at` on and `stride` apart, where each field ends: inverted, if it has a mark.
    final void saveFields(int[] bounds, int at, int stride) {
        for (int i = 0; i < fieldCount; i++) {
            bounds[at + i * stride] = marked[i] ? ~fieldEnds[i] : fieldEnds[i];
        }
    }

    /// What a field as written stands for, or null for a NULL. It is valid until the next call.
    final @Nullable Bytes value(Bytes field, boolean hasMarks) {
        if (hasMarks) {
            return decode(field);
        }
        return field.length() == options.nullText().length() && field.equals(options.nullText()) ? null : field;
    }

    final long lineNumber() {
        return lineNumber;
    }

    final @Nullable Bytes line() {
        return lineIsWhole ? input.slice(lineStart, lineEnd) : null;
    }

    final Ending ending() {
        return ending;
    }

    /// Takes note of a byte that a subclass steps over.
    final void pass(int character) {
        needsValidation |= (byte) character <= 0;
    }

    final void countLine() {
        lineNumber++;
    }

    /// The kind of line ending at an offset, or [Ending#UNKNOWN] if there is none.
    final Ending endingAt(int at) {
        return switch (input.peek(at)) {
            case '\n' -> Ending.LF;
            case '\r' -> mayEndWith(Ending.CRLF) && input.peek(at + 1) == '\n' ? Ending.CRLF : Ending.CR;
            default -> Ending.UNKNOWN;
        };
    }

    final boolean mayEndWith(Ending kind) {
        return kind != Ending.UNKNOWN && (ending == Ending.UNKNOWN || (ending == Ending.CR) == (kind == Ending.CR));
    }

    static SqlException badFormat(String message) {
        return new SqlException(BAD_COPY_FILE_FORMAT, message);
    }

    /// Consumes the line, and returns where its content ends.
    private int split() {
        int at = lineStart;
        while (true) {
            at = skipOrdinary(splitPlain(at));
            int character = input.peek(at);
            if (character == options.delimiter()) {
                endField(at++);
            } else if (character == '\n' || character == '\r') {
                input.moveTo(at + endLine(at));
                return at;
            } else if (character < 0) {
                input.moveTo(at);
                return at;
            } else if (isMark(character)) {
                int next = skipMarked(at);
                if (next == END_OF_DATA) {
                    finished = true;
                    return at;
                }
                marked[Math.min(fieldCount, marked.length - 1)] = true;
                at = next;
            } else {
                pass(character);
                at++;
            }
        }
    }

    /// Ends fields, looking at eight bytes at a time, up to the first byte that needs a closer look.
    private int splitPlain(int from) {
        byte[] bytes = input.array();
        int at = from;
        for (int last = input.limit() - Long.BYTES; at <= last; at += Long.BYTES) {
            long word = LittleEndian.getLong(bytes, at);
            long ends = Lanes.equal(word, delimiters);
            long others = (Lanes.unusual(word) | Lanes.equal(word, marks)) & ~ends;
            for (ends &= Long.lowestOneBit(others) - 1; ends != 0; ends &= ends - 1) {
                endField(at + Lanes.first(ends));
            }
            if (others != 0) {
                return at + Lanes.first(others);
            }
        }
        return at;
    }

    private int skipOrdinary(int from) {
        byte[] bytes = input.array();
        int limit = input.limit();
        int at = from;
        while (at < limit && !stops[bytes[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private void endField(int at) {
        if (fieldCount < fieldEnds.length - 1) {
            fieldEnds[fieldCount] = at;
            marked[fieldCount + 1] = false;
        }
        fieldCount++;
    }

    /// Returns the length of the line's ending.
    private int endLine(int at) {
        Ending found = endingAt(at);
        if (!mayEndWith(found)) {
            throw found == Ending.LF ? strayLineBreak("newline", "\\n") : strayLineBreak("carriage return", "\\r");
        }
        ending = found;
        return found == Ending.CRLF ? 2 : 1;
    }
}
