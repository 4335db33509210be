package rubus.catalog.plugin;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRelation.Column;

/// The columns of a system relation, with what each of its rows needs to know about them worked out once.
public final class SystemColumns extends AbstractList<Column> {
    private final List<Column> columns;
    private final Map<String, Integer> places = new HashMap<>();
    private final @Nullable Object[] blank;

    SystemColumns(List<Column> columns) {
        this.columns = columns;
        blank = new Object[columns.size()];
        for (int place = 0; place < blank.length; place++) {
            Column column = columns.get(place);
            places.putIfAbsent(column.name(), place);
            blank[place] = column.notNull() ? zero(column.type()) : null;
        }
    }

    @Override
    public Column get(int place) {
        return columns.get(place);
    }

    @Override
    public int size() {
        return columns.size();
    }

    @Nullable
    Integer placeOf(String name) {
        return places.get(name);
    }

    /// A new array with the values of a row in which nothing has been set.
    @Nullable
    Object[] blankValues() {
        return blank.clone();
    }

    private static Object zero(String type) {
        return switch (type) {
            case "name", "text", "pg_node_tree" -> "";
            case "int2vector", "oidvector" -> List.of();
            default -> 0L;
        };
    }
}
