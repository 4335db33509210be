package rubus.executor.deparse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static rubus.catalog.type.Keywords.quoteIdentifier;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.Utf8;
import rubus.executor.analysis.QueryTrace;
import rubus.executor.syntax.tree.FromItem;
import rubus.storage.vector.Bytes;

/// Chooses the names under which a printed query knows the items of its FROM clauses, and their columns.
///
/// No item shares its name with another of its own query or of one around it, so a qualified column means the same
/// wherever it is printed.
final class RangeNames {
    private record Names(String name, List<String> columns) {}

    private final QueryTrace trace;
    private final boolean isStored;
    private final IdentityHashMap<FromItem, Names> names = new IdentityHashMap<>();
    private final Deque<Set<String>> levels = new ArrayDeque<>();

    /// @param isStored whether to write relations as [ViewQuery] does
    RangeNames(QueryTrace trace, boolean isStored) {
        this.trace = trace;
        this.isStored = isStored;
    }

    /// Names the items of a query, until [#leave].
    void enter(List<FromItem> items) {
        levels.push(new HashSet<>());
        items.forEach(this::choose);
    }

    void leave() {
        levels.pop();
    }

    String nameOf(FromItem item) {
        return requireNonNull(names.get(item)).name;
    }

    String columnOf(FromItem item, int index) {
        return requireNonNull(names.get(item)).columns.get(index);
    }

    /// What follows an item to give it its names; empty if it has them anyway.
    String alias(FromItem item) {
        Names chosen = requireNonNull(names.get(item));
        QueryTrace.Range range = trace.rangeOf(item);
        TableDescriptor table = range.table();
        if (table != null && isStored) {
            Iterator<String> live = chosen.columns.iterator();
            return alias(
                    chosen.name,
                    table.columns().stream()
                            .map(column -> column.dropped() ? column.name() : live.next())
                            .toList());
        }
        FromItem.Alias written = written(item);
        boolean listsColumns = table != null
                ? !chosen.columns.equals(columnsOf(table))
                : item instanceof FromItem.Functions
                        || !chosen.columns.equals(range.columns())
                        || (written != null && !written.columns().isEmpty());
        if (listsColumns) {
            return alias(chosen.name, chosen.columns);
        }
        String natural = table != null
                ? table.name()
                : item instanceof FromItem.Table common ? common.name().name() : null;
        return chosen.name.equals(natural) ? "" : " " + quoteIdentifier(chosen.name);
    }

    static String list(List<String> names) {
        return names.stream().map(Keywords::quoteIdentifier).collect(joining(", ", "(", ")"));
    }

    private static String alias(String name, List<String> columns) {
        return " " + quoteIdentifier(name) + (columns.isEmpty() ? "" : list(columns));
    }

    private void choose(FromItem item) {
        if (item instanceof FromItem.Join join) {
            choose(join.left());
            choose(join.right());
            if (join.alias() == null) {
                return;
            }
        }
        QueryTrace.Range range = trace.rangeOf(item);
        String name = unique(wantedName(item, range), each -> levels.stream().anyMatch(level -> level.contains(each)));
        levels.element().add(name);
        names.put(item, new Names(name, columnNames(range)));
    }

    private String wantedName(FromItem item, QueryTrace.Range range) {
        TableDescriptor table = range.table();
        FromItem.Alias alias = written(item);
        if (table != null && (alias == null || ViewQuery.isPlaceholder(alias.name(), table.oid()))) {
            return isStored ? Integer.toUnsignedString(table.oid()) : table.name();
        }
        return Objects.requireNonNullElse(range.name(), "unnamed_subquery");
    }

    /// A relation's columns have the names that they have now, unless a join relies on those that the query gave them.
    private List<String> columnNames(QueryTrace.Range range) {
        List<String> current = range.table() == null ? range.columns() : columnsOf(range.table());
        Set<String> chosen = new LinkedHashSet<>();
        for (int i = 0; i < current.size(); i++) {
            String given = range.columns().get(i);
            boolean isJoined = trace.joinedNames().contains(given);
            chosen.add(unique(
                    isJoined ? given : current.get(i),
                    each -> chosen.contains(each)
                            || (!isJoined && trace.joinedNames().contains(each))));
        }
        return List.copyOf(chosen);
    }

    private static List<String> columnsOf(TableDescriptor table) {
        return table.liveColumns().stream().map(ColumnDescriptor::name).toList();
    }

    private static FromItem.@Nullable Alias written(FromItem item) {
        return switch (item) {
            case FromItem.Table table -> table.alias();
            case FromItem.Derived derived -> derived.alias();
            case FromItem.Functions functions -> functions.alias();
            case FromItem.Join join -> join.alias();
        };
    }

    private static String unique(String wanted, Predicate<String> isTaken) {
        String name = wanted;
        for (int number = 1; isTaken.test(name); number++) {
            String suffix = "_" + number;
            name = Utf8.clip(Bytes.of(wanted), Relation.MAX_NAME_BYTES - suffix.length()) + suffix;
        }
        return name;
    }
}
