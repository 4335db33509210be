package rubus.executor.syntax;

import static rubus.storage.error.SqlState.RESERVED_NAME;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.RoleName;
import rubus.executor.syntax.tree.SettingCommand;
import rubus.storage.error.SqlException;

/// Parses CREATE, ALTER and DROP of roles and databases.
final class RoleParser {
    private static final Set<String> ATTRIBUTES =
            Set.of("superuser", "inherit", "createrole", "createdb", "login", "replication", "bypassrls");

    private final TokenCursor cursor;

    RoleParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    static boolean isNext(TokenCursor cursor) {
        return Set.of("create", "alter", "drop").contains(cursor.key())
                && Set.of("role", "user", "group", "database")
                        .contains(cursor.peek(1).key())
                && !(cursor.peek(2).is("mapping") && cursor.peek(3).is("for"));
    }

    static RoleName role(TokenCursor cursor) {
        String keyword = cursor.key();
        if (cursor.acceptAny("current_user", "current_role", "session_user")) {
            return new RoleName(
                    keyword.equals("session_user") ? RoleName.Kind.SESSION_USER : RoleName.Kind.CURRENT_USER, keyword);
        }
        int position = cursor.position();
        String name = cursor.take(Token::isUnreserved);
        if (name.equals("none")) {
            throw reserved(name).at(position);
        }
        return new RoleName(name.equals("public") ? RoleName.Kind.PUBLIC : RoleName.Kind.NAMED, name);
    }

    static List<RoleName> roles(TokenCursor cursor) {
        return cursor.list(() -> role(cursor));
    }

    AccessControl statement() {
        String verb = cursor.next().key();
        String kind = cursor.next().key();
        boolean isDatabase = kind.equals("database");
        return switch (verb) {
            case "create" ->
                isDatabase
                        ? new AccessControl.CreateDatabase(cursor.name(), databaseOptions())
                        : new AccessControl.CreateRole(newName(), kind.equals("user"), roleOptions(true));
            case "alter" -> isDatabase ? alterDatabase() : alterRole(kind.equals("group"));
            default -> {
                boolean ifExists = cursor.accept("if", "exists");
                yield isDatabase
                        ? new AccessControl.DropDatabase(cursor.name(), ifExists, force())
                        : new AccessControl.DropRole(roles(cursor), ifExists);
            }
        };
    }

    private String newName() {
        int position = cursor.position();
        RoleName role = role(cursor);
        return switch (role.kind()) {
            case NAMED -> role.name();
            case PUBLIC -> throw reserved(role.name()).at(position);
            case CURRENT_USER, SESSION_USER ->
                throw new SqlException(
                                RESERVED_NAME,
                                role.name().toUpperCase(Locale.ROOT) + " cannot be used as a role name here")
                        .at(position);
        };
    }

    private AccessControl alterRole(boolean isGroup) {
        if (cursor.peek(1).is("rename")) {
            String name = newName();
            cursor.expect("rename", "to");
            return new AccessControl.RenameRole(name, newName());
        }
        RoleName role = cursor.accept("all") ? null : role(cursor);
        if (role != null && isGroup) {
            boolean adds = cursor.expectAny("add", "drop").equals("add");
            cursor.expect("user");
            return new AccessControl.ChangeMembership("ALTER ROLE", adds, List.of(role), roles(cursor), false, null);
        }
        String database = cursor.accept("in", "database") ? cursor.name() : null;
        return role == null || database != null || cursor.at("set") || cursor.at("reset")
                ? new AccessControl.StoreSetting("ALTER ROLE", role, database, settingChange())
                : new AccessControl.AlterRole(role, roleOptions(false));
    }

    private SettingCommand settingChange() {
        if (!cursor.at("set") && !cursor.at("reset")) {
            throw cursor.syntaxError();
        }
        if (new SettingParser(cursor).statement() instanceof SettingCommand change) {
            return change;
        }
        throw cursor.notSupported("storing transaction modes in this form");
    }

    private AccessControl.RoleOptions roleOptions(boolean creates) {
        Map<String, Option> values = new HashMap<>();
        Map<String, List<RoleName>> related = new HashMap<>();
        cursor.accept("with");
        while (!cursor.atEnd()) {
            int position = cursor.position();
            String relation = creates ? relation() : null;
            if (relation != null) {
                Option.requireFirst(related.put(relation, roles(cursor)), position);
            } else {
                Option option = roleOption(position);
                Option.requireFirst(values.put(option.name(), option), position);
            }
        }
        return new AccessControl.RoleOptions(values, related);
    }

    private @Nullable String relation() {
        if (cursor.accept("in")) {
            cursor.expectAny("role", "group");
            return "in role";
        }
        return cursor.acceptAny("role", "user") ? "role" : cursor.accept("admin") ? "admin" : null;
    }

    private Option roleOption(int position) {
        cursor.refuse("unencrypted", "password");
        if (cursor.accept("encrypted", "password") || cursor.accept("password")) {
            return new Option("password", cursor.accept("null") ? null : cursor.string(), position);
        }
        if (cursor.acceptPhrase("connection", "limit")) {
            return new Option("connection limit", Integer.toString(cursor.signedInteger()), position);
        }
        if (cursor.acceptPhrase("valid", "until")) {
            return new Option("valid until", cursor.string(), position);
        }
        String word = cursor.name();
        boolean negated = word.startsWith("no");
        String attribute = negated ? word.substring(2) : word;
        if (!ATTRIBUTES.contains(attribute)) {
            throw new SqlException(SYNTAX_ERROR, "unrecognized role option \"" + word + "\"").at(position);
        }
        return new Option(attribute, Boolean.toString(!negated), position);
    }

    private AccessControl alterDatabase() {
        String name = cursor.name();
        cursor.refuse("set", "tablespace");
        cursor.refuse("refresh", "collation");
        if (cursor.acceptPhrase("rename", "to")) {
            return new AccessControl.RenameDatabase(name, cursor.name());
        }
        return cursor.at("set") || cursor.at("reset")
                ? new AccessControl.StoreSetting("ALTER DATABASE", null, name, settingChange())
                : new AccessControl.AlterDatabase(name, databaseOptions());
    }

    private Map<String, Option> databaseOptions() {
        Map<String, Option> options = new LinkedHashMap<>();
        cursor.accept("with");
        while (!cursor.atEnd()) {
            int position = cursor.position();
            String name = cursor.acceptPhrase("connection", "limit") ? "connection_limit" : cursor.name();
            cursor.accept("=");
            Option.requireFirst(
                    options.put(
                            name, new Option(name, cursor.accept("default") ? null : Options.value(cursor), position)),
                    position);
        }
        return options;
    }

    private boolean force() {
        boolean listed = cursor.accept("with") || cursor.at("(");
        return listed
                && !cursor.parenthesizedList(() -> cursor.expectAny("force")).isEmpty();
    }

    private static SqlException reserved(String name) {
        return new SqlException(RESERVED_NAME, "role name \"" + name + "\" is reserved");
    }
}
