package rubus.executor.analysis;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;

/// The place of an expression in a statement, which decides what the expression may hold.
enum Clause {
    SELECT("SELECT", Allowed.AGGREGATES, Allowed.WINDOWS, Allowed.SETS),
    /// A select list without FROM, whose items nothing has to be matched with.
    LONE_SELECT("SELECT", Allowed.AGGREGATES, Allowed.WINDOWS, Allowed.SETS, Allowed.LIFTING),
    ORDER_BY("ORDER BY", Allowed.AGGREGATES, Allowed.WINDOWS, Allowed.SETS),
    DISTINCT_ON("DISTINCT ON", Allowed.AGGREGATES, Allowed.WINDOWS, Allowed.SETS),
    GROUP_BY("GROUP BY", Allowed.SETS),
    HAVING("HAVING", Allowed.AGGREGATES),
    FILTER("FILTER"),
    WINDOW("window definitions", Allowed.AGGREGATES, Allowed.SETS),
    FRAME_ROWS("window ROWS"),
    FRAME_RANGE("window RANGE"),
    FRAME_GROUPS("window GROUPS"),
    LIMIT("LIMIT"),
    OFFSET("OFFSET"),
    RETURNING("RETURNING"),
    FROM_FUNCTION("functions in FROM"),
    /// Around a subquery in FROM, and around a WITH query.
    FROM("FROM clause of their own query level", Allowed.LIFTING),
    JOIN("JOIN conditions", Allowed.LIFTING),
    WHERE("WHERE", Allowed.LIFTING),
    VALUES("VALUES", Allowed.LIFTING),
    /// The only row of an INSERT, which may expand to many as a select list does.
    INSERTED_ROW("VALUES", Allowed.LIFTING, Allowed.SETS),
    UPDATE("UPDATE", Allowed.LIFTING),
    MERGE_WHEN("MERGE WHEN conditions", Allowed.LIFTING),
    DEFAULT("DEFAULT expressions"),
    CHECK("check constraints"),
    TRANSFORM("transform expressions"),
    GENERATION("column generation expressions"),
    INDEX_KEY("index expressions"),
    PARTITION_KEY("partition key expressions"),
    PARTITION_BOUND("partition bounds"),
    INDEX_PREDICATE("index predicates"),
    EXECUTE("EXECUTE parameters"),
    CALL("CALL arguments"),
    TRIGGER_WHEN("trigger WHEN conditions"),
    COPY_WHERE("COPY FROM WHERE conditions");

    enum Allowed {
        AGGREGATES,
        WINDOWS,
        SETS,
        LIFTING
    }

    private final String words;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of makes an immutable set.
    private final Set<Allowed> allowed;

    Clause(String words, Allowed... allowed) {
        this.words = words;
        this.allowed = Set.of(allowed);
    }

    boolean allows(Allowed what) {
        return allowed.contains(what);
    }

    /// Whether a call with these inputs may take the result of an earlier one that is written alike. Each volatile call
    /// is made by itself, but a sort key stands for the output column that it repeats.
    boolean shares(List<Expression> inputs) {
        return this == ORDER_BY || this == DISTINCT_ON || inputs.stream().noneMatch(Expressions::isVolatile);
    }

    /// What to call the expression when it belongs to no query, and so can hold no subquery.
    @Nullable
    String standalone() {
        return switch (this) {
            case DEFAULT,
                    PARTITION_KEY,
                    PARTITION_BOUND,
                    CHECK,
                    TRANSFORM,
                    GENERATION,
                    INDEX_KEY,
                    INDEX_PREDICATE,
                    EXECUTE,
                    CALL,
                    TRIGGER_WHEN,
                    COPY_WHERE -> words.substring(0, words.length() - 1);
            default -> null;
        };
    }

    @Override
    public String toString() {
        return words;
    }
}
