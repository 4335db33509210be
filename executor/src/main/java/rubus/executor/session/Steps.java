package rubus.executor.session;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Utf8;
import rubus.executor.session.activity.SessionHandle.State;
import rubus.executor.session.statement.Formats;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.lexer.Lexer;
import rubus.storage.error.Notice;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// The steps that a statement goes through in the simple and the extended protocol alike.
final class Steps {
    private final SessionContext context;
    private final TransactionBlock block;
    private final StatementLog log;
    private boolean idle = true;

    Steps(SessionContext context) {
        this.context = context;
        this.block = context.block();
        this.log = new StatementLog(context);
    }

    boolean isIdle() {
        return idle;
    }

    void startIdling(State state) {
        idle = true;
        context.handle().becomeIdle(state);
        context.timeouts().startIdling(state != State.IDLE);
    }

    /// A cancel request that came while the session was idle was too late for its statement, and is dropped.
    void wake() {
        if (idle) {
            idle = false;
            context.timeouts().endIdling();
            context.cancellation().clear();
        }
        context.cancellation().check();
    }

    void startRequest(Bytes text) {
        wake();
        context.handle().becomeActive(text);
        context.timeouts().startStatement();
    }

    List<LexedStatement> startRequestAndLex(Bytes text) {
        Utf8.validate(text);
        startRequest(text);
        List<LexedStatement> statements = Lexer.split(text);
        for (int i = 0; i < statements.size(); i++) {
            for (Notice notice : statements.get(i).notices()) {
                context.notice(notice);
            }
        }
        return statements;
    }

    void startStatement(Source source) {
        if (source.isPlannable() || !TransactionCommands.leavesFailure(source.tree())) {
            block.requireNotFailed();
        }
        context.cancellation().check();
        context.timeouts().startStatement();
        block.startStatement();
        log.start(source);
    }

    /// Sends rows if the statement returns any, and counts them.
    int send(Batch rows, @Nullable List<OutputColumn> columns, Formats formats) {
        context.cancellation().check();
        if (columns != null) {
            context.frontend().rows(rows, columns, formats, context);
        }
        return rows.size();
    }

    /// @param last whether an implicit transaction ends here
    void endStatement(boolean last) {
        block.endCommand();
        context.portals().statementSucceeded();
        context.timeouts().endStatement();
        if (last || block.endsWithStatement()) {
            block.endImplicit();
        } else {
            block.expectMore();
        }
        log.end();
    }
}
