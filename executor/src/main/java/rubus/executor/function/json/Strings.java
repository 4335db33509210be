package rubus.executor.function.json;

import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;

/// The elements of an array of text, as a path or as a set of keys.
record Strings(List<@Nullable Bytes> all, int rank) {
    static Strings from(ArrayValue array) {
        BytesVector elements = (BytesVector) array.elements();
        List<@Nullable Bytes> all = new ArrayList<>();
        for (int i = 0, size = array.size(); i < size; i++) {
            all.add(elements.isNull(i) ? null : elements.get(i));
        }
        return new Strings(all, array.shape().rank());
    }

    /// The text forms of some values.
    static Strings of(AnyValue[] values, TypeContext context) {
        List<@Nullable Bytes> all = new ArrayList<>(values.length);
        for (AnyValue value : values) {
            all.add(
                    value.isNull()
                            ? null
                            : value.type() == Types.TEXT ? value.bytes() : Bytes.of(value.format(context)));
        }
        return new Strings(all, 1);
    }

    /// The elements of an array that may not have several dimensions.
    List<@Nullable Bytes> flat() {
        if (rank > 1) {
            throw wrongRank();
        }
        return all;
    }

    static SqlException wrongRank() {
        return new SqlException(ARRAY_ELEMENT_ERROR, "wrong number of array subscripts");
    }
}
