package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A type as written, with SQL's spellings replaced by catalog names: `double precision` is `pg_catalog.float8` and
/// a bare `char` is `pg_catalog.bpchar(1)`.
///
/// @param modifiers the arguments in parentheses. An interval has PostgreSQL's field mask, then perhaps a precision.
/// @param array whether any array bounds follow; their number and sizes mean nothing
public record TypeName(QualifiedName name, List<Integer> modifiers, boolean array) {
    /// The integer type behind `serial` or one of its kin, which only a column can have; null for any other name.
    public @Nullable String serialType() {
        return switch (name.schema() == null ? name.name() : "") {
            case "smallserial", "serial2" -> "int2";
            case "serial", "serial4" -> "int4";
            case "bigserial", "serial8" -> "int8";
            default -> null;
        };
    }

    public int position() {
        return name.position();
    }

    @Override
    public String toString() {
        return array ? name + "[]" : name.toString();
    }
}
