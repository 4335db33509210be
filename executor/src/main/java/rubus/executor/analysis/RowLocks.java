package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.RelationKind;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;

/// FOR UPDATE and its kin. The rows of a subquery in FROM are locked by the outer query, once it has filtered them.
final class RowLocks {
    static final String SET_OPERATION = "is not allowed with UNION/INTERSECT/EXCEPT";

    /// A table whose rows a locking clause may ask for.
    ///
    /// @param name that of the table or of the subquery that holds it
    /// @param obstacle why they cannot be locked, as the rest of a sentence that begins with the clause
    record Candidate(
            @Nullable String name,
            TableReference table,
            @Nullable String obstacle) {}

    private RowLocks() {}

    static boolean reaches(Query.Locking clause, @Nullable String name) {
        return clause.tables().isEmpty()
                || clause.tables().stream().anyMatch(table -> table.name().equals(name));
    }

    static List<Candidate> obstructed(List<Candidate> candidates, @Nullable String obstacle) {
        return obstacle == null
                ? candidates
                : candidates.stream()
                        .map(candidate -> new Candidate(candidate.name, candidate.table, obstacle))
                        .toList();
    }

    static SqlException refusal(Query.Locking clause, String obstacle) {
        return new SqlException(FEATURE_NOT_SUPPORTED, clause.strength().clause() + " " + obstacle);
    }

    /// @param obstacle what forbids any locking clause on this query
    static LogicalPlan apply(
            LogicalPlan plan,
            List<Query.Locking> clauses,
            FromClause from,
            @Nullable String obstacle,
            Analysis analysis) {
        if (clauses.isEmpty()) {
            return plan;
        }
        if (obstacle != null) {
            throw refusal(clauses.getFirst(), obstacle);
        }
        clauses.forEach(clause -> clause.tables().forEach(table -> checkNamed(clause, table, from)));
        List<LogicalPlan.RowLock> locks = new ArrayList<>();
        for (Candidate candidate : from.lockable()) {
            List<Query.Locking> reaching = clauses.stream()
                    .filter(clause -> reaches(clause, candidate.name))
                    .toList();
            if (!reaching.isEmpty()
                    && !(analysis.trace != null && candidate.table.table().kind() == RelationKind.VIEW)) {
                LogicalPlan.RowLock lock = strongest(candidate, reaching);
                locks.add(lock);
                analysis.rights.locksRowsOf(candidate.table);
                analysis.claimRows(candidate.table.table(), lock.mode(), lock.waitPolicy());
                analysis.lock(candidate.table.table(), LockMode.ROW_SHARE);
            }
        }
        return locks.isEmpty() ? plan : new LogicalPlan.LockRows(plan, List.copyOf(locks));
    }

    private static LogicalPlan.RowLock strongest(Candidate candidate, List<Query.Locking> clauses) {
        Query.Locking strongest = Collections.max(clauses, Comparator.comparing(Query.Locking::strength));
        if (candidate.obstacle != null) {
            throw refusal(strongest, candidate.obstacle);
        }
        if (candidate.table.table().kind() == RelationKind.MATERIALIZED_VIEW) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "cannot lock rows in materialized view \""
                            + candidate.table.table().name() + '"');
        }
        if (candidate.table.table().kind() == RelationKind.SEQUENCE) {
            throw new SqlException(
                    WRONG_OBJECT_TYPE,
                    "cannot lock rows in sequence \"" + candidate.table.table().name() + '"');
        }
        if (!candidate.table.table().isWritable()) {
            throw refusal(
                    strongest,
                    "cannot be applied to system relation \""
                            + candidate.table.table().name() + '"');
        }
        RowLockMode mode = switch (strongest.strength()) {
            case KEY_SHARE -> RowLockMode.KEY_SHARE;
            case SHARE -> RowLockMode.SHARE;
            case NO_KEY_UPDATE -> RowLockMode.NO_KEY_UPDATE;
            case UPDATE -> RowLockMode.UPDATE;
        };
        WaitPolicy policy = switch (Collections.max(clauses, Comparator.comparing(Query.Locking::waiting))
                .waiting()) {
            case WAIT -> WaitPolicy.WAIT;
            case SKIP_LOCKED -> WaitPolicy.SKIP;
            case NOWAIT -> WaitPolicy.FAIL;
        };
        return new LogicalPlan.RowLock(candidate.table, mode, policy);
    }

    private static void checkNamed(Query.Locking clause, QualifiedName table, FromClause from) {
        String words = clause.strength().clause();
        if (table.schema() != null) {
            throw new SqlException(SYNTAX_ERROR, words + " must specify unqualified relation names")
                    .at(table.position());
        }
        if (from.lockable().stream().anyMatch(candidate -> table.name().equals(candidate.name))) {
            return;
        }
        Source source = from.sources().stream()
                .filter(candidate -> candidate.isNamed(table))
                .findFirst()
                .orElseThrow(() -> new SqlException(
                                UNDEFINED_TABLE,
                                "relation \"" + table + "\" in " + words + " clause not found in FROM clause")
                        .at(table.position()));
        String what = switch (source.kind()) {
            case TABLE, VIEW, SUBQUERY -> null;
            case COMMON_TABLE -> "a WITH query";
            case JOIN -> "a join";
            case FUNCTION, SCALAR_FUNCTION -> "a function";
        };
        if (what != null) {
            throw refusal(clause, "cannot be applied to " + what).at(table.position());
        }
    }
}
