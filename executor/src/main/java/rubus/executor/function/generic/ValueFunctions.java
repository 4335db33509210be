package rubus.executor.function.generic;

import static rubus.catalog.function.Volatility.STABLE;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;

/// Functions that ask about a value of any type.
public final class ValueFunctions {
    private static final int ROW_HEADER_BYTES = 23;

    private ValueFunctions() {}

    @ScalarFunction(name = "num_nulls", arguments = "any...", returns = "int4")
    static int countNulls(AnyValue[] values) {
        int count = 0;
        for (AnyValue value : values) {
            count += value.isNull() ? 1 : 0;
        }
        return count;
    }

    @ScalarFunction(name = "num_nonnulls", arguments = "any...", returns = "int4")
    static int countValues(AnyValue[] values) {
        return values.length - countNulls(values);
    }

    @ScalarFunction(name = "pg_typeof", arguments = "any", returns = "regtype", volatility = STABLE)
    static int typeOf(@Nullable AnyValue value, CallSite site) {
        return site.argumentType(0).oid();
    }

    /// The size of a computed value, which is never compressed and has a long header. A record counts as a heap row.
    @ScalarFunction(name = "pg_column_size", arguments = "any", returns = "int4", volatility = STABLE)
    static int size(AnyValue value, TypeContext context) {
        BytesBuilder stored = new BytesBuilder();
        if (value.type() == Types.UNKNOWN || value.type() == Types.CSTRING) {
            return ((BytesVector) value.vector()).length(value.row()) + 1;
        }
        if (!(value.type() instanceof RecordType)) {
            StoredValues.writeAligned(value.type(), value.vector(), value.row(), stored, 0);
            return stored.length();
        }
        List<AnyValue> fields = RecordValue.from(((BytesVector) value.vector()).get(value.row()))
                .fields(context);
        int bitmap = 0;
        for (AnyValue field : fields) {
            if (field.isNull()) {
                bitmap = Math.ceilDiv(fields.size(), Byte.SIZE);
            } else {
                StoredValues.writePacked(field.type(), field.vector(), field.row(), stored, 0);
            }
        }
        return StoredValues.align(ROW_HEADER_BYTES + bitmap, Long.BYTES) + stored.length();
    }

    /// A value that is not read straight from a table is never compressed.
    @ScalarFunction(name = "pg_column_compression", arguments = "any", returns = "text", volatility = STABLE)
    static @Nullable String compression(AnyValue value) {
        return null;
    }

    /// The hash that decides a row's segment.
    @ScalarFunction(name = "hashint2", arguments = "int2", returns = "int4")
    @ScalarFunction(name = "hashint4", arguments = "int4", returns = "int4")
    @ScalarFunction(name = "hashint8", arguments = "int8", returns = "int4")
    @ScalarFunction(name = "hashoid", arguments = "oid", returns = "int4")
    @ScalarFunction(name = "hashfloat4", arguments = "float4", returns = "int4")
    @ScalarFunction(name = "hashfloat8", arguments = "float8", returns = "int4")
    @ScalarFunction(name = "hashtext", arguments = "text", returns = "int4")
    @ScalarFunction(name = "hashbpchar", arguments = "bpchar", returns = "int4")
    @ScalarFunction(name = "hashname", arguments = "name", returns = "int4")
    @ScalarFunction(name = "hashtid", arguments = "tid", returns = "int4")
    @ScalarFunction(name = "hash_numeric", arguments = "numeric", returns = "int4")
    @ScalarFunction(name = "hash_array", arguments = "anyarray", returns = "int4")
    @ScalarFunction(name = "hash_record", arguments = "record", returns = "int4")
    static int hash(AnyValue value) {
        return value.type().hash(value.vector(), value.row());
    }

    /// Lets a plain function stand beside others in ROWS FROM.
    @TableFunction(name = "gp_one_row", arguments = "anyelement", columns = "anyelement")
    static Stream<AnyValue> oneRow(@Nullable AnyValue value) {
        return Stream.ofNullable(value);
    }
}
