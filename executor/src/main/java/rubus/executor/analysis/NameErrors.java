package rubus.executor.analysis;

import static rubus.storage.error.SqlState.AMBIGUOUS_COLUMN;
import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The errors for names that find nothing or too much, with PostgreSQL's hints at what was meant.
final class NameErrors {
    private static final int MAX_EDITS = 3;

    private NameErrors() {}

    static SqlException ambiguousColumn(String name, int position) {
        return new SqlException(AMBIGUOUS_COLUMN, "column reference \"" + name + "\" is ambiguous").at(position);
    }

    static SqlException undefinedColumn(Scope scope, @Nullable String table, String name, int position) {
        String written = table == null ? '"' + name + '"' : table + "." + name;
        SqlException error = new SqlException(UNDEFINED_COLUMN, "column " + written + " does not exist").at(position);
        List<String> closest = new ArrayList<>();
        int fewest = MAX_EDITS;
        for (Source source : everySource(scope)) {
            if (source.name() == null || source.kind() == Source.Kind.JOIN) {
                continue;
            }
            int penalty = table == null ? 0 : edits(table, source.name());
            if (penalty == 0 && source.column(name, position) != null) {
                return error.hint("There is a column named \"" + name + "\" in table \"" + source.name()
                        + "\", but it cannot be referenced from this part of the query.");
            }
            for (Column column : source.columns()) {
                int edits = edits(column.name(), name);
                if (edits <= name.length() / 2 && edits + penalty <= fewest) {
                    if (edits + penalty < fewest) {
                        closest.clear();
                    }
                    fewest = edits + penalty;
                    closest.add("the column \"" + source.name() + "." + column.name() + '"');
                }
            }
        }
        return closest.isEmpty() || closest.size() > 2
                ? error
                : error.hint("Perhaps you meant to reference " + String.join(" or ", closest) + ".");
    }

    static SqlException missingSource(Scope scope, QualifiedName name) {
        for (Source source : everySource(scope)) {
            boolean renamed =
                    source.table() != null && source.table().table().name().equals(name.name());
            if (name.name().equals(source.name())) {
                return invalidReference(UNDEFINED_TABLE, name.name(), name.position())
                        .hint(unreachable(source));
            }
            if (renamed) {
                boolean inSight = scope.outwards().stream()
                        .flatMap(level -> level.sources().stream())
                        .anyMatch(other -> other.table() == source.table());
                return invalidReference(UNDEFINED_TABLE, name.name(), name.position())
                        .hint(
                                inSight
                                        ? "Perhaps you meant to reference the table alias \"" + source.name() + "\"."
                                        : unreachable(source));
            }
        }
        return new SqlException(UNDEFINED_TABLE, "missing FROM-clause entry for table \"" + name.name() + '"')
                .at(name.position());
    }

    /// For an item that is in sight of a lateral reference, and yet may not be used by it.
    static SqlException outOfReach(Source source, int position) {
        SqlException error = invalidReference(
                INVALID_COLUMN_REFERENCE, Objects.requireNonNullElse(source.name(), "unnamed_join"), position);
        return source.is(Source.Trait.WRITTEN)
                ? error.hint(unreachable(source))
                : error.detail("The combining JOIN type must be INNER or LEFT for a LATERAL reference.");
    }

    /// A column of a join goes by the name of the item that it comes from.
    static String qualifiedName(QueryLevel level, Source source, Column column) {
        Source owner = source.kind() != Source.Kind.JOIN
                ? source
                : level.sources.stream()
                        .filter(other -> other.columns().contains(column))
                        .findFirst()
                        .orElse(source);
        return owner.name() == null ? column.name() : owner.name() + "." + column.name();
    }

    private static SqlException invalidReference(SqlState state, String table, int position) {
        return new SqlException(state, "invalid reference to FROM-clause entry for table \"" + table + '"')
                .at(position);
    }

    private static String unreachable(Source source) {
        return "There is an entry for table \"" + source.name()
                + "\", but it cannot be referenced from this part of the query.";
    }

    private static List<Source> everySource(Scope scope) {
        return scope.outwards().stream()
                .flatMap(level -> level.level().sources.stream())
                .toList();
    }

    /// The Levenshtein distance.
    private static int edits(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
