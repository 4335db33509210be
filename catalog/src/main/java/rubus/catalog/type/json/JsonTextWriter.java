package rubus.catalog.type.json;

import java.util.BitSet;
import java.util.HexFormat;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Writes JSON text.
public final class JsonTextWriter implements JsonWriter {
    /// The white space that goes with commas, with colons, and inside the braces of an object.
    public record Spacing(Bytes comma, Bytes colon, Bytes padding) {
        public static final Spacing COMPACT = of(",", ":", "");
        static final Spacing OF_JSONB = of(", ", ": ", "");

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
    private final BitSet objects = new BitSet();

    private int depth;
    private boolean needsComma;
    private boolean afterKey;

    /// Only the outermost array or object gets the spacing; those inside it are compact.
    public JsonTextWriter(Spacing outermost) {
        this(new BytesBuilder(), outermost, Spacing.COMPACT, false);
    }

    JsonTextWriter(BytesBuilder out, Spacing outermost, Spacing inner, boolean indents) {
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
        objects.set(++depth, isObject);
        needsComma = false;
    }

    @Override
    public void end() {
        boolean isObject = objects.get(depth);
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
        out.appendByte('"');
        int copied = 0;
        for (int i = 0; i < content.length(); i++) {
            byte character = content.at(i);
            if (character == '"' || character == '\\' || (character >= 0 && character < ' ')) {
                out.append(content.slice(copied, i));
                out.append(escape(character));
                copied = i + 1;
            }
        }
        out.append(content.slice(copied, content.length()));
        out.appendByte('"');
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
