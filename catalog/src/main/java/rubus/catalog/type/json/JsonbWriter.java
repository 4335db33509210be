package rubus.catalog.type.json;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import rubus.catalog.type.number.NumericType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Writes the bytes of a [Jsonb]. Of the members of an object that have the same key, it keeps the last.
public final class JsonbWriter implements JsonWriter {
    /// An array or object that is being written.
    ///
    /// @param firstMark where its own marks begin
    private record Open(boolean isObject, int start, int firstMark) {}

    /// A member, by offsets in the output.
    private record Span(int key, int value, int end) {}

    private final BytesBuilder out = new BytesBuilder();
    private final Deque<Open> open = new ArrayDeque<>();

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

    private int[] sortMembers(Open object) {
        List<Span> members = new ArrayList<>();
        for (int mark = object.firstMark; mark < markCount; mark += 2) {
            members.add(
                    new Span(mark == object.firstMark ? object.start : marks[mark - 1], marks[mark], marks[mark + 1]));
        }
        members.sort(Comparator.comparing(this::keyOf, Jsonb.KEY_ORDER));
        List<Span> kept = new ArrayList<>(members.size());
        for (Span member : members) {
            if (!kept.isEmpty() && keyOf(kept.getLast()).equals(keyOf(member))) {
                kept.removeLast();
            }
            kept.add(member);
        }
        if (kept.size() < members.size()) {
            compact(kept, object.start);
        }
        int[] offsets = new int[Jsonb.OFFSETS_PER_MEMBER * kept.size()];
        int next = 0;
        for (Span member : kept) {
            offsets[next++] = member.key;
            offsets[next++] = member.value;
            offsets[next++] = member.end;
        }
        return offsets;
    }

    /// Removes the bytes of the members that are not kept.
    private void compact(List<Span> kept, int start) {
        byte[] old = out.view().slice(start, out.length()).toArray();
        out.truncate(start);
        kept.replaceAll(member -> {
            int shift = out.length() - member.key;
            out.append(old, member.key - start, member.end - member.key);
            return new Span(member.key + shift, member.value + shift, member.end + shift);
        });
    }

    private Bytes keyOf(Span member) {
        return out.view().slice(member.key, member.value);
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
        NumericType.print(NumericType.read(digits), out);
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
