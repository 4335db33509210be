package rubus.catalog.type.json;

import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.number.NumericType;
import rubus.storage.value.Keys;
import rubus.storage.value.LittleEndian;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Decimal;

/// A value of `jsonb`. It is read from its last byte, whose low three bits are a tag, so that it can be written in one
/// pass. The next two bits of an array's or object's tag give the width of its numbers: 1, 2 or 4 bytes.
///
/// | value             | what comes before the tag                                                                   |
/// |-------------------|---------------------------------------------------------------------------------------------|
/// | null, false, true | nothing                                                                                     |
/// | string            | its UTF-8                                                                                   |
/// | number            | its text as `numeric` prints it                                                             |
/// | array             | the elements; the offset of the end of each; their count                                    |
/// | object            | the keys, each with its value behind it; for each the offsets of key, value and end; count  |
///
/// The offsets of an object are in [key order][#KEY_ORDER], and no key is there twice, so a field is found by
/// bisection.
public record Jsonb(Bytes bytes) implements JsonValue {
    /// Shorter keys come first.
    static final Comparator<Bytes> KEY_ORDER = Jsonb::compareKeys;

    // The tags, in the order of their values.
    static final int NULL = 0;
    static final int STRING = 1;
    static final int NUMBER = 2;
    static final int FALSE = 3;
    static final int TRUE = 4;
    static final int ARRAY = 5;
    static final int OBJECT = 6;
    static final int TAG_BITS = 3;
    static final int OFFSETS_PER_MEMBER = 3;

    public static Jsonb from(Bytes bytes) {
        return new Jsonb(bytes);
    }

    public static Jsonb parse(Bytes text) {
        return build(out -> JsonParsing.copy(text, out));
    }

    public static Jsonb build(Consumer<JsonWriter> content) {
        JsonbWriter out = new JsonbWriter();
        content.accept(out);
        return out.result();
    }

    public static Jsonb ofElements(Stream<? extends JsonValue> elements) {
        return build(out -> {
            out.beginArray();
            elements.forEachOrdered(out::value);
            out.end();
        });
    }

    public static Jsonb ofMembers(Stream<Member> members) {
        return build(out -> {
            out.beginObject();
            members.forEachOrdered(member -> {
                out.key(member.key());
                out.value(member.value());
            });
            out.end();
        });
    }

    private static int compareKeys(Bytes one, Bytes other) {
        return one.length() != other.length() ? Integer.compare(one.length(), other.length()) : one.compareTo(other);
    }

    @Override
    public JsonKind kind() {
        return switch (tag()) {
            case NULL -> JsonKind.NULL;
            case FALSE, TRUE -> JsonKind.BOOLEAN;
            case STRING -> JsonKind.STRING;
            case NUMBER -> JsonKind.NUMBER;
            case ARRAY -> JsonKind.ARRAY;
            default -> JsonKind.OBJECT;
        };
    }

    public boolean isTrue() {
        return tag() == TRUE;
    }

    /// The content of a string, or the digits of a number.
    public Bytes content() {
        return bytes.slice(0, bytes.length() - 1);
    }

    public Decimal number() {
        return NumericType.read(content());
    }

    /// The number of elements or members.
    public int size() {
        return tag() >= ARRAY ? numberFromEnd(0) : 0;
    }

    /// The element, or the member's value, at an index from 0.
    public Jsonb valueAt(int index) {
        int left = size() - index;
        return new Jsonb(
                tag() == ARRAY
                        ? bytes.slice(index == 0 ? 0 : numberFromEnd(left + 1), numberFromEnd(left))
                        : bytes.slice(
                                numberFromEnd(OFFSETS_PER_MEMBER * left - 1),
                                numberFromEnd(OFFSETS_PER_MEMBER * left - 2)));
    }

    public Bytes keyAt(int index) {
        int first = OFFSETS_PER_MEMBER * (size() - index);
        return bytes.slice(numberFromEnd(first), numberFromEnd(first - 1));
    }

    @Override
    public List<Jsonb> elements() {
        return new Parts<>(tag() == ARRAY ? size() : 0, this::valueAt);
    }

    @Override
    public List<Member> members() {
        return new Parts<>(tag() == OBJECT ? size() : 0, index -> new Member(keyAt(index), valueAt(index)));
    }

    @Override
    public @Nullable Jsonb field(Bytes key) {
        int low = 0;
        int high = tag() == OBJECT ? size() : 0;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = compareKeys(keyAt(middle), key);
            if (order == 0) {
                return valueAt(middle);
            }
            low = order < 0 ? middle + 1 : low;
            high = order < 0 ? high : middle;
        }
        return null;
    }

    /// As in PostgreSQL, a scalar answers as the array of itself.
    @Override
    public @Nullable JsonValue element(int position) {
        return tag() < ARRAY && (position == 0 || position == -1) ? this : JsonValue.super.element(position);
    }

    @Override
    public @Nullable Bytes asText() {
        if (tag() == STRING || tag() == NUMBER) {
            return content();
        }
        BytesBuilder text = new BytesBuilder();
        print(text);
        return tag() == NULL ? null : text.view();
    }

    public void print(BytesBuilder out) {
        copyTo(new JsonTextWriter(out, JsonTextWriter.Spacing.OF_JSONB, JsonTextWriter.Spacing.OF_JSONB, false));
    }

    @Override
    public void copyTo(JsonWriter out) {
        switch (tag()) {
            case NULL -> out.nullValue();
            case FALSE, TRUE -> out.bool(isTrue());
            case STRING -> out.string(content());
            case NUMBER -> out.number(content());
            case ARRAY -> {
                out.beginArray();
                elements().forEach(element -> element.copyTo(out));
                out.end();
            }
            default -> {
                out.beginObject();
                for (int i = 0; i < size(); i++) {
                    out.key(keyAt(i));
                    valueAt(i).copyTo(out);
                }
                out.end();
            }
        }
    }

    /// Appends bytes that order as values of `jsonb` do: by kind, then by size, then part by part.
    public void writeKey(BytesBuilder key) {
        Keys.writeInteger(tag(), key);
        switch (kind()) {
            case NULL, BOOLEAN -> {}
            case STRING -> Keys.writeBytes(content(), key);
            case NUMBER -> Keys.writeDecimal(number(), key);
            case ARRAY, OBJECT -> {
                Keys.writeInteger(size(), key);
                for (int i = 0; i < size(); i++) {
                    if (tag() == OBJECT) {
                        Keys.writeBytes(keyAt(i), key);
                    }
                    valueAt(i).writeKey(key);
                }
            }
        }
    }

    /// The same bytes for all values that are equal.
    public Bytes key() {
        BytesBuilder key = new BytesBuilder();
        writeKey(key);
        return key.view();
    }

    private int tag() {
        return bytes.at(bytes.length() - 1) & ((1 << TAG_BITS) - 1);
    }

    /// One of the numbers before the tag, where 0 is the last.
    private int numberFromEnd(int index) {
        int width = 1 << (bytes.at(bytes.length() - 1) >> TAG_BITS);
        int at = bytes.end() - 1 - (index + 1) * width;
        return switch (width) {
            case Byte.BYTES -> Byte.toUnsignedInt(bytes.array()[at]);
            case Short.BYTES -> LittleEndian.getUnsignedShort(bytes.array(), at);
            default -> LittleEndian.getInt(bytes.array(), at);
        };
    }

    private static final class Parts<T> extends AbstractList<T> implements RandomAccess {
        private final int size;
        private final IntFunction<T> part;

        Parts(int size, IntFunction<T> part) {
            this.size = size;
            this.part = part;
        }

        @Override
        public T get(int index) {
            return part.apply(Objects.checkIndex(index, size));
        }

        @Override
        public int size() {
            return size;
        }
    }
}
