package rubus.executor.command.relation;

import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.ColumnDefinition;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Option;
import rubus.storage.error.SqlException;

/// Finds the `ENCODING` clause that applies to each column of a CREATE TABLE: its own, else the one that names it, else
/// the default.
final class EncodingDirectives {
    /// By column; the default is under null.
    private final Map<@Nullable String, List<Option>> directives = new HashMap<>();

    EncodingDirectives(Definition.CreateTable statement) {
        for (Definition.ColumnEncoding directive : statement.encodings()) {
            String name = directive.column();
            if (name != null
                    && statement.columns().stream()
                            .noneMatch(column -> column.name().name().equals(name))) {
                throw new SqlException(UNDEFINED_COLUMN, "column \"" + name + "\" does not exist");
            }
            if (directives.put(name, directive.options()) != null) {
                throw new SqlException(
                        INVALID_TABLE_DEFINITION,
                        name == null
                                ? "only one default column encoding may be specified"
                                : "column \"" + name + "\" referenced in more than one COLUMN ENCODING clause");
            }
        }
    }

    List<Option> of(ColumnDefinition column) {
        return column.encoding().isEmpty()
                ? directives.getOrDefault(column.name().name(), directives.getOrDefault(null, List.of()))
                : column.encoding();
    }
}
