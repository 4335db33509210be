package rubus.pax.encoding;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// Each distinct value once, and a code for each use.
///
/// | size   | field                                          |
/// |--------|------------------------------------------------|
/// | 4 each | the codes                                      |
/// |        | the distinct values, in the order of first use |
/// | 4 each | their lengths                                  |
/// | 4 × 3  | the sizes in bytes of those three parts        |
final class DictionaryCoding {
    private static final int TRAILER_BYTES = 3 * Integer.BYTES;

    private DictionaryCoding() {}

    static void encode(RawStream raw, BytesBuilder out) {
        SequencedMap<Bytes, Integer> codes = new LinkedHashMap<>();
        int count = raw.count();
        for (int i = 0; i < count; i++) {
            Integer known = codes.putIfAbsent(raw.value(i), codes.size());
            Words.append(known == null ? codes.size() - 1 : known, Integer.BYTES, out);
        }
        int valuesStart = out.length();
        codes.keySet().forEach(out::append);
        int valueBytes = out.length() - valuesStart;
        codes.keySet().forEach(value -> Words.append(value.length(), Integer.BYTES, out));
        Words.append((long) count * Integer.BYTES, Integer.BYTES, out);
        Words.append(valueBytes, Integer.BYTES, out);
        Words.append((long) codes.size() * Integer.BYTES, Integer.BYTES, out);
    }

    static void decode(Bytes encoded, byte[] raw) {
        byte[] bytes = encoded.array();
        int trailer = encoded.end() - TRAILER_BYTES;
        int values = encoded.offset() + LittleEndian.getInt(bytes, trailer);
        int lengths = values + LittleEndian.getInt(bytes, trailer + Integer.BYTES);
        int[] starts = new int[(trailer - lengths) / Integer.BYTES + 1];
        starts[0] = values;
        for (int code = 0; code < starts.length - 1; code++) {
            starts[code + 1] = starts[code] + LittleEndian.getInt(bytes, lengths + code * Integer.BYTES);
        }
        int filled = 0;
        for (int at = encoded.offset(); at < values; at += Integer.BYTES) {
            int code = LittleEndian.getInt(bytes, at);
            int length = starts[code + 1] - starts[code];
            System.arraycopy(bytes, starts[code], raw, filled, length);
            filled += length;
        }
    }
}
