package rubus.executor.function.datetime;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.datetime.TimeField;
import rubus.storage.error.SqlException;

/// An argument that names a field, such as the `year` of `date_trunc('year', ...)`.
record FieldName(String name, @Nullable TimeField meaning) {
    static FieldName from(String name) {
        return new FieldName(name.toLowerCase(Locale.ROOT), TimeField.find(name));
    }

    /// The field, for use on a value of `type`, which the error names if there is no such field.
    TimeField field(DataType type) {
        if (meaning == null) {
            throw unrecognized(type);
        }
        return meaning;
    }

    SqlException unrecognized(DataType type) {
        return new SqlException(INVALID_PARAMETER_VALUE, "unit \"" + name + "\" not recognized for type " + type);
    }

    SqlException unsupported(DataType type) {
        return new SqlException(FEATURE_NOT_SUPPORTED, "unit \"" + name + "\" not supported for type " + type);
    }
}
