package rubus.executor.syntax;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ForeignKey.Action;
import rubus.catalog.schema.Timing;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.tree.Constraint;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.IndexClauses;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Parses constraints, on a column or apart from any.
final class ConstraintParser {
    private static final Set<String> FIRST_WORDS = Set.of("constraint", "primary", "unique", "check", "foreign");

    /// The clauses that may end a constraint.
    record Attributes(Timing timing, boolean notValid, int position) {}

    private final TokenCursor cursor;

    ConstraintParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    /// `NULLS DISTINCT`, `NULLS NOT DISTINCT` or neither.
    static boolean nullsNotDistinct(TokenCursor cursor) {
        return !cursor.accept("nulls", "distinct") && cursor.acceptPhrase("nulls", "not", "distinct");
    }

    static List<Identifier> included(TokenCursor cursor) {
        return cursor.accept("include") ? cursor.parenthesizedList(cursor::identifier) : List.of();
    }

    boolean atTableConstraint() {
        return FIRST_WORDS.contains(cursor.key()) || cursor.at("exclude", "(") || cursor.at("exclude", "using");
    }

    Constraint tableConstraint() {
        int position = cursor.position();
        String name = cursor.accept("constraint") ? cursor.name() : null;
        cursor.refuse("exclude");
        if (cursor.acceptPhrase("foreign", "key")) {
            return reference(name, cursor.parenthesizedList(cursor::identifier), true, position);
        }
        return cursor.at("check") ? check(name, true, position) : key(name, null, position);
    }

    Constraint columnConstraint(@Nullable String name, Identifier column, int position) {
        if (cursor.at("references")) {
            return reference(name, List.of(column), false, position);
        }
        return cursor.at("check") ? check(name, false, position) : key(name, column, position);
    }

    /// @param ofTable whether the constraint stands apart from any column, and so may be `NOT VALID`
    Attributes attributes(boolean ofTable) {
        int position = cursor.position();
        Boolean deferrable = null;
        Boolean deferred = null;
        boolean notValid = false;
        while (true) {
            cursor.refuse("no", "inherit");
            cursor.refuse("not", "enforced");
            int start = cursor.position();
            if (cursor.at("deferrable") || cursor.at("not", "deferrable")) {
                deferrable = agreeing(deferrable, !cursor.accept("not"), start);
                cursor.next();
            } else if (cursor.accept("initially")) {
                deferred = agreeing(
                        deferred, cursor.expectAny("deferred", "immediate").equals("deferred"), start);
            } else if (ofTable && cursor.accept("not", "valid")) {
                notValid = true;
            } else {
                return new Attributes(
                        Timing.of(Boolean.TRUE.equals(deferrable), Boolean.TRUE.equals(deferred)), notValid, position);
            }
            if (Boolean.FALSE.equals(deferrable) && Boolean.TRUE.equals(deferred)) {
                throw new SqlException(SYNTAX_ERROR, "constraint declared INITIALLY DEFERRED must be DEFERRABLE")
                        .at(start);
            }
        }
    }

    private Constraint check(@Nullable String name, boolean ofTable, int position) {
        cursor.expect("check");
        ValueExpression condition = cursor.parenthesized(() -> QueryParser.expression(cursor));
        Attributes attributes = attributes(ofTable);
        if (attributes.timing.isDeferrable()) {
            SqlException error = ofTable
                    ? new SqlException(FEATURE_NOT_SUPPORTED, "CHECK constraints cannot be marked DEFERRABLE")
                    : new SqlException(SYNTAX_ERROR, "misplaced DEFERRABLE clause");
            throw error.at(attributes.position);
        }
        return new Constraint.Check(name, condition, attributes.notValid, position);
    }

    /// @param column the column that the constraint is written on; otherwise it lists its columns
    private Constraint key(@Nullable String name, @Nullable Identifier column, int position) {
        boolean primary = cursor.acceptPhrase("primary", "key");
        if (!primary) {
            cursor.expect("unique");
        }
        boolean nullsNotDistinct = !primary && nullsNotDistinct(cursor);
        String existing = column == null && cursor.acceptPhrase("using", "index") ? cursor.name() : null;
        List<Identifier> columns = List.of();
        IndexClauses index = new IndexClauses(List.of(), nullsNotDistinct, List.of());
        if (existing == null) {
            columns = column == null ? cursor.parenthesizedList(cursor::identifier) : List.of(column);
            index = new IndexClauses(
                    column == null ? included(cursor) : List.of(), nullsNotDistinct, Options.optionalStorage(cursor));
            if (cursor.acceptPhrase("using", "index") && !Options.tablespace(cursor)) {
                throw cursor.syntaxError();
            }
        }
        Attributes attributes = attributes(column == null);
        String kind = primary ? "PRIMARY KEY" : "UNIQUE";

        if (attributes.notValid) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, kind + " constraints cannot be marked NOT VALID")
                    .at(attributes.position);
        }
        return new Constraint.Key(name, primary, columns, index, attributes.timing, existing, position);
    }

    private Constraint reference(@Nullable String name, List<Identifier> columns, boolean ofTable, int position) {
        cursor.expect("references");
        QualifiedName parent = cursor.qualifiedName();
        List<Identifier> parentColumns = cursor.optionalColumns();
        if (cursor.at("match", "partial")) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "MATCH PARTIAL not yet implemented").at(cursor.position());
        }
        boolean matchFull =
                cursor.accept("match") && cursor.expectAny("full", "simple").equals("full");
        Action onUpdate = null;
        Action onDelete = null;
        List<Identifier> reset = List.of();
        while ((onUpdate == null || onDelete == null) && cursor.at("on")) {
            int start = cursor.next().position();
            if (onDelete == null && cursor.accept("delete")) {
                onDelete = cursor.expectConstant(Action.class);
                reset = resets(onDelete) ? cursor.optionalColumns() : List.of();
            } else if (onUpdate == null && cursor.accept("update")) {
                onUpdate = cursor.expectConstant(Action.class);
                if (resets(onUpdate) && cursor.at("(")) {
                    throw new SqlException(
                                    FEATURE_NOT_SUPPORTED,
                                    "a column list with " + onUpdate.sql() + " is only supported for ON DELETE actions")
                            .at(start);
                }
            } else {
                throw cursor.syntaxError();
            }
        }
        Attributes attributes = attributes(ofTable);
        return new Constraint.Reference(
                name,
                columns,
                parent,
                parentColumns,
                matchFull,
                Objects.requireNonNullElse(onUpdate, Action.NO_ACTION),
                Objects.requireNonNullElse(onDelete, Action.NO_ACTION),
                reset,
                attributes.timing,
                attributes.notValid,
                position);
    }

    private static boolean resets(Action action) {
        return action == Action.SET_NULL || action == Action.SET_DEFAULT;
    }

    private static boolean agreeing(@Nullable Boolean earlier, boolean value, int position) {
        if (earlier != null && earlier != value) {
            throw new SqlException(SYNTAX_ERROR, "conflicting constraint properties").at(position);
        }
        return value;
    }
}
