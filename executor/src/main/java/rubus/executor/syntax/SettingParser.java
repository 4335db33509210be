package rubus.executor.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.SettingCommand;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.TransactionControl;

/// Parses SET, RESET, SHOW and DISCARD.
final class SettingParser {
    private final TokenCursor cursor;

    SettingParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    Statement statement() {
        return switch (cursor.next().key()) {
            case "set" -> set();
            case "reset" -> new SettingCommand.Reset(nameOrAll());
            case "show" -> new SettingCommand.Show(nameOrAll());
            default ->
                new SettingCommand.Discard(
                        cursor.accept("temporary")
                                ? SettingCommand.Discarded.TEMP
                                : cursor.expectConstant(SettingCommand.Discarded.class));
        };
    }

    private @Nullable String nameOrAll() {
        if (cursor.accept("time", "zone")) {
            return "timezone";
        }
        if (cursor.accept("transaction", "isolation")) {
            cursor.expect("level");
            return "transaction_isolation";
        }
        if (cursor.accept("session", "authorization")) {
            return "session_authorization";
        }
        return cursor.accept("all") ? null : name();
    }

    private String name() {
        return String.join(".", cursor.dottedName());
    }

    /// Whether the next word is the name of a setting, whatever else it could mean.
    private boolean atAssignment() {
        Token second = cursor.peek(1);
        return second.is("=") || second.is("to") || second.is(".") || second.is("from");
    }

    private Statement set() {
        boolean local = !atAssignment() && cursor.accept("local");
        if (!local
                && !atAssignment()
                && !cursor.at("session", "authorization")
                && !cursor.at("session", "characteristics")) {
            cursor.accept("session");
        }
        if (!atAssignment()) {
            Statement special = specialForm(local);
            if (special != null) {
                return special;
            }
        }
        String name = name();
        if (cursor.acceptPhrase("from", "current")) {
            return new SettingCommand.SetCurrent(name, local);
        }
        cursor.expectAny("to", "=");
        return new SettingCommand.Set(name, cursor.accept("default") ? List.of() : cursor.list(this::value), local);
    }

    private @Nullable Statement specialForm(boolean local) {
        if (!local && cursor.accept("constraints")) {
            List<QualifiedName> names = cursor.accept("all") ? List.of() : cursor.list(cursor::qualifiedName);
            return new TransactionControl.SetConstraints(
                    names, cursor.expectAny("deferred", "immediate").equals("deferred"));
        }
        if (cursor.accept("transaction", "snapshot")) {
            return new TransactionControl.SetSnapshot(cursor.string());
        }
        boolean sessionDefault = cursor.accept("session", "characteristics");
        if (sessionDefault) {
            cursor.expect("as", "transaction");
        }
        if (sessionDefault || cursor.accept("transaction")) {
            return new TransactionControl.SetModes(new TransactionParser(cursor).modes(true), sessionDefault, local);
        }
        if (cursor.accept("time", "zone")) {
            return new SettingCommand.Set(
                    "timezone", cursor.acceptAny("default", "local") ? List.of() : List.of(timeZone()), local);
        }
        if (cursor.accept("session", "authorization")) {
            return set("session_authorization", cursor.accept("default") ? null : cursor.wordOrString(), local);
        }
        if (cursor.accept("xml", "option")) {
            return set("xmloption", cursor.expectAny("document", "content"), local);
        }
        if (cursor.accept("names")) {
            return set("client_encoding", cursor.atEnd() || cursor.accept("default") ? null : cursor.string(), local);
        }
        if (cursor.accept("schema")) {
            return set("search_path", cursor.string(), local);
        }
        return cursor.accept("role") ? set("role", cursor.wordOrString(), local) : null;
    }

    private static Statement set(String name, @Nullable String value, boolean local) {
        return new SettingCommand.Set(
                name, value == null ? List.of() : List.of(new SettingCommand.Value(value, false)), local);
    }

    private SettingCommand.Value timeZone() {
        if (!cursor.accept("interval")) {
            return value();
        }
        String offset = cursor.string();
        boolean hours = cursor.accept("hour") && !cursor.acceptPhrase("to", "minute") && offset.matches("[-+]?\\d+");
        return new SettingCommand.Value("INTERVAL '" + offset + (hours ? ":00'" : "'"), false);
    }

    private SettingCommand.Value value() {
        if (cursor.atSignedNumber()) {
            return new SettingCommand.Value(cursor.signedNumber(), true);
        }
        boolean reserved = cursor.at("true") || cursor.at("false") || cursor.at("on");
        return new SettingCommand.Value(reserved ? cursor.label() : cursor.wordOrString(), false);
    }
}
