package rubus.regress.powercut;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/// What a table holds, as far as the simulation can tell two states apart.
///
/// @param added how many columns have been added, each with the default 7
/// @param versions for each id, how often its row has been updated
record Table(String kind, int indexes, int added, SortedMap<Integer, Integer> versions) {
    /// Tables with this name have long rows, so that their loads and rewrites bypass the log.
    static final String WIDE = "wide";

    /// A row's body, which follows from its id and version. Some are long enough for TOAST.
    static String body(String table, String id, String version) {
        return "repeat(md5(%1$s || ':' || %2$s), CASE WHEN %1$s %% 64 = 0 THEN 400 ELSE %3$d END)"
                .formatted(id, version, table.endsWith(WIDE) ? 80 : 1);
    }

    Table withKind(String newKind) {
        return new Table(newKind, indexes, added, versions);
    }

    Table withIndexes(int count) {
        return new Table(kind, count, added, versions);
    }

    Table withAdded(int count) {
        return new Table(kind, indexes, count, versions);
    }

    Table withRows(Consumer<SortedMap<Integer, Integer>> change) {
        SortedMap<Integer, Integer> changed = new TreeMap<>(versions);
        change.accept(changed);
        return new Table(kind, indexes, added, changed);
    }

    @Override
    public String toString() {
        return "%s with %d indexes, %d added columns and %d rows (hash %d)"
                .formatted(kind, indexes, added, versions.size(), versions.hashCode());
    }
}
