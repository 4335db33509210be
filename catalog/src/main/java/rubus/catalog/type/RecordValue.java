package rubus.catalog.type;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;

/// A view of a value of type `record`.
public record RecordValue(@Override Bytes bytes) implements Encoded {
    public static RecordValue from(Bytes bytes) {
        return new RecordValue(bytes);
    }

    public static RecordValue of(List<AnyValue> fields) {
        throw new UnsupportedOperationException();
    }

    /// The fields, whose types are found by OID in `types`.
    public List<AnyValue> fields(IntFunction<@Nullable DataType> types) {
        throw new UnsupportedOperationException();
    }
}
