package rubus.catalog.type;

import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Reads the text form of one array: optional bounds such as `[0:1]=`, and then nested lists in braces.
final class ArrayParser {
    private static final int END = -1;
    private static final String RAGGED = "Multidimensional arrays must have sub-arrays with matching dimensions.";
    private static final String UNEXPECTED_ELEMENT = "Unexpected array element.";

    private final Bytes text;
    private final int typmod;
    private final TypeContext context;
    private final ArrayBuilder array;
    private final BytesBuilder element = new BytesBuilder();
    /// The length of the lists at each depth, once one has been closed.
    private final int[] lengths = new int[ArrayShape.MAX_DIMENSIONS];
    /// The depth of the innermost lists, once one has been seen.
    private int rank;
    private int position;

    ArrayParser(Bytes text, DataType elementType, int typmod, TypeContext context) {
        this.text = text;
        this.typmod = typmod;
        this.context = context;
        this.array = new ArrayBuilder(elementType);
        Arrays.fill(lengths, -1);
    }

    ArrayValue parse() {
        List<ArrayShape.Dimension> declared = parseBounds();
        if (peekPastSpace() != '{') {
            throw malformed(
                    declared.isEmpty()
                            ? "Array value must start with \"{\" or dimension information."
                            : "Array contents must start with \"{\".");
        }
        parseList(1);
        if (peekPastSpace() != END) {
            throw malformed("Junk after closing right brace.");
        }
        List<ArrayShape.Dimension> found = new ArrayList<>();
        for (int i = 0; i < rank; i++) {
            found.add(new ArrayShape.Dimension(
                    i < declared.size() ? declared.get(i).lowerBound() : 1, lengths[i]));
        }
        if (!declared.isEmpty() && !declared.equals(found)) {
            throw malformed("Specified array dimensions do not match array contents.");
        }
        return array.build(new ArrayShape(found));
    }

    private List<ArrayShape.Dimension> parseBounds() {
        List<ArrayShape.Dimension> dimensions = new ArrayList<>();
        while (peekPastSpace() == '[') {
            position++;
            ArrayShape.checkRank(dimensions.size() + 1);
            long lower = 1;
            long upper = parseBound("\"[\" must introduce explicitly-specified array dimensions.");
            if (accept(':')) {
                lower = upper;
                upper = parseBound("Missing array dimension value.");
            }
            if (!accept(']')) {
                throw malformed("Missing \"]\" after array dimensions.");
            }
            if (upper < lower) {
                throw new SqlException(ARRAY_ELEMENT_ERROR, "upper bound cannot be less than lower bound");
            }
            dimensions.add(new ArrayShape.Dimension((int) lower, (int) Math.min(upper - lower + 1, Integer.MAX_VALUE)));
        }
        if (!dimensions.isEmpty() && !accept('=')) {
            throw malformed("Missing \"=\" after array dimensions.");
        }
        return dimensions;
    }

    private long parseBound(String ifMissing) {
        int sign = accept('+') || !accept('-') ? 1 : -1;
        if (!Ascii.isDigit(peek())) {
            throw malformed(ifMissing);
        }
        long bound = 0;
        while (Ascii.isDigit(peek())) {
            bound = bound * 10 + (long) sign * (next() - '0');
            if (bound != (int) bound) {
                throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "array bound is out of integer range");
            }
        }
        return bound;
    }

    private void parseList(int depth) {
        ArrayShape.checkRank(depth);
        position++;
        boolean nested = peekPastSpace() == '{';
        int count = 0;
        if (peek() != '}') {
            do {
                parseItem(depth, nested);
                count++;
            } while (peekPastSpace() == ',' && accept(','));
        }
        if (!accept('}')) {
            throw unexpected();
        }
        if (!nested && rank == 0) {
            rank = depth;
        }
        if ((!nested && rank != depth) || (lengths[depth - 1] >= 0 && lengths[depth - 1] != count)) {
            throw malformed(RAGGED);
        }
        lengths[depth - 1] = count;
    }

    private void parseItem(int depth, boolean nested) {
        int first = peekPastSpace();
        if (nested != (first == '{') || first == ',' || first == '}' || first == END) {
            throw unexpected();
        }
        element.clear();
        if (nested) {
            parseList(depth + 1);
        } else if (accept('"')) {
            parseQuoted();
        } else {
            parseBare();
        }
    }

    private void parseQuoted() {
        for (int character = next(); character != '"'; character = next()) {
            element.appendByte(character == '\\' ? next() : character);
        }
        array.addText(element.view(), typmod, context);
    }

    private void parseBare() {
        int significant = 0;
        boolean escaped = false;
        while (peek() != ',' && peek() != '}') {
            if (peek() == '"' || peek() == '{') {
                throw unexpected();
            }
            int character = next();
            escaped |= character == '\\';
            element.appendByte(character == '\\' ? next() : character);
            if (!Ascii.isSpace(character)) {
                significant = element.length();
            }
        }
        element.truncate(significant);
        if (!escaped && Ascii.isWord(element.view(), "null")) {
            array.addNull(context);
        } else {
            array.addText(element.view(), typmod, context);
        }
    }

    private int peek() {
        return position < text.length() ? Byte.toUnsignedInt(text.at(position)) : END;
    }

    private int peekPastSpace() {
        while (Ascii.isSpace(peek())) {
            position++;
        }
        return peek();
    }

    private int next() {
        int character = peek();
        if (character == END) {
            throw unexpected();
        }
        position++;
        return character;
    }

    private boolean accept(char character) {
        boolean found = peek() == character;
        position += found ? 1 : 0;
        return found;
    }

    private SqlException unexpected() {
        return malformed(
                switch (peek()) {
                    case END -> "Unexpected end of input.";
                    case '{', '}', ',', '\\' -> "Unexpected \"" + (char) peek() + "\" character.";
                    default -> UNEXPECTED_ELEMENT;
                });
    }

    private SqlException malformed(String detail) {
        return new SqlException(INVALID_TEXT_REPRESENTATION, "malformed array literal: \"" + text + "\"")
                .detail(detail);
    }
}
