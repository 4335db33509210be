package rubus.executor.syntax;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.query.TypeNameParser;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.TypeStatement;
import rubus.storage.error.SqlException;

/// Parses CREATE, ALTER, DROP and COMMENT ON for types and domains.
final class TypeParser {
    private final TokenCursor cursor;

    TypeParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    static boolean isAtStatement(TokenCursor cursor) {
        Token noun = cursor.peek(cursor.at("comment", "on") ? 2 : 1);
        if (cursor.at("comment", "on", "constraint")) {
            return cursor.peek(5).is("domain")
                    && !cursor.peek(6).is("is")
                    && !cursor.peek(6).is(".");
        }
        return Set.of("create", "alter", "drop", "comment").contains(cursor.key())
                && (noun.is("type") || noun.is("domain"));
    }

    Definition statement() {
        return new Definition.OfType(
                switch (cursor.next().key()) {
                    case "create" -> noun() == TypeStatement.Noun.TYPE ? createType() : createDomain();
                    case "alter" -> alter(noun());
                    case "drop" -> drop(noun());
                    default -> comment();
                });
    }

    private TypeStatement.Noun noun() {
        return cursor.expectConstant(TypeStatement.Noun.class);
    }

    private TypeStatement createType() {
        QualifiedName name = cursor.qualifiedName();
        if (cursor.atEnd() || cursor.at("(")) {
            throw cursor.notSupported("creating a base type");
        }
        cursor.expect("as");
        if (cursor.at("range")) {
            throw cursor.notSupported("a range type");
        }
        return cursor.accept("enum")
                ? new TypeStatement.CreateEnum(name, possiblyNone(cursor::string))
                : new TypeStatement.CreateComposite(name, possiblyNone(() -> attribute(cursor.name())));
    }

    private <T> List<T> possiblyNone(Supplier<T> item) {
        return cursor.accept("(", ")") ? List.of() : cursor.parenthesizedList(item);
    }

    private TypeStatement.Attribute attribute(String name) {
        return new TypeStatement.Attribute(
                name, TypeNameParser.parse(cursor), cursor.accept("collate") ? cursor.qualifiedName() : null);
    }

    private TypeStatement createDomain() {
        QualifiedName name = cursor.qualifiedName();
        cursor.accept("as");
        TypeName base = TypeNameParser.parse(cursor);
        QualifiedName collation = null;
        List<TypeStatement.DomainChange> clauses = new ArrayList<>();
        while (!cursor.atEnd()) {
            if (cursor.accept("collate")) {
                collation = cursor.qualifiedName();
            } else {
                clauses.add(domainClause(false));
            }
        }
        return new TypeStatement.CreateDomain(name, base, collation, List.copyOf(clauses));
    }

    private TypeStatement.DomainChange domainClause(boolean mayBeInvalid) {
        String name = cursor.accept("constraint") ? cursor.name() : null;
        String kind = Map.of("unique", "unique", "primary", "primary key", "references", "foreign key")
                .get(cursor.key());
        if (kind != null) {
            throw new SqlException(SYNTAX_ERROR, kind + " constraints not possible for domains");
        }
        return switch (cursor.expectAny("default", "null", "not", "check")) {
            case "default" -> new TypeStatement.SetDefault(QueryParser.restrictedExpression(cursor));
            case "null" -> new TypeStatement.SetNotNull(false);
            case "not" -> {
                cursor.expect("null");
                yield new TypeStatement.SetNotNull(true);
            }
            default ->
                new TypeStatement.AddCheck(
                        name,
                        cursor.parenthesized(() -> QueryParser.expression(cursor)),
                        mayBeInvalid && cursor.accept("not", "valid"));
        };
    }

    private TypeStatement alter(TypeStatement.Noun noun) {
        QualifiedName name = cursor.qualifiedName();
        List<TypeStatement.Change> changes;
        if (cursor.accept("rename", "to")) {
            changes = List.of(new TypeStatement.Rename(cursor.name()));
        } else if (cursor.accept("set", "schema")) {
            changes = List.of(new TypeStatement.SetSchema(cursor.name()));
        } else if (noun == TypeStatement.Noun.DOMAIN) {
            changes = List.of(domainChange());
        } else {
            changes = cursor.peek(1).is("value") ? List.of(enumChange()) : cursor.list(this::attributeChange);
        }
        return new TypeStatement.Alter(noun, name, changes);
    }

    private TypeStatement.Change enumChange() {
        if (cursor.accept("rename", "value")) {
            String label = cursor.string();
            cursor.expect("to");
            return new TypeStatement.RenameLabel(label, cursor.string());
        }
        cursor.expect("add", "value");
        boolean ifNotExists = DefinitionParser.ifNotExists(cursor);
        String label = cursor.string();
        boolean before = cursor.accept("before");
        return new TypeStatement.AddLabel(
                label, ifNotExists, before || cursor.accept("after") ? cursor.string() : null, before);
    }

    private TypeStatement.Change domainChange() {
        if (cursor.accept("add")) {
            return domainClause(true);
        }
        if (cursor.accept("validate", "constraint")) {
            return new TypeStatement.ValidateCheck(cursor.name());
        }
        if (cursor.accept("rename", "constraint")) {
            return new TypeStatement.RenameCheck(cursor.name(), newName());
        }
        if (cursor.accept("drop", "constraint")) {
            boolean ifExists = cursor.accept("if", "exists");
            return beforeCascade(new TypeStatement.DropCheck(cursor.name(), ifExists));
        }
        boolean sets = cursor.expectAny("set", "drop").equals("set");
        if (cursor.acceptPhrase("not", "null")) {
            return new TypeStatement.SetNotNull(sets);
        }
        cursor.expect("default");
        return new TypeStatement.SetDefault(sets ? QueryParser.expression(cursor) : null);
    }

    private TypeStatement.Change attributeChange() {
        cursor.refuse("set", "(");
        String verb = cursor.expectAny("add", "drop", "alter", "rename");
        cursor.expect("attribute");
        boolean ifExists = verb.equals("drop") && cursor.accept("if", "exists");
        String name = cursor.name();
        return switch (verb) {
            case "add" -> beforeCascade(new TypeStatement.AddAttribute(attribute(name)));
            case "drop" -> new TypeStatement.DropAttribute(name, ifExists, DefinitionParser.cascade(cursor));
            case "rename" -> beforeCascade(new TypeStatement.RenameAttribute(name, newName()));
            default -> {
                cursor.acceptPhrase("set", "data");
                cursor.expect("type");
                yield beforeCascade(new TypeStatement.RetypeAttribute(attribute(name)));
            }
        };
    }

    private String newName() {
        cursor.expect("to");
        return cursor.name();
    }

    /// CASCADE may follow, but has nothing to reach.
    private TypeStatement.Change beforeCascade(TypeStatement.Change change) {
        DefinitionParser.cascade(cursor);
        return change;
    }

    private TypeStatement drop(TypeStatement.Noun noun) {
        boolean ifExists = cursor.accept("if", "exists");
        return new TypeStatement.Drop(
                noun, cursor.list(() -> TypeNameParser.parse(cursor)), ifExists, DefinitionParser.cascade(cursor));
    }

    private TypeStatement comment() {
        cursor.expect("on");
        String constraint = cursor.accept("constraint") ? cursor.name() : null;
        if (constraint != null) {
            cursor.expect("on");
        }
        TypeStatement.Noun noun = noun();
        TypeName name = TypeNameParser.parse(cursor);
        cursor.expect("is");
        return new TypeStatement.Comment(noun, name, constraint, cursor.accept("null") ? null : cursor.string());
    }
}
