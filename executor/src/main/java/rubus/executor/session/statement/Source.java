package rubus.executor.session.statement;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.RoutineVariables;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.tree.Plannable;
import rubus.executor.syntax.tree.PortalCommand;
import rubus.executor.syntax.tree.Statement;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// A statement as a client sent it. It is parsed only if no cached plan makes that unnecessary.
public final class Source {
    /// The most that a Bind message can count.
    private static final int MAX_PARAMETERS = 65_535;

    private final LexedStatement lexed;
    private final boolean cacheable;
    private List<SqlType> parameterTypes;
    private @Nullable Statement tree;
    private boolean keepsAddresses;

    /// What ran the statement last, and so is likely to again.
    @Nullable
    PlanInstance instance;

    /// Null outside a routine.
    @Nullable
    RoutineVariables variables;

    Source(LexedStatement lexed, List<SqlType> parameterTypes, @Nullable Statement tree, boolean cacheable) {
        this.lexed = lexed;
        this.parameterTypes = parameterTypes;
        this.tree = tree;
        this.cacheable = cacheable;
    }

    /// A statement of a routine, whose parameters are the variables that it mentions. Its plan is not shared.
    public static Source embedded(LexedStatement lexed, Statement tree, RoutineVariables variables) {
        Source source = new Source(lexed, List.of(), tree, false);
        source.variables = variables;
        return source;
    }

    /// A query that is already running.
    public static Source of(LexedStatement lexed) {
        return new Source(lexed, List.of(), null, false);
    }

    /// The declared types of a statement's first parameters, and `unknown` for the others that it uses.
    public static List<SqlType> allParameterTypes(LexedStatement lexed, List<SqlType> declared) {
        if (lexed.parameterCount() > MAX_PARAMETERS) {
            throw new SqlException(SqlState.UNDEFINED_PARAMETER, "there is no parameter $" + lexed.parameterCount());
        }
        List<SqlType> types = new ArrayList<>(declared);
        while (types.size() < lexed.parameterCount()) {
            types.add(SqlType.of(Types.UNKNOWN));
        }
        return types;
    }

    /// A query or write that is part of this statement, as in EXPLAIN or PREPARE. Its plan is not shared.
    public Source inner(Plannable statement, List<SqlType> types) {
        Source inner = new Source(lexed, types, statement, false);
        inner.variables = tree instanceof PortalCommand.Prepare ? null : variables;
        return inner;
    }

    public LexedStatement lexed() {
        return lexed;
    }

    /// A type that is `unknown` has yet to be inferred.
    public List<SqlType> parameterTypes() {
        return parameterTypes;
    }

    /// Whether it is a query or a write, as opposed to a command.
    public boolean isPlannable() {
        return tree == null || tree instanceof Plannable;
    }

    public Statement tree() {
        if (tree == null) {
            tree = Parser.parse(lexed);
        }
        return tree;
    }

    /// Settles the types of the parameters, which the client may now rely on.
    public void fixParameters(List<SqlType> types) {
        parameterTypes = types;
    }

    /// Has the statement, whose plan must not be shared, give the addresses of its rows too.
    public void keepAddresses() {
        keepsAddresses = true;
    }

    boolean keepsAddresses() {
        return keepsAddresses;
    }

    boolean isCacheable() {
        return cacheable;
    }
}
