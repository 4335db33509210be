package rubus.executor.session;

import java.util.List;
import java.util.Map;
import rubus.executor.session.activity.SessionHandle;
import rubus.executor.session.activity.SessionHandle.State;
import rubus.executor.session.channel.Notification;
import rubus.executor.session.statement.Arguments;
import rubus.executor.session.statement.Formats;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Plans;
import rubus.executor.session.statement.Result;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.tree.PortalCommand;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// One client's dealings with the database. Answers go to its [Frontend].
///
/// The caller sends a Query message or a series of [extended][#extended] requests, calls [#abort] if one throws, and
/// then calls [#ready].
public final class Session implements AutoCloseable {
    private final SessionContext context;
    private final TransactionBlock block;
    private final Frontend frontend;
    private final Plans plans;
    private final Commands commands;
    private final Steps steps;
    private final ExtendedQueries extended;
    private final SettingReporter reporter;

    Session(SessionContext context, Map<String, String> firstSettings) {
        this.context = context;
        this.block = context.block();
        this.frontend = context.frontend();
        this.plans = context.plans();
        this.commands = new Commands(context, plans);
        this.steps = new Steps(context);
        this.extended = new ExtendedQueries(context, steps, plans, commands);
        this.reporter = new SettingReporter(context.settings(), frontend);
        Admission.complete(context, firstSettings);
    }

    public SessionHandle handle() {
        return context.handle();
    }

    /// Runs the statements of a Query message, none of them if any has a syntax error. The bytes must not change later.
    public void query(Bytes text) {
        List<LexedStatement> statements = steps.startRequestAndLex(text);
        context.statements().remove("");
        context.portals().close("");
        Source[] sources = new Source[statements.size()];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = plans.recognize(statements.get(i), List.of());
        }
        for (int i = 0; i < sources.length; i++) {
            steps.startStatement(sources[i]);
            if (sources.length > 1) {
                block.expectMore();
            }
            String tag = run(sources[i]);
            steps.endStatement(i == sources.length - 1);
            frontend.completed(tag);
        }
        if (sources.length == 0) {
            steps.endStatement(true);
            frontend.empty();
        }
    }

    public ExtendedQueries extended() {
        return extended;
    }

    /// Undoes the work of a request that has thrown, and of its transaction or savepoint.
    public void abort() {
        context.timeouts().endStatement();
        context.cancellation().clear();
        try {
            context.portals().statementFailed();
        } finally {
            block.fail();
        }
    }

    /// Reports the settings that have changed and starts to wait for the client. Returns where the session stands.
    public State ready() {
        State state = switch (block.state()) {
            case IDLE, SINGLE, IMPLICIT -> State.IDLE;
            case EXPLICIT -> State.IDLE_IN_TRANSACTION;
            case FAILED -> State.IDLE_IN_FAILED_TRANSACTION;
        };
        block.applySettings();
        reporter.reportChanges();
        steps.startIdling(state);
        awoken();
        return state;
    }

    /// Passes on the notifications that have come, unless a request or a transaction is under way.
    public void awoken() {
        if (steps.isIdle() && block.state() == TransactionBlock.State.IDLE) {
            for (Notification next = context.channels().poll();
                    next != null;
                    next = context.channels().poll()) {
                frontend.notification(next);
            }
        }
    }

    @Override
    public void close() {
        try {
            context.channels().close();
            context.timeouts().endIdling();
            context.timeouts().endStatement();
            context.portals().closeSince(0);
            block.rollback();
            if (context.catalog().temporarySchema() != 0) {
                Autovacuum.transact(context, "dropping temporary objects", context.temporaries()::discard);
            }
        } finally {
            // A table's idle readers still lead to the last session that used them.
            plans.forget();
            context.instance().sessions().remove(handle());
        }
    }

    private String run(Source source) {
        Formats formats = source.isPlannable() ? Formats.TEXT : formatsOfCommand(source);
        try (Result result =
                source.isPlannable() ? plans.prepare(source).run(source) : commands.run(source, Arguments.NONE)) {
            context.setRunning(result);
            List<OutputColumn> columns = result.columns();
            if (columns != null) {
                frontend.describeRows(columns, formats);
            }
            long count = 0;
            for (Batch rows = result.next(); rows != null; rows = result.next()) {
                count += steps.send(rows, columns, formats);
            }
            return result.tag(count);
        } finally {
            context.setRunning(null);
        }
    }

    /// A Query message can ask for binary rows only by fetching from a binary cursor.
    private Formats formatsOfCommand(Source source) {
        return source.tree() instanceof PortalCommand.Fetch fetch
                ? context.portals().get("cursor", fetch.cursor()).description().formats()
                : Formats.TEXT;
    }
}
