package rubus.executor.syntax;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.IndexClauses;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.RoleName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Parses CREATE, DROP, TRUNCATE and COMMENT.
final class DefinitionParser {
    /// The kinds of object that PostgreSQL has and the tree does not.
    private static final List<String> OTHER_OBJECTS = List.of(
            "access method",
            "aggregate",
            "cast",
            "collation",
            "conversion",
            "default conversion",
            "directory table",
            "event trigger",
            "external table",
            "external web table",
            "incremental materialized view",
            "readable external",
            "writable external",
            "resource group",
            "resource queue",
            "extension",
            "foreign data wrapper",
            "foreign table",
            "function",
            "language",
            "large object",
            "operator",
            "policy",
            "procedural language",
            "procedure",
            "publication",
            "routine",
            "rule",
            "schema",
            "server",
            "statistics",
            "subscription",
            "system",
            "tablespace",
            "text search",
            "transform",
            "trigger",
            "trusted",
            "user");

    private final TokenCursor cursor;

    DefinitionParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    /// The error for a verb that is followed by no kind of object that it is supported for.
    static SqlException otherObject(TokenCursor cursor, String verb) {
        return OTHER_OBJECTS.stream()
                .filter(kind -> cursor.at(kind.split(" ", -1)))
                .findFirst()
                .map(kind -> cursor.notSupported(verb + " " + kind.toUpperCase(Locale.ROOT)))
                .orElseGet(cursor::syntaxError);
    }

    static boolean ifNotExists(TokenCursor cursor) {
        return cursor.at("if", "not") && cursor.acceptPhrase("if", "not", "exists");
    }

    /// CASCADE, RESTRICT or neither.
    static boolean cascade(TokenCursor cursor) {
        return !cursor.accept("restrict") && cursor.accept("cascade");
    }

    Definition statement() {
        return switch (cursor.next().key()) {
            case "create" -> create();
            case "drop" -> drop();
            case "comment" -> comment();
            default -> truncate();
        };
    }

    private Definition create() {
        if (cursor.accept("schema")) {
            return createSchema();
        }
        if (cursor.accept("extension")) {
            return createExtension();
        }
        if (cursor.at("unique") || cursor.at("index")) {
            return createIndex();
        }
        boolean replace = cursor.acceptPhrase("or", "replace");
        Definition.Persistence persistence = QueryParser.persistence(cursor);
        if (cursor.at("view") || cursor.at("recursive")) {
            return new ViewParser(cursor).createView(replace, persistence);
        }
        if (!replace && cursor.acceptPhrase("materialized", "view")) {
            return new ViewParser(cursor).createMaterializedView(persistence);
        }
        if (!replace && cursor.accept("sequence")) {
            boolean ifNotExists = ifNotExists(cursor);
            return new Definition.CreateSequence(
                    cursor.qualifiedName(), persistence, ifNotExists, SequenceParser.options(cursor));
        }
        if (replace || !cursor.accept("table")) {
            throw otherObject(cursor, "CREATE");
        }
        return new TableParser(cursor).createTable(persistence);
    }

    private Definition createSchema() {
        boolean ifNotExists = ifNotExists(cursor);
        String name = cursor.at("authorization") ? null : cursor.name();
        RoleName owner = cursor.accept("authorization") ? RoleParser.role(cursor) : null;
        List<Definition> elements = new ArrayList<>();
        while (cursor.at("create")) {
            if (ifNotExists) {
                throw new SqlException(
                                FEATURE_NOT_SUPPORTED, "CREATE SCHEMA IF NOT EXISTS cannot include schema elements")
                        .at(cursor.position());
            }
            TokenCursor element = cursor.takeUntil("create", "grant");
            elements.add(new DefinitionParser(element).statement());
            element.expectEnd();
        }
        if (cursor.at("grant")) {
            throw cursor.notSupported("GRANT within CREATE SCHEMA");
        }
        return new Definition.CreateSchema(name, owner, ifNotExists, elements);
    }

    private Definition createExtension() {
        boolean ifNotExists = ifNotExists(cursor);
        String name = cursor.name();
        String schema = null;
        String version = null;
        cursor.accept("with");
        while (!cursor.atEnd()) {
            switch (cursor.expectAny("schema", "version", "cascade")) {
                case "schema" -> schema = cursor.name();
                case "version" -> version = cursor.wordOrString();
                default -> {} // No extension requires another, so CASCADE has nothing to add.
            }
        }
        return new Definition.CreateExtension(name, ifNotExists, schema, version);
    }

    private Definition createIndex() {
        boolean unique = cursor.accept("unique");
        cursor.expect("index");
        boolean concurrently = cursor.accept("concurrently");
        boolean ifNotExists = ifNotExists(cursor);
        String name = !ifNotExists && cursor.at("on") ? null : cursor.name();
        cursor.expect("on");
        QualifiedName table = cursor.relation();
        String accessMethod = cursor.accept("using") ? cursor.name() : null;
        List<Definition.IndexPart> keys = cursor.parenthesizedList(() -> QueryParser.indexKey(cursor));
        IndexClauses clauses = new IndexClauses(
                ConstraintParser.included(cursor),
                ConstraintParser.nullsNotDistinct(cursor),
                Options.optionalStorage(cursor));
        Options.tablespace(cursor);
        ValueExpression where = cursor.accept("where") ? QueryParser.expression(cursor) : null;
        return new Definition.CreateIndex(
                name, table, unique, concurrently, ifNotExists, accessMethod, keys, clauses, where);
    }

    private Definition drop() {
        if (!Set.of("table", "index", "sequence", "view", "materialized", "schema", "extension")
                .contains(cursor.key())) {
            throw otherObject(cursor, "DROP");
        }
        Definition.ObjectKind kind = cursor.expectConstant(Definition.ObjectKind.class);
        boolean concurrently = kind == Definition.ObjectKind.INDEX && cursor.accept("concurrently");
        boolean ifExists = cursor.accept("if", "exists");
        boolean relation = kind != Definition.ObjectKind.SCHEMA && kind != Definition.ObjectKind.EXTENSION;
        List<QualifiedName> names = cursor.list(relation ? cursor::qualifiedName : cursor::unqualifiedName);
        return new Definition.Drop(kind, names, ifExists, cascade(cursor), concurrently);
    }

    private Definition truncate() {
        cursor.accept("table");
        List<QualifiedName> tables = cursor.list(cursor::relation);
        boolean restart = !cursor.acceptPhrase("continue", "identity") && cursor.acceptPhrase("restart", "identity");
        return new Definition.Truncate(tables, restart, cascade(cursor));
    }

    private Definition comment() {
        cursor.expect("on");
        if (Arrays.stream(Definition.Commented.values())
                .noneMatch(
                        kind -> cursor.at(kind.name().toLowerCase(Locale.ROOT).split("_", -1)))) {
            throw otherObject(cursor, "COMMENT ON");
        }
        Definition.Commented kind = cursor.expectConstant(Definition.Commented.class);
        String member = null;
        QualifiedName name = switch (kind) {
            case TABLE, INDEX, SEQUENCE, VIEW, MATERIALIZED_VIEW -> cursor.qualifiedName();
            case SCHEMA, EXTENSION, ROLE, DATABASE -> cursor.unqualifiedName();
            case LARGE_OBJECT -> QualifiedName.of(cursor.signedNumber(), 0);
            case CONSTRAINT -> {
                member = cursor.name();
                cursor.expect("on");
                yield cursor.qualifiedName();
            }
            case COLUMN -> {
                List<String> parts = cursor.dottedName();
                if (parts.size() == 1) {
                    throw new SqlException(SYNTAX_ERROR, "column name must be qualified");
                }
                member = parts.getLast();
                yield QualifiedName.of(parts.subList(0, parts.size() - 1), 0);
            }
        };
        cursor.expect("is");
        return new Definition.Comment(kind, name, member, cursor.accept("null") ? null : cursor.string());
    }
}
