package rubus.executor.syntax;

import static rubus.storage.error.SqlState.INVALID_GRANT_OPERATION;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.AccessControl.ObjectName;
import rubus.executor.syntax.tree.AccessControl.ObjectType;
import rubus.executor.syntax.tree.AccessControl.Requested;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.RoleName;
import rubus.executor.syntax.tree.RoutineCommand;
import rubus.storage.error.SqlException;

/// Parses GRANT, REVOKE, ALTER DEFAULT PRIVILEGES, and the statements about owners.
final class PrivilegeParser {
    private static final Set<String> OWNED_KINDS = Set.of(
            "table",
            "view",
            "materialized",
            "index",
            "sequence",
            "database",
            "schema",
            "function",
            "procedure",
            "routine",
            "type",
            "domain",
            "large");
    private static final Set<String> GRANTED_KINDS = Set.of(
            "table",
            "sequence",
            "database",
            "schema",
            "function",
            "procedure",
            "routine",
            "type",
            "domain",
            "large",
            "language",
            "tablespace");

    private final TokenCursor cursor;

    PrivilegeParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    /// Moves on only if the statement is one of this parser's.
    @Nullable
    AccessControl statement() {
        if (cursor.at("grant") || cursor.at("revoke")) {
            return grant();
        }
        if (cursor.accept("alter", "default", "privileges")) {
            return defaults();
        }
        if (cursor.acceptPhrase("reassign", "owned", "by")) {
            List<RoleName> owners = RoleParser.roles(cursor);
            cursor.expect("to");
            return new AccessControl.ReassignOwned(owners, RoleParser.role(cursor));
        }
        if (cursor.accept("drop", "owned", "by")) {
            return new AccessControl.DropOwned(RoleParser.roles(cursor), DefinitionParser.cascade(cursor));
        }
        return cursor.at("alter") && OWNED_KINDS.contains(cursor.peek(1).key()) ? changeOwner() : null;
    }

    private @Nullable AccessControl changeOwner() {
        int start = cursor.mark();
        cursor.expect("alter");
        ObjectType type = cursor.expectConstant(ObjectType.class);
        boolean ifExists = cursor.accept("if", "exists");
        ObjectName object = object(type);
        if (cursor.accept("owner", "to")) {
            RoleName owner = RoleParser.role(cursor);
            if (cursor.atEnd()) {
                return new AccessControl.ChangeOwner(type, object, ifExists, owner);
            }
        }
        cursor.reset(start);
        return null;
    }

    private AccessControl grant() {
        boolean grants = cursor.expectAny("grant", "revoke").equals("grant");
        boolean adminOnly = !grants && cursor.accept("admin", "option", "for");
        boolean optionOnly = !grants && cursor.acceptPhrase("grant", "option", "for");
        List<Requested> privileges = privileges();
        if (adminOnly || (!optionOnly && !cursor.at("on"))) {
            return membership(grants, adminOnly, privileges);
        }
        cursor.expect("on");
        boolean inSchemas = cursor.accept("all");
        ObjectType type = inSchemas ? plural("tables", "sequences", "functions", "procedures", "routines") : singular();
        if (inSchemas) {
            cursor.expect("in", "schema");
        }
        List<ObjectName> objects = cursor.list(() -> object(inSchemas ? ObjectType.SCHEMA : type));
        List<RoleName> grantees = grantees(grants);
        boolean withOption = grants && cursor.acceptPhrase("with", "grant", "option");
        RoleName grantor = grantor();
        return new AccessControl.ChangePrivileges(
                new AccessControl.Change(
                        grants,
                        privileges,
                        type,
                        grantees,
                        optionOnly || withOption,
                        !grants && DefinitionParser.cascade(cursor)),
                objects,
                inSchemas,
                grantor);
    }

    private AccessControl membership(boolean grants, boolean adminOnly, List<Requested> written) {
        List<RoleName> roles = new ArrayList<>();
        for (Requested role : written) {
            if (role.name() == null) {
                throw cursor.syntaxError();
            }
            if (!role.columns().isEmpty()) {
                throw new SqlException(INVALID_GRANT_OPERATION, "column names cannot be included in GRANT/REVOKE ROLE");
            }
            roles.add(RoleName.named(role.name()));
        }
        List<RoleName> members = grantees(grants);
        boolean withAdmin = grants && cursor.acceptPhrase("with", "admin", "option");
        RoleName grantor = grantor();
        if (!grants) {
            cursor.acceptAny("cascade", "restrict");
        }
        return new AccessControl.ChangeMembership(
                grants ? "GRANT ROLE" : "REVOKE ROLE", grants, roles, members, adminOnly || withAdmin, grantor);
    }

    private AccessControl defaults() {
        List<RoleName> owners = List.of();
        List<String> schemas = List.of();
        while (cursor.at("for") || cursor.at("in")) {
            if (cursor.acceptPhrase("in", "schema")) {
                schemas = cursor.list(cursor::name);
            } else {
                cursor.expect("for");
                cursor.expectAny("role", "user");
                owners = RoleParser.roles(cursor);
            }
        }
        boolean grants = cursor.expectAny("grant", "revoke").equals("grant");
        boolean optionOnly = !grants && cursor.acceptPhrase("grant", "option", "for");
        List<Requested> privileges = privileges();
        cursor.expect("on");
        ObjectType type = plural("tables", "sequences", "functions", "routines", "types", "schemas");
        List<RoleName> grantees = grantees(grants);
        boolean withOption = grants && cursor.acceptPhrase("with", "grant", "option");
        return new AccessControl.ChangeDefaults(
                owners,
                schemas,
                new AccessControl.Change(
                        grants,
                        privileges,
                        type,
                        grantees,
                        optionOnly || withOption,
                        !grants && DefinitionParser.cascade(cursor)));
    }

    private List<Requested> privileges() {
        if (cursor.accept("all")) {
            cursor.accept("privileges");
            return List.of(new Requested(null, cursor.optionalColumns()));
        }
        cursor.refuse("alter", "system");
        return cursor.list(() -> new Requested(
                cursor.at("select") || cursor.at("references") || cursor.at("create") ? cursor.label() : cursor.name(),
                cursor.optionalColumns()));
    }

    /// A table may be called what another kind of object is, so the keyword counts only if a name follows.
    private ObjectType singular() {
        boolean nameFollows =
                !Set.of("to", "from", ",", ".").contains(cursor.peek(1).key());
        if (nameFollows && (cursor.at("foreign") || cursor.at("parameter"))) {
            throw cursor.notSupported("a privilege on this kind of object");
        }
        return nameFollows && GRANTED_KINDS.contains(cursor.key())
                ? cursor.expectConstant(ObjectType.class)
                : ObjectType.TABLE;
    }

    private ObjectType plural(String... allowed) {
        String word = cursor.expectAny(allowed);
        return ObjectType.valueOf(word.substring(0, word.length() - 1).toUpperCase(Locale.ROOT));
    }

    private ObjectName object(ObjectType type) {
        return switch (type) {
            case TABLE -> new ObjectName(cursor.relation(), null);
            case VIEW, MATERIALIZED_VIEW, INDEX, SEQUENCE, TYPE, DOMAIN -> new ObjectName(cursor.qualifiedName(), null);
            case DATABASE, SCHEMA, LANGUAGE, TABLESPACE -> new ObjectName(cursor.unqualifiedName(), null);
            case LARGE_OBJECT -> new ObjectName(QualifiedName.of(cursor.signedNumber(), 0), null);
            case FUNCTION, PROCEDURE, ROUTINE -> {
                RoutineCommand.Reference routine = new RoutineParser(cursor).reference();
                yield new ObjectName(routine.name(), routine.parameters());
            }
        };
    }

    private List<RoleName> grantees(boolean grants) {
        cursor.expect(grants ? "to" : "from");
        return cursor.list(() -> {
            cursor.accept("group");
            return RoleParser.role(cursor);
        });
    }

    private @Nullable RoleName grantor() {
        return cursor.acceptPhrase("granted", "by") ? RoleParser.role(cursor) : null;
    }
}
