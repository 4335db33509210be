package rubus.storage.table;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.storage.file.RelationFile;

/// All that storage knows about one segment's share of a table.
///
/// @param name for messages
/// @param options as [TableAccessMethod#checkOptions] returned them
/// @param toast where values go that are too large for a row, or null if there is no such place
/// @param activity the same object for as long as the table exists, however often it is opened
/// @param sides the method's side tables by prefix, and its system tables by name
public record TableSpec(
        int oid,
        String name,
        RelationFile file,
        List<StoredColumn> columns,
        Map<String, String> options,
        @Nullable ToastStore toast,
        TableActivity activity,
        Map<String, SideTable> sides) {

    /// The columns, from 0 and in table order, in the value of an option that
    /// [lists columns][TableAccessMethod#columnListOptions].
    public static List<Integer> listedColumns(@Nullable String value) {
        return value == null || value.isEmpty()
                ? List.of()
                : Stream.of(value.split(",", -1)).map(Integer::valueOf).toList();
    }

    public SideTable side(String key) {
        return requireNonNull(sides.get(key), key);
    }
}
