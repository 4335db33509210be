package rubus.executor.syntax;

import static rubus.storage.error.SqlState.STATEMENT_TOO_COMPLEX;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.lexer.Names;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.query.TypeNameParser;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.ChannelCommand;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Explain;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Turns lexed statements, and the fragments that the catalog keeps as text, into syntax trees.
public final class Parser {
    /// The first words of PostgreSQL's statements that the tree does not hold.
    private static final Set<String> UNSUPPORTED = Set.of("import", "load", "security");

    private Parser() {}

    public static Statement parse(LexedStatement statement) {
        return whole(statement.tokens(), Parser::statement);
    }

    /// Parses text that is one expression. It belongs to no statement, so it has no positions and no ordinals.
    public static ValueExpression parseExpression(String text) {
        return whole(TokenCursor.ofFragment(text), QueryParser::expression);
    }

    /// Parses text that is one query. Like an [expression][#parseExpression], it has no positions and no ordinals.
    public static Query parseQuery(String text) {
        return whole(TokenCursor.ofFragment(text), QueryParser::query);
    }

    public static TypeName parseTypeName(String text) {
        return whole(TokenCursor.ofFragment(text), TypeNameParser::parse);
    }

    /// Parses the input of `regclass` and its kin: dotted names, quoted or not, where keywords mean nothing.
    public static QualifiedName parseQualifiedName(String text) {
        return QualifiedName.of(Names.split(text), 0);
    }

    private static <T> T whole(TokenCursor cursor, Function<TokenCursor, T> rule) {
        try {
            T result = rule.apply(cursor);
            cursor.expectEnd();
            return result;
        } catch (StackOverflowError e) {
            // The limits on nesting assume a session's stack. Parsing shares no state, so a smaller one may just run
            // out.
            throw new SqlException(STATEMENT_TOO_COMPLEX, "stack depth limit exceeded", e);
        }
    }

    private static Statement statement(TokenCursor cursor) {
        if (UNSUPPORTED.contains(cursor.key())) {
            cursor.refuse(cursor.key());
        }
        AccessControl aboutPrivileges = new PrivilegeParser(cursor).statement();
        if (aboutPrivileges != null) {
            return aboutPrivileges;
        }
        if (RoleParser.isNext(cursor)) {
            return new RoleParser(cursor).statement();
        }
        if (TypeParser.isAtStatement(cursor)) {
            return new TypeParser(cursor).statement();
        }
        if (TriggerParser.isAt(cursor)) {
            return new TriggerParser(cursor).statement();
        }
        if (RoutineParser.isAt(cursor)) {
            return new RoutineParser(cursor).statement();
        }
        return switch (cursor.key()) {
            case "call" -> new RoutineParser(cursor).call();
            case "do" -> new RoutineParser(cursor).block();
            case "create", "drop", "truncate", "comment" -> new DefinitionParser(cursor).statement();
            case "alter" -> new AlterParser(cursor).statement();
            case "begin", "start", "commit", "end", "rollback", "abort", "savepoint", "release" ->
                new TransactionParser(cursor).statement();
            case "set", "reset", "show", "discard" -> new SettingParser(cursor).statement();
            case "declare", "fetch", "move", "close", "prepare", "execute", "deallocate" ->
                new PortalParser(cursor).statement();
            case "vacuum", "analyze", "analyse", "cluster", "reindex", "checkpoint", "lock" ->
                new MaintenanceParser(cursor).statement();
            case "refresh" -> new ViewParser(cursor).refresh();
            case "listen", "unlisten", "notify" -> channelCommand(cursor);
            case "copy" -> new CopyParser(cursor).statement();
            case "explain" -> explain(cursor);
            default -> QueryParser.statement(cursor);
        };
    }

    private static Statement channelCommand(TokenCursor cursor) {
        return switch (cursor.next().key()) {
            case "listen" -> new ChannelCommand.Listen(cursor.name());
            case "unlisten" -> new ChannelCommand.Unlisten(cursor.accept("*") ? null : cursor.name());
            default -> new ChannelCommand.Notify(cursor.name(), cursor.accept(",") ? cursor.string() : "");
        };
    }

    private static Statement explain(TokenCursor cursor) {
        cursor.expect("explain");
        Token inside = cursor.peek(1);
        boolean listed = cursor.at("(")
                && !inside.is("values")
                && (inside.isUnreserved() || inside.is("analyze") || inside.is("analyse"));
        List<Option> options = listed ? Options.utility(cursor) : Options.flags(cursor, "analyze", "verbose");
        Token first = cursor.peek();
        Statement statement = switch (first.key()) {
            case "create", "declare", "execute", "refresh" -> statement(cursor);
            default -> QueryParser.statement(cursor);
        };
        if (statement instanceof Definition
                && !(statement instanceof Definition.CreateTableAs)
                && !(statement instanceof Definition.CreateMaterializedView)) {
            throw first.syntaxError();
        }
        return new Explain(options, statement);
    }
}
