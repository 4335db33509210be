package rubus.catalog.type;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Puts ordinary Java objects into vectors, for rows that are made one at a time.
///
/// | SQL type                            | Java object                                                  |
/// |-------------------------------------|--------------------------------------------------------------|
/// | held as a long                      | `Boolean`, `Character`, `Byte`, `Short`, `Integer`, `Long`   |
/// | `float4`, `float8`                  | `Float`, `Double`                                            |
/// | held as bytes                       | `String`, [Bytes], `byte[]`, an [Encoded]                    |
/// | `numeric`                           | [Decimal], `BigDecimal`, `Integer`, `Long`                   |
/// | an array, `int2vector`, `oidvector` | also a `List` of elements                                    |
/// | any                                 | [AnyValue], or null                                          |
public final class JavaValues {
    private JavaValues() {}

    /// Sets a row of `out`, which may go on to share the object's bytes.
    public static void write(@Nullable Object value, DataType type, Vector out, int row) {
        if (value == null) {
            out.setNull(row);
        } else if (value instanceof AnyValue any) {
            out.refer(row, any.vector(), any.row());
        } else {
            switch (out) {
                case LongVector longs -> longs.set(row, toLong(value, type));
                case BytesVector bytes -> bytes.refer(row, toBytes(value, type));
                case DecimalVector decimals -> decimals.set(row, toDecimal(value, type));
            }
        }
    }

    private static long toLong(Object value, DataType type) {
        return switch (value) {
            case Long number -> number;
            case Integer number -> type.storedForm() == StoredForm.UNSIGNED ? Integer.toUnsignedLong(number) : number;
            case Boolean truth -> truth ? 1 : 0;
            case Character letter -> letter;
            case Short number -> number;
            case Byte number -> number;
            case Double number ->
                Double.doubleToRawLongBits(type.storedForm() == StoredForm.FLOAT ? number.floatValue() : number);
            case Float number -> Double.doubleToRawLongBits(number);
            default -> throw mismatch(value, type);
        };
    }

    private static Bytes toBytes(Object value, DataType type) {
        return switch (value) {
            case Bytes bytes -> bytes;
            case String text -> Bytes.of(text);
            case byte[] array -> Bytes.of(array);
            case Encoded encoded -> encoded.bytes();
            case List<?> elements
            when type instanceof ArrayType array -> array.valueOf(elements).bytes();
            default -> throw mismatch(value, type);
        };
    }

    private static Decimal toDecimal(Object value, DataType type) {
        return switch (value) {
            case Decimal decimal -> decimal;
            case BigDecimal decimal -> Decimal.of(decimal);
            case Long number -> Decimal.of(number, 0);
            case Integer number -> Decimal.of(number, 0);
            default -> throw mismatch(value, type);
        };
    }

    private static IllegalArgumentException mismatch(Object value, DataType type) {
        return new IllegalArgumentException(value.getClass().getName() + " cannot stand for " + type);
    }
}
