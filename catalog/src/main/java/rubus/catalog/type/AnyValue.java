package rubus.catalog.type;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// A value of whatever type, possibly NULL: a row of a vector, and valid as long as that is.
public record AnyValue(DataType type, Vector vector, int row) {
    /// A value from any of the Java objects that [JavaValues] knows.
    public static AnyValue of(DataType type, @Nullable Object value) {
        Vector vector = type.newVector();
        JavaValues.write(value, type, vector, 0);
        return new AnyValue(type, vector, 0);
    }

    public static AnyValue parse(SqlType type, String text, TypeContext context) {
        return input(type, Bytes.of(text), context);
    }

    /// Reads the text form, where null stands for NULL.
    public static AnyValue input(SqlType type, @Nullable Bytes text, TypeContext context) {
        Vector vector = type.type().newVector();
        if (text == null) {
            type.type().acceptNull(vector, 0, context);
        } else {
            type.type().parse(text, type.typmod(), vector, 0, context);
        }
        return new AnyValue(type.type(), vector, 0);
    }

    /// The value as a vector holds it, if that is as a long. It must not be NULL.
    public long asLong() {
        return ((LongVector) vector).get(row);
    }

    /// The value as a vector holds it, if that is as bytes. It must not be NULL.
    public Bytes bytes() {
        return ((BytesVector) vector).get(row);
    }

    public boolean isNull() {
        return vector.isNull(row);
    }

    /// Compares with a value of the same type. Neither may be NULL.
    public int compareWith(AnyValue other) {
        return type.compare(vector, row, other.vector, other.row);
    }

    /// Appends the text form of the value, which must not be NULL.
    public void print(BytesBuilder out, TypeContext context) {
        type.print(vector, row, out, context);
    }

    /// Appends the binary form behind its length, or the length −1 for NULL.
    public void sendWithLength(BytesBuilder out, TypeContext context) {
        out.appendInt(-1);
        if (!isNull()) {
            int start = out.length();
            type.send(vector, row, out, context);
            out.setInt(start - Integer.BYTES, out.length() - start);
        }
    }

    public String format(TypeContext context) {
        return type.format(vector, row, context);
    }
}
