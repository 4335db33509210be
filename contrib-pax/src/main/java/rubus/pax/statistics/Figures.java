package rubus.pax.statistics;

import com.google.protobuf.ByteString;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// A bound or a sum as statistics hold it: the value's stored payload.
public final class Figures {
    /// Statistics are read by every scan, so longer figures are left out.
    static final int LONGEST_BYTES = 1024;

    private Figures() {}

    /// A vector whose row 0 is the figure.
    public static Vector read(ValueType type, ByteString figure) {
        Vector value = type.newVector();
        StoredValues.readPayload(type, figure.toByteArray(), 0, figure.size(), value, 0);
        return value;
    }

    static ByteString write(ValueType type, Vector value) {
        BytesBuilder payload = new BytesBuilder();
        StoredValues.writePayload(type, value, 0, payload);
        return ByteString.copyFrom(payload.array(), 0, payload.length());
    }
}
