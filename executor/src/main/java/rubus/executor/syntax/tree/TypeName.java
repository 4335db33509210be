package rubus.executor.syntax.tree;

import java.util.List;

/// A type as written, with SQL's spellings replaced by catalog names: `double precision` is `pg_catalog.float8` and
/// a bare `char` is `pg_catalog.bpchar(1)`.
///
/// @param modifiers the arguments in parentheses. An interval has PostgreSQL's field mask, then perhaps a precision.
/// @param array whether any array bounds follow; their number and sizes mean nothing
public record TypeName(QualifiedName name, List<Integer> modifiers, boolean array) {
    public int position() {
        return name.position();
    }

    @Override
    public String toString() {
        return array ? name + "[]" : name.toString();
    }
}
