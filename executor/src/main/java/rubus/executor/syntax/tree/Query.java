package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A query with the clauses that apply to its whole result.
///
/// @param limit null for none and for `LIMIT ALL`
public record Query(
        With with,
        QueryBody body,
        List<SortKey> orderBy,
        @Nullable ValueExpression limit,
        boolean withTies,
        @Nullable ValueExpression offset,
        List<Locking> locking)
        implements Plannable {
    public static Query of(QueryBody body) {
        return new Query(With.NONE, body, List.of(), null, false, null, List.of());
    }

    /// `FOR UPDATE` and its kin.
    ///
    /// @param tables empty for all tables of the query
    public record Locking(Strength strength, List<QualifiedName> tables, Waiting waiting) {}

    /// From the weakest to the strongest.
    public enum Strength {
        KEY_SHARE,
        SHARE,
        NO_KEY_UPDATE,
        UPDATE;

        /// The clause as error messages name it.
        public String clause() {
            return "FOR " + name().replace('_', ' ');
        }
    }

    /// When several clauses name one table, the later constant wins.
    public enum Waiting {
        WAIT,
        SKIP_LOCKED,
        NOWAIT
    }
}
