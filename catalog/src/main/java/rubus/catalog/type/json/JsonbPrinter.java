package rubus.catalog.type.json;

import static rubus.catalog.type.json.JsonbLayout.count;

import rubus.storage.vector.BytesBuilder;

/// Writes the text form of the [Jsonb]s in an array.
record JsonbPrinter(byte[] array, BytesBuilder out) {
    private static final int COMMA = ',' << Byte.SIZE | ' ';
    private static final int COLON = ':' << Byte.SIZE | ' ';

    void print(int start, int end) {
        switch (JsonbLayout.tag(array, end)) {
            case Jsonb.NULL -> out.append("null");
            case Jsonb.FALSE -> out.append("false");
            case Jsonb.TRUE -> out.append("true");
            case Jsonb.STRING -> JsonTextWriter.quote(array, start, end - 1, out);
            case Jsonb.NUMBER -> out.append(array, start, end - 1 - start);
            case Jsonb.ARRAY -> elements(start, end);
            default -> members(start, end);
        }
    }

    private void elements(int start, int end) {
        out.appendByte('[');
        for (int i = 0, count = count(array, end), from = start; i < count; i++) {
            if (i > 0) {
                out.appendShort(COMMA);
            }
            int to = start + JsonbLayout.elementEnd(array, end, count, i);
            print(from, to);
            from = to;
        }
        out.appendByte(']');
    }

    private void members(int start, int end) {
        out.appendByte('{');
        for (int i = 0, count = count(array, end); i < count; i++) {
            if (i > 0) {
                out.appendShort(COMMA);
            }
            int value = start + JsonbLayout.valueStart(array, end, count, i);
            JsonTextWriter.quote(array, start + JsonbLayout.keyStart(array, end, count, i), value, out);
            out.appendShort(COLON);
            print(value, start + JsonbLayout.valueEnd(array, end, count, i));
        }
        out.appendByte('}');
    }
}
