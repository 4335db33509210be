package rubus.catalog.type.json;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.number.NumericType;
import rubus.storage.value.Keys;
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
/// The offsets of an object are in [key order][JsonbLayout#compareKeys], and no key is there twice, so a field is found
/// by
/// bisection.
public record Jsonb(Bytes bytes) implements JsonValue {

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
        return tag() >= ARRAY ? JsonbLayout.count(bytes.array(), bytes.end()) : 0;
    }

    /// The element, or the member's value, at an index from 0.
    public Jsonb valueAt(int index) {
        byte[] array = bytes.array();
        int end = bytes.end();
        int count = JsonbLayout.count(array, end);
        boolean isObject = tag() == OBJECT;
        int from = isObject
                ? JsonbLayout.valueStart(array, end, count, index)
                : index == 0 ? 0 : JsonbLayout.elementEnd(array, end, count, index - 1);
        int to = isObject
                ? JsonbLayout.valueEnd(array, end, count, index)
                : JsonbLayout.elementEnd(array, end, count, index);
        return new Jsonb(bytes.slice(from, to));
    }

    public Bytes keyAt(int index) {
        int count = size();
        return bytes.slice(
                JsonbLayout.keyStart(bytes.array(), bytes.end(), count, index),
                JsonbLayout.valueStart(bytes.array(), bytes.end(), count, index));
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
        int index = tag() == OBJECT
                ? JsonbLayout.find(bytes.array(), bytes.offset(), bytes.end(), key.array(), key.offset(), key.end())
                : JsonbLayout.MISSING;
        return index == JsonbLayout.MISSING ? null : valueAt(index);
    }

    /// As the operator `@>` decides it.
    public boolean contains(Jsonb part) {
        return JsonbContainment.holds(bytes, part.bytes);
    }

    /// This object with another value for a key, or without the key if the value is null.
    public Jsonb with(Bytes key, @Nullable Jsonb value) {
        JsonbWriter out = new JsonbWriter();
        out.beginObject();
        for (int i = 0, count = size(); i < count; i++) {
            if (!keyAt(i).equals(key)) {
                out.key(keyAt(i));
                out.value(valueAt(i));
            }
        }
        if (value != null) {
            out.key(key);
            out.value(value);
        }
        out.end();
        return out.result();
    }

    /// The order of two scalars of one kind.
    public int compareScalar(Jsonb other) {
        return switch (tag()) {
            case NUMBER -> number().compareTo(other.number());
            case STRING -> content().compareTo(other.content());
            default -> Integer.compare(tag(), other.tag());
        };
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
        new JsonbPrinter(bytes.array(), out).print(bytes.offset(), bytes.end());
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
        return JsonbLayout.tag(bytes.array(), bytes.end());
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
