package rubus.executor.syntax;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import rubus.catalog.schema.Timing;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.catalog.schema.TriggerDescriptor.Firing;
import rubus.catalog.schema.TriggerDescriptor.Moment;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.lexer.TokenKind;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TriggerCommand;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Parses the statements about triggers.
record TriggerParser(TokenCursor cursor) {
    /// Whether the statement at the cursor is one.
    static boolean isAt(TokenCursor cursor) {
        int kind = cursor.at("create", "or", "replace") ? 3 : cursor.at("comment", "on") ? 2 : 1;
        return Set.of("create", "alter", "drop", "comment").contains(cursor.key())
                && (cursor.peek(kind).is("trigger")
                        || (cursor.at("create") && cursor.peek(kind).is("constraint")));
    }

    /// Whether an action of ALTER TABLE that enables or disables triggers is at the cursor.
    static boolean isAtSwitch(TokenCursor cursor) {
        return cursor.at("disable", "trigger")
                || (cursor.at("enable")
                        && (cursor.peek(1).is("trigger") || cursor.peek(2).is("trigger")));
    }

    Definition statement() {
        if (cursor.accept("create")) {
            return new Definition.OfTrigger(create());
        }
        String verb = cursor.next().key();
        cursor.accept("on");
        cursor.expect("trigger");
        boolean ifExists = verb.equals("drop") && cursor.accept("if", "exists");
        String name = cursor.name();
        cursor.expect("on");
        QualifiedName table = cursor.qualifiedName();
        return new Definition.OfTrigger(
                switch (verb) {
                    case "drop" -> new TriggerCommand.Drop(name, table, ifExists, DefinitionParser.cascade(cursor));
                    case "alter" -> {
                        cursor.refuse("depends", "on");
                        cursor.expect("rename", "to");
                        yield new TriggerCommand.Rename(name, table, cursor.name());
                    }
                    default -> {
                        cursor.expect("is");
                        yield new TriggerCommand.Comment(name, table, cursor.accept("null") ? null : cursor.string());
                    }
                });
    }

    AlterAction enableOrDisable() {
        Firing firing = cursor.next().is("disable")
                ? Firing.DISABLED
                : cursor.accept("replica") ? Firing.REPLICA : cursor.accept("always") ? Firing.ALWAYS : Firing.ORIGIN;
        cursor.expect("trigger");
        boolean all = cursor.at("all");
        boolean several = (firing == Firing.DISABLED || firing == Firing.ORIGIN) && cursor.acceptAny("all", "user");
        return new AlterAction.SwitchTriggers(firing, several ? null : cursor.name(), all);
    }

    private TriggerCommand create() {
        boolean replaces = cursor.acceptPhrase("or", "replace");
        boolean isConstraint = cursor.accept("constraint");
        if (replaces && isConstraint) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "CREATE OR REPLACE CONSTRAINT TRIGGER is not supported");
        }
        cursor.expect("trigger");
        String name = cursor.name();
        if (isConstraint && !cursor.at("after")) {
            throw cursor.syntaxError();
        }
        Moment moment = cursor.expectConstant(Moment.class);
        Set<Event> events = EnumSet.noneOf(Event.class);
        List<Identifier> columns = List.of();
        do {
            Event event = cursor.expectConstant(Event.class);
            columns = event == Event.UPDATE && cursor.accept("of") ? cursor.list(cursor::identifier) : columns;
            if (!events.add(event)) {
                throw cursor.peek().error("duplicate trigger events specified");
            }
        } while (cursor.accept("or"));
        cursor.expect("on");
        QualifiedName table = cursor.qualifiedName();
        QualifiedName referenced = isConstraint && cursor.accept("from") ? cursor.qualifiedName() : null;
        Timing timing =
                isConstraint ? new ConstraintParser(cursor).attributes(false).timing() : null;
        List<TriggerCommand.Transition> transitions =
                !isConstraint && cursor.accept("referencing") ? transitions() : List.of();
        boolean forEachRow = level(isConstraint);
        ValueExpression condition =
                cursor.accept("when") ? cursor.parenthesized(() -> QueryParser.expression(cursor)) : null;
        cursor.expect("execute");
        cursor.expectAny("function", "procedure");
        QualifiedName function = new RoutineParser(cursor).name();
        List<String> arguments = cursor.accept("(", ")")
                ? List.of()
                : cursor.parenthesizedList(() -> cursor.take(token -> token.isLabel()
                        || token.kind() == TokenKind.STRING
                        || token.kind().isNumber()));
        return new TriggerCommand.Create(
                replaces,
                name,
                table,
                moment,
                Set.copyOf(events),
                columns,
                timing,
                referenced,
                transitions,
                forEachRow,
                condition,
                function,
                arguments);
    }

    private List<TriggerCommand.Transition> transitions() {
        List<TriggerCommand.Transition> transitions = new ArrayList<>();
        do {
            boolean isNew = cursor.expectAny("old", "new").equals("new");
            if (cursor.expectAny("table", "row").equals("row")) {
                throw new SqlException(
                                FEATURE_NOT_SUPPORTED, "ROW variable naming in the REFERENCING clause is not supported")
                        .hint("Use OLD TABLE or NEW TABLE for naming transition tables.");
            }
            cursor.accept("as");
            transitions.add(new TriggerCommand.Transition(isNew, cursor.name()));
        } while (cursor.at("old") || cursor.at("new"));
        return List.copyOf(transitions);
    }

    /// Whether it is for each row.
    private boolean level(boolean isConstraint) {
        if (isConstraint) {
            cursor.expect("for", "each", "row");
            return true;
        }
        if (!cursor.accept("for")) {
            return false;
        }
        cursor.accept("each");
        return cursor.expectAny("row", "statement").equals("row");
    }
}
