package rubus.executor.routine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What an assignment or INTO stores in: a variable, a field of one, or elements of either.
///
/// @param name the dotted name before any subscript
/// @param field what follows the subscripts after a dot, if anything does
public record Destination(
        List<String> name,
        Symbols symbols,
        List<Sql> subscripts,
        @Nullable String field) {
    public Destination(List<String> name, Symbols symbols) {
        this(name, symbols, List.of(), null);
    }
}
