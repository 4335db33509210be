package rubus.catalog.type.json;

import java.util.Arrays;
import java.util.HexFormat;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Writes JSON text.
public final class JsonTextWriter implements JsonWriter {
    /// The white space that goes with commas, with colons, and inside the braces of an object.
    public record Spacing(Bytes comma, Bytes colon, Bytes padding) {
        public static final Spacing COMPACT = of(",", ":", "");

        public static Spacing of(String comma, String colon, String padding) {
            return new Spacing(Bytes.of(comma), Bytes.of(colon), Bytes.of(padding));
        }
    }

    private static final String INDENT = "    ";

    private final BytesBuilder out;
    private final Spacing outermost;
    private final Spacing inner;
    private final boolean indents;

    /// For each open array or object, whether it is an object.
    private boolean[] objects = new boolean[8];

    private int depth;
    private boolean needsComma;
    private boolean afterKey;

    /// Only the outermost array or object gets the spacing; those inside it are compact.
    public JsonTextWriter(Spacing outermost) {
        this(new BytesBuilder(), outermost, Spacing.COMPACT, false);
    }

    private JsonTextWriter(BytesBuilder out, Spacing outermost, Spacing inner, boolean indents) {
        this.out = out;
        this.outermost = outermost;
        this.inner = inner;
        this.indents = indents;
    }

    /// A writer that puts each element and member on a line of its own.
    public static JsonTextWriter indenting() {
        Spacing spacing = Spacing.of(",", ": ", "");
        return new JsonTextWriter(new BytesBuilder(), spacing, spacing, true);
    }

    @Override
    public void beginArray() {
        begin(false);
    }

    @Override
    public void beginObject() {
        begin(true);
        out.append(spacing().padding);
    }

    private void begin(boolean isObject) {
        separate();
        out.appendByte(isObject ? '{' : '[');
        if (++depth == objects.length) {
            objects = Arrays.copyOf(objects, 2 * depth);
        }
        objects[depth] = isObject;
        needsComma = false;
    }

    @Override
    public void end() {
        boolean isObject = objects[depth];
        out.append(isObject ? spacing().padding : Bytes.EMPTY);
        depth--;
        breakLine();
        out.appendByte(isObject ? '}' : ']');
        needsComma = true;
    }

    @Override
    public void key(Bytes name) {
        string(name);
        out.append(spacing().colon);
        afterKey = true;
    }

    @Override
    public void string(Bytes content) {
        separate();
        quote(content.array(), content.offset(), content.end(), out);
    }

    /// Appends the string from `start` up to `end`. Its bytes are copied as they are checked, since few need an escape.
    static void quote(byte[] source, int start, int end, BytesBuilder out) {
        out.appendByte('"');
        for (int from = start; ; from++) {
            int to = out.extend(end - from);
            byte[] target = out.array();
            while (from < end && !needsEscape(source[from])) {
                target[to++] = source[from++];
            }
            if (from == end) {
                break;
            }
            out.truncate(to);
            out.append(escape(source[from]));
        }
        out.appendByte('"');
    }

    private static boolean needsEscape(byte character) {
        return character == '"' || character == '\\' || (character >= 0 && character < ' ');
    }

    private static String escape(byte character) {
        int index = "\"\\\b\f\n\r\t".indexOf(character);
        return index >= 0
                ? "\\" + "\"\\bfnrt".charAt(index)
                : "\\u00" + HexFormat.of().toHexDigits(character);
    }

    @Override
    public void number(Bytes digits) {
        separate();
        out.append(digits);
    }

    @Override
    public void bool(boolean value) {
        separate();
        out.append(value ? "true" : "false");
    }

    @Override
    public void nullValue() {
        separate();
        out.append("null");
    }

    @Override
    public void value(JsonValue value) {
        separate();
        switch (value) {
            case JsonText text -> out.append(text.bytes());
            case Jsonb tree -> tree.print(out);
        }
    }

    @Override
    public JsonText result() {
        return new JsonText(out.view());
    }

    private Spacing spacing() {
        return depth == 1 ? outermost : inner;
    }

    private void separate() {
        if (!afterKey && depth > 0) {
            out.append(needsComma ? spacing().comma : Bytes.EMPTY);
            breakLine();
        }
        afterKey = false;
        needsComma = true;
    }

    private void breakLine() {
        if (indents) {
            out.append("\n" + INDENT.repeat(depth));
        }
    }
}
