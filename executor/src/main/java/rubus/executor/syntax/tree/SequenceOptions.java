package rubus.executor.syntax.tree;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The clauses of CREATE SEQUENCE, ALTER SEQUENCE or an identity column.
///
/// @param type what follows `AS`
/// @param clauses the others, each with its number or dotted name. `NO MAXVALUE`, `NO MINVALUE` and a bare `RESTART`
///     have no value, and `CYCLE` is a switch.
public record SequenceOptions(@Nullable TypeName type, Map<Clause, Option> clauses) {
    public static final SequenceOptions NONE = new SequenceOptions(null, Map.of());

    public enum Clause {
        INCREMENT,
        MINVALUE,
        MAXVALUE,
        START,
        RESTART,
        CACHE,
        CYCLE,
        OWNED_BY,
        SEQUENCE_NAME
    }

    public @Nullable Option get(Clause clause) {
        return clauses.get(clause);
    }
}
