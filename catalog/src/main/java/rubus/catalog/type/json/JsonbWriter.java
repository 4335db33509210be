package rubus.catalog.type.json;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.number.NumericType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Writes the bytes of a [Jsonb]. Of the members of an object that have the same key, it keeps the last.
public final class JsonbWriter implements JsonWriter {
    /// An array or object that is being written.
    ///
    /// @param firstMark where its own marks begin
    private record Open(boolean isObject, int start, int firstMark) {}

    /// Up to so many members, they are sorted by insertion.
    private static final int FEW = 24;
    /// A number of no more characters cannot be too long for `numeric`.
    private static final int SHORT_NUMBER = 100;

    private final BytesBuilder out = new BytesBuilder();
    private final Deque<Open> open = new ArrayDeque<>(4);

    /// Where each key and value in the open arrays and objects ends.
    private int[] marks = new int[16];

    private int markCount;

    @Override
    public void beginArray() {
        open.push(new Open(false, out.length(), markCount));
    }

    @Override
    public void beginObject() {
        open.push(new Open(true, out.length(), markCount));
    }

    @Override
    public void end() {
        Open ended = open.pop();
        int[] offsets = ended.isObject ? sortMembers(ended) : Arrays.copyOfRange(marks, ended.firstMark, markCount);
        int length = out.length() - ended.start;
        int widthLog = length < 1 << Byte.SIZE ? 0 : length < 1 << Short.SIZE ? 1 : 2;
        for (int offset : offsets) {
            appendNumber(offset - ended.start, widthLog);
        }
        appendNumber(ended.isObject ? offsets.length / Jsonb.OFFSETS_PER_MEMBER : offsets.length, widthLog);
        markCount = ended.firstMark;
        finish(widthLog << Jsonb.TAG_BITS | (ended.isObject ? Jsonb.OBJECT : Jsonb.ARRAY));
    }

    /// The offsets of key, value and end of each member that is kept, in key order.
    private int[] sortMembers(Open object) {
        int[] keys = keysInOrder(object);
        int[] offsets = new int[Jsonb.OFFSETS_PER_MEMBER * keys.length];
        int next = 0;
        for (int i = 0; i < keys.length; i++) {
            if (i + 1 == keys.length || compareKeys(object, keys[i], keys[i + 1]) != 0) {
                offsets[next++] = startOf(object, keys[i]);
                offsets[next++] = marks[keys[i]];
                offsets[next++] = marks[keys[i] + 1];
            }
        }
        return next == offsets.length ? offsets : compact(Arrays.copyOf(offsets, next), object.start);
    }

    /// The marks of an object's keys. Equal keys stay in the order of their writing.
    private int[] keysInOrder(Open object) {
        int[] keys = new int[(markCount - object.firstMark) / 2];
        if (keys.length > FEW) {
            return IntStream.range(0, keys.length)
                    .mapToObj(member -> object.firstMark + 2 * member)
                    .sorted((one, other) -> compareKeys(object, one, other))
                    .mapToInt(mark -> mark)
                    .toArray();
        }
        for (int member = 0; member < keys.length; member++) {
            int key = object.firstMark + 2 * member;
            int place = member;
            for (; place > 0 && compareKeys(object, keys[place - 1], key) > 0; place--) {
                keys[place] = keys[place - 1];
            }
            keys[place] = key;
        }
        return keys;
    }

    private int compareKeys(Open object, int one, int other) {
        return JsonbLayout.compareKeys(
                out.array(), startOf(object, one), marks[one], out.array(), startOf(object, other), marks[other]);
    }

    private int startOf(Open object, int mark) {
        return mark == object.firstMark ? object.start : marks[mark - 1];
    }

    /// Removes the bytes of the members that are not kept, and returns the offsets of the others.
    private int[] compact(int[] kept, int start) {
        byte[] old = out.view().slice(start, out.length()).toArray();
        out.truncate(start);
        for (int key = 0; key < kept.length; key += Jsonb.OFFSETS_PER_MEMBER) {
            int shift = out.length() - kept[key];
            out.append(old, kept[key] - start, kept[key + 2] - kept[key]);
            for (int part = key; part < key + Jsonb.OFFSETS_PER_MEMBER; part++) {
                kept[part] += shift;
            }
        }
        return kept;
    }

    /// Whether `numeric` is sure to print a number just so. A path may spell one in more ways than JSON does.
    private static boolean isCanonical(Bytes digits) {
        int first = digits.at(0) == '-' ? 1 : 0;
        boolean isPlain = digits.length() <= SHORT_NUMBER
                && Ascii.isDigit(digits.at(first))
                && Ascii.isDigit(digits.at(digits.length() - 1))
                && (digits.at(first) != '0' || digits.length() == 1 || digits.at(1) == '.');
        for (int i = first; isPlain && i < digits.length(); i++) {
            isPlain = Ascii.isDigit(digits.at(i)) || digits.at(i) == '.';
        }
        return isPlain;
    }

    private void appendNumber(int value, int widthLog) {
        for (int i = 0; i < 1 << widthLog; i++) {
            out.appendByte(value >>> (Byte.SIZE * i));
        }
    }

    @Override
    public void key(Bytes name) {
        out.append(name);
        mark();
    }

    @Override
    public void string(Bytes content) {
        out.append(content);
        finish(Jsonb.STRING);
    }

    @Override
    public void number(Bytes digits) {
        if (isCanonical(digits)) {
            out.append(digits);
        } else {
            NumericType.print(NumericType.read(digits), out);
        }
        finish(Jsonb.NUMBER);
    }

    @Override
    public void bool(boolean value) {
        finish(value ? Jsonb.TRUE : Jsonb.FALSE);
    }

    @Override
    public void nullValue() {
        finish(Jsonb.NULL);
    }

    @Override
    public void value(JsonValue value) {
        switch (value) {
            case JsonText text -> text.copyTo(this);
            case Jsonb tree -> {
                out.append(tree.bytes());
                mark();
            }
        }
    }

    @Override
    public Jsonb result() {
        return new Jsonb(out.view());
    }

    private void finish(int tag) {
        out.appendByte(tag);
        mark();
    }

    private void mark() {
        if (markCount == marks.length) {
            marks = Arrays.copyOf(marks, 2 * markCount);
        }
        marks[markCount++] = out.length();
    }
}
