package rubus.executor.routine.syntax;

import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.List;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Names;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.TypeNameParser;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.storage.error.SqlException;

/// Parses the DECLARE part of a block, and brings its variables into sight.
final class DeclarationParser {
    private static final Declaration.Type CURSOR =
            new Declaration.Type.Named(new TypeName(QualifiedName.system("refcursor", 0), List.of(), false));

    private final BodyReader reader;
    private final TokenCursor cursor;
    private final List<Declaration> declarations = new ArrayList<>();

    DeclarationParser(BodyReader reader) {
        this.reader = reader;
        this.cursor = reader.cursor;
    }

    List<Declaration> declarations() {
        boolean declares = cursor.accept("declare");
        while (declares && !cursor.at("begin")) {
            if (!cursor.accept("declare")) {
                declaration();
                cursor.expect(";");
            }
        }
        return List.copyOf(declarations);
    }

    private void declaration() {
        int line = reader.line();
        String name = newName();
        if (cursor.acceptPhrase("alias", "for")) {
            alias(name);
        } else if (cursor.at("cursor") || cursor.at("scroll") || cursor.at("no", "scroll")) {
            add(new Declaration(new Symbol(name, false, boundCursor(name, line)), CURSOR, false, null, line));
        } else {
            variable(name, line);
        }
    }

    private String newName() {
        Token token = cursor.peek();
        String name = cursor.label();
        if (reader.symbols.declares(name)) {
            throw token.error("duplicate declaration");
        }
        return name;
    }

    private void alias(String name) {
        int position = cursor.position();
        List<String> original = reader.dottedName();
        Symbol symbol = reader.symbols.find(original);
        if (symbol == null) {
            throw new SqlException(UNDEFINED_OBJECT, "variable \"" + String.join(".", original) + "\" does not exist")
                    .at(position);
        }
        reader.symbols = reader.symbols.with(name, symbol);
    }

    private void variable(String name, int line) {
        boolean constant = cursor.accept("constant");
        Declaration.Type type = type();
        if (cursor.accept("collate")) {
            Names.checkCollation(cursor.qualifiedName(), Types.TEXT, cursor.position());
        }
        int position = cursor.position();
        boolean notNull = cursor.acceptPhrase("not", "null");
        Sql initial = cursor.acceptAny(":=", "=", "default") ? reader.expression(";") : null;
        if (notNull && initial == null) {
            throw new SqlException(
                            NULL_VALUE_NOT_ALLOWED,
                            "variable \"" + name + "\" must have a default value, since it's declared NOT NULL")
                    .at(position);
        }
        add(new Declaration(new Symbol(name, constant, null), type, notNull, initial, line));
    }

    private Symbol.BoundCursor boundCursor(String name, int line) {
        Boolean scroll = CursorParser.scroll(cursor);
        cursor.expect("cursor");
        Symbols outside = reader.symbols;
        reader.symbols = outside.inBlock(name);
        List<Symbol> parameters = cursor.at("(") ? cursor.parenthesizedList(() -> parameter(line)) : List.of();
        cursor.expectAny("for", "is");
        Sql query = reader.statement(";");
        reader.symbols = outside;
        return new Symbol.BoundCursor(parameters, query, scroll);
    }

    private Symbol parameter(int line) {
        Symbol parameter = new Symbol(newName());
        add(new Declaration(parameter, type(), false, null, line));
        return parameter;
    }

    private Declaration.Type type() {
        int start = cursor.mark();
        int position = cursor.position();
        if (reader.atName()) {
            List<String> name = reader.dottedName();
            if (cursor.accept("%", "type")) {
                return new Declaration.Type.Copied(name, reader.symbols);
            }
            if (cursor.accept("%", "rowtype")) {
                return new Declaration.Type.Row(QualifiedName.of(name, position));
            }
            cursor.reset(start);
        }
        return new Declaration.Type.Named(TypeNameParser.parse(cursor));
    }

    private void add(Declaration declaration) {
        declarations.add(declaration);
        reader.symbols = reader.symbols.with(declaration.symbol());
    }
}
