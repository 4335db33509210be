package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.stream.IntStream;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.setting.NameList;
import rubus.catalog.type.Keywords;
import rubus.storage.error.SqlException;
import rubus.storage.table.TableAccessMethod;

/// The options of a table that [list columns][TableAccessMethod#columnListOptions]. The catalog keeps their names, and
/// storage is given their places.
final class ColumnLists {
    private ColumnLists() {}

    /// The table's options as storage takes them. Fails unless each list names existing columns, each once.
    static Map<String, String> resolve(TableDefinition table, TableAccessMethod method) {
        Map<String, String> options = new LinkedHashMap<>(table.options());
        for (String option : method.columnListOptions()) {
            options.computeIfPresent(
                    option,
                    (_, _) -> places(table, option)
                            .sorted()
                            .mapToObj(Integer::toString)
                            .collect(joining(",")));
        }
        return options;
    }

    /// `after`, with the lists that it has from `before` following the columns that were renamed or dropped.
    static TableDefinition follow(TableDefinition before, TableDefinition after, TableAccessMethod method) {
        Map<String, String> options = new LinkedHashMap<>(after.allOptions());
        for (String option : method.columnListOptions()) {
            String list = before.options().get(option);
            if (list == null || !list.equals(options.get(option))) {
                continue;
            }
            List<String> names = places(before, option)
                    .mapToObj(after.columns()::get)
                    .filter(column -> !column.dropped())
                    .map(ColumnDescriptor::name)
                    .toList();
            if (names.isEmpty()) {
                options.remove(option);
            } else if (!names.equals(NameList.parse(option, list))) {
                options.put(
                        option, names.stream().map(Keywords::quoteIdentifier).collect(joining(",")));
            }
        }
        return options.equals(after.allOptions()) ? after : after.withAllOptions(options);
    }

    private static IntStream places(TableDefinition table, String option) {
        SequencedSet<Integer> places = new LinkedHashSet<>();
        for (String name : NameList.parse(option, requireNonNull(table.options().get(option)))) {
            ColumnDescriptor column = table.column(name);
            if (column == null || !places.add(column.index())) {
                String fault = column == null ? "does not exist" : "appears more than once";
                throw new SqlException(
                                INVALID_PARAMETER_VALUE,
                                "column \"" + name + "\" in option \"" + option + "\" " + fault)
                        .detail("The option takes names of the table's columns, each once, with commas between them.");
            }
        }
        return places.stream().mapToInt(Integer::intValue);
    }
}
