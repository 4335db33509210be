package rubus.executor.session;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.access.AccessCommands;
import rubus.executor.command.CopyCommand;
import rubus.executor.command.Definitions;
import rubus.executor.routine.frame.PreparedCall;
import rubus.executor.session.statement.Arguments;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Plans;
import rubus.executor.session.statement.Portal;
import rubus.executor.session.statement.PreparedStatement;
import rubus.executor.session.statement.Result;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.ChannelCommand;
import rubus.executor.syntax.tree.Copy;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Explain;
import rubus.executor.syntax.tree.Invocation;
import rubus.executor.syntax.tree.Maintenance;
import rubus.executor.syntax.tree.Plannable;
import rubus.executor.syntax.tree.PortalCommand;
import rubus.executor.syntax.tree.SettingCommand;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.TransactionControl;

/// Sends each kind of statement to the code that carries it out.
final class Commands {
    private final SessionContext context;
    private final TransactionCommands transactions;
    private final SettingCommands settings;
    private final PortalCommands portals;

    Commands(SessionContext context, Plans plans) {
        this.context = context;
        this.transactions = new TransactionCommands(context, context.block());
        this.settings = new SettingCommands(context, context.settings(), plans);
        this.portals = new PortalCommands(context, plans);
    }

    Result run(Source source, Arguments arguments) {
        String lasting = lastingAction(source.tree());
        if (lasting != null) {
            context.requireUnrestricted(lasting);
        }
        return switch (source.tree()) {
            case Plannable statement ->
                portals.bind(statement, source, arguments).run();
            case TransactionControl command -> Result.done(transactions.run(command));
            case SettingCommand command -> settings.run(command);
            case PortalCommand command -> portals.run(command, source, arguments);
            case Definition definition -> Result.done(define(definition, arguments));
            case AccessControl command -> Result.done(AccessCommands.execute(command, context));
            case Maintenance command -> Result.done(maintain(command));
            case ChannelCommand command -> Result.done(context.channels().run(command, context.transaction()));
            case Copy copy -> Result.done("COPY " + CopyCommand.run(copy, context.frontend(), context));
            case Explain explain -> explain(explain, source, arguments);
            case Invocation invocation -> context.routines().run(invocation, arguments);
        };
    }

    /// The columns that a command would return if it ran now; null if it returns no rows.
    @Nullable
    List<OutputColumn> columns(Source source) {
        return switch (source.tree()) {
            case Invocation.Call call ->
                PreparedCall.columns(context.routines()
                        .analyze(call, source.parameterTypes(), null)
                        .procedure());
            case Explain explain -> ExplainCommand.columns(explain.options());
            case SettingCommand.Show show -> settings.columns(show);
            case PortalCommand.Fetch fetch -> {
                Portal portal = context.portals().find(fetch.cursor());
                yield portal == null || fetch.move()
                        ? null
                        : portal.description().columns();
            }
            case PortalCommand.Execute execute -> {
                PreparedStatement prepared = context.statements().find(execute.name());
                yield prepared == null ? null : prepared.columns();
            }
            default -> null;
        };
    }

    /// What a statement does to the state of the session, which outlasts it; null if nothing that matters.
    private static @Nullable String lastingAction(Statement statement) {
        return switch (statement) {
            case PortalCommand.Declare declare when declare.hold() -> "create a cursor WITH HOLD";
            case PortalCommand.Close _ -> "execute CLOSE";
            case PortalCommand.Prepare _ -> "execute PREPARE";
            case PortalCommand.Deallocate _ -> "execute DEALLOCATE";
            case SettingCommand.Discard _ -> "execute DISCARD";
            case ChannelCommand.Listen _ -> "execute LISTEN";
            case ChannelCommand.Unlisten _ -> "execute UNLISTEN";
            default -> null;
        };
    }

    private String define(Definition definition, Arguments arguments) {
        context.requireWritable(Definitions.tag(definition));
        return Definitions.execute(definition, arguments.types(), arguments.values(), arguments.variables(), context);
    }

    private String maintain(Maintenance command) {
        if (command instanceof Maintenance.Lock && !context.isInBlock()) {
            context.block().requireBlock("LOCK TABLE");
        }
        return context.instance().maintenance().execute(command, context);
    }

    private Result explain(Explain explain, Source source, Arguments arguments) {
        Plannable statement = Plannable.within(explain);
        PortalCommands.Bound bound = statement != null
                ? portals.bind(statement, source, arguments)
                : portals.bind((PortalCommand.Execute) explain.statement());
        return ExplainCommand.run(explain.options(), explain.statement(), bound, context);
    }
}
