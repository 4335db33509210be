package rubus.executor.syntax;

import static rubus.storage.error.SqlState.INVALID_FUNCTION_DEFINITION;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.lexer.TokenKind;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.query.TypeNameParser;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Invocation;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.RoutineCommand;
import rubus.executor.syntax.tree.RoutineCommand.Body;
import rubus.executor.syntax.tree.RoutineCommand.Kind;
import rubus.executor.syntax.tree.RoutineCommand.Parameter;
import rubus.executor.syntax.tree.SettingCommand;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Parses the statements about functions and procedures, and CALL and DO.
final class RoutineParser {
    private static final Set<String> KINDS = Set.of("function", "procedure", "routine");
    private static final Set<String> PARAMETER_ENDS = Set.of(",", ")", "default", "=");

    private final TokenCursor cursor;
    private final List<Option> options = new ArrayList<>();
    private final List<SettingCommand> settings = new ArrayList<>();

    RoutineParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    /// Whether the statement at the cursor defines a routine, or changes, drops or comments on one.
    static boolean isAt(TokenCursor cursor) {
        return switch (cursor.key()) {
            case "create" ->
                KINDS.contains(cursor.peek(cursor.at("create", "or", "replace") ? 3 : 1)
                        .key());
            case "alter", "drop" -> KINDS.contains(cursor.peek(1).key());
            case "comment" ->
                cursor.peek(1).is("on") && KINDS.contains(cursor.peek(2).key());
            default -> false;
        };
    }

    Definition statement() {
        return new Definition.OfRoutine(
                switch (cursor.next().key()) {
                    case "create" -> create();
                    case "alter" -> alter();
                    case "drop" -> drop();
                    default -> comment();
                });
    }

    Invocation call() {
        cursor.expect("call");
        Token first = cursor.peek();
        if (QueryParser.expression(cursor) instanceof ValueExpression.Call call && call.over() == null) {
            return new Invocation.Call(call);
        }
        throw first.syntaxError();
    }

    Invocation block() {
        cursor.expect("do");
        String language = null;
        Body body = null;
        do {
            int position = cursor.position();
            if (cursor.accept("language") ? language != null : body != null) {
                throw Option.redundant(position);
            } else if (cursor.position() != position) {
                language = cursor.wordOrString();
            } else {
                body = quotedBody();
            }
        } while (!cursor.atEnd());
        if (body == null) {
            throw new SqlException(SYNTAX_ERROR, "no inline code specified");
        }
        return new Invocation.Do(language == null ? "plpgsql" : language, body);
    }

    RoutineCommand.Reference reference() {
        return new RoutineCommand.Reference(name(), cursor.at("(") ? parameters() : null);
    }

    private RoutineCommand create() {
        boolean replaces = cursor.acceptPhrase("or", "replace");
        Kind kind = cursor.expectAny("function", "procedure").equals("function") ? Kind.FUNCTION : Kind.PROCEDURE;
        QualifiedName name = name();
        List<Parameter> parameters = new ArrayList<>(parameters());
        RoutineCommand.Type result = null;
        boolean returnsSet = false;
        if (kind == Kind.FUNCTION && !cursor.at("returns", "null") && cursor.accept("returns")) {
            returnsSet = cursor.at("table") || cursor.accept("setof");
            if (cursor.accept("table")) {
                parameters.addAll(cursor.parenthesizedList(
                        () -> new Parameter("table", cursor.take(Token::isFunctionName), type(), null)));
            } else {
                result = type();
            }
        }
        Body body = null;
        while (!cursor.atEnd()) {
            int position = cursor.position();
            if (cursor.at("as") || cursor.at("return") || cursor.at("begin")) {
                if (body != null) {
                    throw cursor.at("as")
                            ? Option.redundant(position)
                            : new SqlException(INVALID_FUNCTION_DEFINITION, "duplicate function body specified");
                }
                body = cursor.accept("as") ? quotedBody() : standardBody();
            } else if (cursor.accept("language")) {
                add(new Option("language", cursor.wordOrString(), position));
            } else {
                property();
            }
        }
        return new RoutineCommand.Create(
                kind, replaces, name, List.copyOf(parameters), result, returnsSet, properties(), body);
    }

    private RoutineCommand alter() {
        Kind kind = cursor.expectConstant(Kind.class);
        RoutineCommand.Reference routine = reference();
        if (cursor.acceptPhrase("rename", "to")) {
            return new RoutineCommand.Move(kind, routine, null, cursor.name());
        }
        if (cursor.at("set", "schema") && cursor.peek(2).isName()) {
            cursor.expect("set", "schema");
            return new RoutineCommand.Move(kind, routine, cursor.name(), null);
        }
        cursor.refuse("depends", "on");

        do {
            property();
        } while (!cursor.accept("restrict") && !cursor.atEnd());
        return new RoutineCommand.Alter(kind, routine, properties());
    }

    private RoutineCommand drop() {
        Kind kind = cursor.expectConstant(Kind.class);
        boolean ifExists = cursor.accept("if", "exists");
        return new RoutineCommand.Drop(kind, cursor.list(this::reference), ifExists, DefinitionParser.cascade(cursor));
    }

    private RoutineCommand comment() {
        cursor.expect("on");
        Kind kind = cursor.expectConstant(Kind.class);
        RoutineCommand.Reference routine = reference();
        cursor.expect("is");
        return new RoutineCommand.Comment(kind, routine, cursor.accept("null") ? null : cursor.string());
    }

    QualifiedName name() {
        int position = cursor.position();
        return cursor.peek(1).is(".")
                ? cursor.qualifiedName()
                : QualifiedName.of(cursor.take(Token::isUnreserved), position);
    }

    private List<Parameter> parameters() {
        return cursor.accept("(", ")") ? List.of() : cursor.parenthesizedList(this::parameter);
    }

    private Parameter parameter() {
        String mode = mode();
        String name = atUnnamedType() ? "" : cursor.take(Token::isFunctionName);
        mode = mode.isEmpty() ? mode() : mode;
        RoutineCommand.Type type = type();
        return new Parameter(
                mode, name, type, cursor.acceptAny("default", "=") ? QueryParser.expression(cursor) : null);
    }

    private String mode() {
        if (cursor.accept("in", "out")) {
            return "inout";
        }
        String word = cursor.key();
        return cursor.acceptAny("in", "out", "inout", "variadic") ? word : "";
    }

    /// Only what follows tells `double precision` from a parameter called `double`.
    private boolean atUnnamedType() {
        int start = cursor.mark();
        try {
            type();
            return PARAMETER_ENDS.contains(cursor.key());
        } catch (SqlException notAType) {
            return false;
        } finally {
            cursor.reset(start);
        }
    }

    private RoutineCommand.Type type() {
        int start = cursor.mark();
        if (cursor.peek(1).is(".")) {
            List<String> name = cursor.dottedName();
            if (cursor.accept("%", "type")) {
                return new RoutineCommand.Type.OfColumn(name);
            }
            cursor.reset(start);
        }
        return new RoutineCommand.Type.Named(TypeNameParser.parse(cursor));
    }

    private Body quotedBody() {
        Token literal = cursor.peek();
        String text = cursor.string();
        if (cursor.at(",")) {
            throw cursor.notSupported("a function in a shared library");
        }
        String written = literal.source().toString();
        int opening = written.startsWith("$") ? written.indexOf('$', 1) + 1 : 1;
        return new Body(text, written.startsWith(text, opening) ? literal.position() + opening : 0, false);
    }

    /// It runs to the end of the statement, and is checked when the routine is validated.
    private Body standardBody() {
        int start = cursor.mark();
        int position = cursor.position();
        boolean isBlock = cursor.acceptPhrase("begin", "atomic");
        while (!cursor.atEnd()
                && !(isBlock && cursor.at("end") && cursor.peek(1).kind() == TokenKind.END)) {
            cursor.next();
        }
        if (isBlock) {
            cursor.expect("end");
        }
        return new Body(cursor.textSince(start), position, true);
    }

    private void property() {
        int position = cursor.position();
        cursor.refuse("window");
        cursor.refuse("support");
        cursor.refuse("transform");
        if (cursor.at("set") || cursor.at("reset")) {
            settings.add(setting());
            return;
        }
        cursor.accept("external");
        String word = cursor.expectAny(
                "immutable",
                "stable",
                "volatile",
                "strict",
                "returns",
                "called",
                "security",
                "leakproof",
                "not",
                "cost",
                "rows",
                "parallel");
        switch (word) {
            case "returns" -> cursor.expect("null", "on", "null", "input");
            case "called" -> cursor.expect("on", "null", "input");
            case "not" -> cursor.expect("leakproof");
            default -> {}
        }
        add(
                switch (word) {
                    case "strict", "returns", "called" ->
                        new Option("strict", Boolean.toString(!word.equals("called")), position);
                    case "security" ->
                        new Option(
                                "definer",
                                Boolean.toString(
                                        cursor.expectAny("definer", "invoker").equals("definer")),
                                position);
                    case "leakproof", "not" ->
                        new Option("leakproof", Boolean.toString(word.equals("leakproof")), position);
                    case "cost", "rows" -> new Option(word, cursor.signedNumber(), position);
                    case "parallel" -> new Option(word, cursor.name(), position);
                    default -> new Option("volatility", word, position);
                });
    }

    private SettingCommand setting() {
        Token first = cursor.peek();
        return switch (new SettingParser(cursor).statement()) {
            case SettingCommand.Set set -> set.values().isEmpty() ? new SettingCommand.Reset(set.name()) : set;
            case SettingCommand.SetCurrent current -> current;
            case SettingCommand.Reset reset -> reset;
            default -> throw first.syntaxError();
        };
    }

    private void add(Option option) {
        if (options.stream().anyMatch(earlier -> earlier.name().equals(option.name()))) {
            throw Option.redundant(option.position());
        }
        options.add(option);
    }

    private RoutineCommand.Properties properties() {
        return new RoutineCommand.Properties(List.copyOf(options), List.copyOf(settings));
    }
}
