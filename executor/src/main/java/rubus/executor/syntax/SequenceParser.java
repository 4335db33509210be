package rubus.executor.syntax;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.TypeNameParser;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.ColumnDefinition;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.SequenceOptions;
import rubus.executor.syntax.tree.SequenceOptions.Clause;
import rubus.executor.syntax.tree.TypeName;

/// Parses the clauses of a sequence, in statements of its own and on identity columns.
final class SequenceParser {
    private final TokenCursor cursor;
    private final Map<Clause, Option> clauses = new EnumMap<>(Clause.class);
    private @Nullable TypeName type;

    private SequenceParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    /// Any number of clauses.
    static SequenceOptions options(TokenCursor cursor) {
        SequenceParser parser = new SequenceParser(cursor);
        while (!cursor.atEnd() && !cursor.at(")")) {
            parser.clause();
        }
        return parser.result();
    }

    /// What follows GENERATED on a column.
    static ColumnDefinition.Identity identity(TokenCursor cursor) {
        boolean always = isAlways(cursor);
        cursor.expect("as");

        cursor.expect("identity");
        return new ColumnDefinition.Identity(
                always, cursor.at("(") ? cursor.parenthesized(() -> options(cursor)) : SequenceOptions.NONE);
    }

    static boolean atIdentityChange(TokenCursor cursor) {
        return cursor.at("restart")
                || (cursor.at("set")
                        && Set.of("generated", "increment", "minvalue", "maxvalue", "start", "cache", "cycle", "no")
                                .contains(cursor.peek(1).key()));
    }

    /// A run of `SET GENERATED ...`, `SET clause` and `RESTART`.
    static AlterAction identityChange(TokenCursor cursor, String column) {
        SequenceParser parser = new SequenceParser(cursor);
        Boolean always = null;
        while (atIdentityChange(cursor)) {
            if (cursor.accept("set") && cursor.accept("generated")) {
                always = isAlways(cursor);
            } else {
                parser.clause();
            }
        }
        return new AlterAction.AlterIdentity(column, always, parser.result());
    }

    private static boolean isAlways(TokenCursor cursor) {
        if (cursor.accept("always")) {
            return true;
        }
        cursor.expect("by", "default");
        return false;
    }

    private void clause() {
        int position = cursor.position();
        if (cursor.accept("as")) {
            Option.requireFirst(type, position);
            type = TypeNameParser.parse(cursor);
            return;
        }
        boolean negated = cursor.accept("no");
        if (negated && !Set.of("minvalue", "maxvalue", "cycle").contains(cursor.key())) {
            throw cursor.syntaxError();
        }
        Clause clause = cursor.expectConstant(Clause.class);
        boolean isName = clause == Clause.OWNED_BY || clause == Clause.SEQUENCE_NAME;
        Option option = isName
                ? new Option(clause.name(), null, cursor.dottedName(), position)
                : new Option(clause.name(), value(clause, negated), position);
        Option.requireFirst(clauses.put(clause, option), position);
    }

    private @Nullable String value(Clause clause, boolean negated) {
        if (clause == Clause.CYCLE) {
            return Boolean.toString(!negated);
        }
        boolean introduced = switch (clause) {
            case INCREMENT -> cursor.accept("by");
            case START, RESTART -> cursor.accept("with");
            default -> false;
        };
        return negated || (clause == Clause.RESTART && !introduced && !cursor.atSignedNumber())
                ? null
                : cursor.signedNumber();
    }

    private SequenceOptions result() {
        return new SequenceOptions(type, Map.copyOf(clauses));
    }
}
