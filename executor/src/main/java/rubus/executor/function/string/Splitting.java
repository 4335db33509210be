package rubus.executor.function.string;

import static rubus.catalog.function.Volatility.IMMUTABLE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Splits text at a delimiter.
public final class Splitting {
    private Splitting() {}

    @ScalarFunction(
            name = "split_part",
            arguments = {"text", "text", "int4"},
            returns = "text")
    static Bytes part(Bytes text, ByteSearch delimiter, long position) {
        if (position == 0) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "field position must not be zero");
        }
        long wanted = position > 0 ? position - 1 : Substrings.count(text, delimiter) + 1 + position;
        int start = 0;
        for (int field = 0; field <= wanted; field++) {
            int end = Substrings.next(text, delimiter, start);
            if (field == wanted) {
                return text.slice(start, end < 0 ? text.length() : end);
            }
            if (end < 0) {
                break;
            }
            start = end + delimiter.length();
        }
        return Bytes.EMPTY;
    }

    @ScalarFunction(
            name = "string_to_array",
            arguments = {"text", "text"},
            returns = "text[]")
    static ArrayValue toArray(Bytes text, @Nullable Bytes delimiter) {
        return toArrayWithNulls(text, delimiter, null);
    }

    @ScalarFunction(
            name = "string_to_array",
            arguments = {"text", "text", "text"},
            returns = "text[]")
    static ArrayValue toArrayWithNulls(Bytes text, @Nullable Bytes delimiter, @Nullable Bytes nullText) {
        ArrayBuilder array = new ArrayBuilder(Types.TEXT);
        toTableWithNulls(text, delimiter, nullText).forEach(array::addObject);
        return array.build();
    }

    @TableFunction(
            name = "string_to_table",
            arguments = {"text", "text"},
            columns = "text",
            volatility = IMMUTABLE)
    static List<@Nullable Bytes> toTable(Bytes text, @Nullable Bytes delimiter) {
        return toTableWithNulls(text, delimiter, null);
    }

    /// Without a delimiter, each character is a field.
    @TableFunction(
            name = "string_to_table",
            arguments = {"text", "text", "text"},
            columns = "text",
            volatility = IMMUTABLE)
    static List<@Nullable Bytes> toTableWithNulls(Bytes text, @Nullable Bytes delimiter, @Nullable Bytes nullText) {
        List<@Nullable Bytes> fields = new ArrayList<>();
        ByteSearch search = ByteSearch.from(delimiter == null ? Bytes.EMPTY : delimiter);
        boolean more = text.length() > 0;
        for (int start = 0; more; ) {
            int found = delimiter == null ? Characters.end(text, start) : Substrings.next(text, search, start);
            more = found >= 0 && found < text.length();
            Bytes field = text.slice(start, more ? found : text.length());
            fields.add(field.equals(nullText) ? null : field);
            start = found + search.length();
        }
        return fields;
    }
}
