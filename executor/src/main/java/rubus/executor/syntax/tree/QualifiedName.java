package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The name of a relation, type, function or operator: `[[database.]schema.]name`.
///
/// @param only whether `ONLY` came before it, which leaves a table's partitions out
public record QualifiedName(
        @Nullable String database, @Nullable String schema, String name, int position, boolean only) {
    public static final String SYSTEM_SCHEMA = "pg_catalog";

    public QualifiedName(@Nullable String database, @Nullable String schema, String name, int position) {
        this(database, schema, name, position, false);
    }

    public QualifiedName withOnly() {
        return new QualifiedName(database, schema, name, position, true);
    }

    public static QualifiedName of(String name, int position) {
        return new QualifiedName(null, null, name, position);
    }

    /// A name that the grammar itself supplies, which the search path must not redirect.
    public static QualifiedName system(String name, int position) {
        return new QualifiedName(null, SYSTEM_SCHEMA, name, position);
    }

    public static QualifiedName of(List<String> parts, int position) {
        return switch (parts.size()) {
            case 1 -> of(parts.getFirst(), position);
            case 2 -> new QualifiedName(null, parts.getFirst(), parts.getLast(), position);
            case 3 -> new QualifiedName(parts.getFirst(), parts.get(1), parts.getLast(), position);
            default ->
                throw new SqlException(
                                SqlState.SYNTAX_ERROR,
                                "improper qualified name (too many dotted names): " + String.join(".", parts))
                        .at(position);
        };
    }

    /// The parts joined by dots and not quoted, as error messages show them.
    @Override
    public String toString() {
        return (database == null ? "" : database + ".") + (schema == null ? "" : schema + ".") + name;
    }
}
