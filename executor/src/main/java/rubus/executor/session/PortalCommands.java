package rubus.executor.session;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.Analyzer;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.SingleRow;
import rubus.executor.session.statement.Arguments;
import rubus.executor.session.statement.Cursor;
import rubus.executor.session.statement.Fetching;
import rubus.executor.session.statement.Formats;
import rubus.executor.session.statement.PlanInstance;
import rubus.executor.session.statement.Plans;
import rubus.executor.session.statement.Portal;
import rubus.executor.session.statement.PreparedStatement;
import rubus.executor.session.statement.Result;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.tree.Plannable;
import rubus.executor.syntax.tree.PortalCommand;
import rubus.executor.syntax.tree.PortalCommand.Close;
import rubus.executor.syntax.tree.PortalCommand.Deallocate;
import rubus.executor.syntax.tree.PortalCommand.Declare;
import rubus.executor.syntax.tree.PortalCommand.Execute;
import rubus.executor.syntax.tree.PortalCommand.Fetch;
import rubus.executor.syntax.tree.PortalCommand.Prepare;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// Cursors and prepared statements as SQL makes and uses them.
record PortalCommands(SessionContext context, Plans plans) {
    /// A plan whose parameters have their values, and the statement to run it for.
    record Bound(PlanInstance plan, Source source) {
        Result run() {
            return plan.run(source);
        }
    }

    Result run(PortalCommand command, Source source, Arguments arguments) {
        return switch (command) {
            case Declare declare -> declare(declare, source, arguments);
            case Fetch fetch ->
                Fetching.of(fetch, context.portals().use(context.portals().get("cursor", fetch.cursor())));
            case Close close -> close(close.cursor());
            case Prepare prepare -> prepare(prepare, source);
            case Execute execute -> bind(execute).run();
            case Deallocate deallocate -> deallocate(deallocate.name());
        };
    }

    /// Plans a query or write that is part of the command `source`, and shares its parameters.
    Bound bind(Plannable statement, Source source, Arguments arguments) {
        return bind(source.inner(statement, arguments.types()), arguments);
    }

    private Bound bind(Source inner, Arguments arguments) {
        PlanInstance plan = plans.prepare(inner);
        plan.setParameters(arguments.values());
        return new Bound(plan, inner);
    }

    Bound bind(Execute execute) {
        PreparedStatement prepared = context.statements().get(execute.name());
        Source source = prepared.source();
        if (source == null || !source.isPlannable()) {
            throw SqlException.notSupported("EXECUTE of a statement that is neither a query nor a write");
        }
        Vector[] values = evaluate(execute, prepared.parameterTypes());
        PlanInstance plan = prepared.checkColumns(plans.prepare(source));
        plan.setParameters(values);
        return new Bound(plan, source);
    }

    private Vector[] evaluate(Execute execute, List<SqlType> types) {
        if (execute.arguments().size() != types.size() && !types.isEmpty()) {
            throw new SqlException(
                            SqlState.SYNTAX_ERROR,
                            "wrong number of parameters for prepared statement \"" + execute.name() + "\"")
                    .detail("Expected %d parameters but got %d."
                            .formatted(types.size(), execute.arguments().size()));
        }
        Vector[] values = new Vector[types.size()];
        for (int i = 0; i < values.length; i++) {
            var argument = Analyzer.executeArgument(execute.arguments().get(i), i + 1, types.get(i), context);
            values[i] = new SingleRow().evaluate(ExpressionCompiler.standalone(argument, context));
        }
        return values;
    }

    private Result declare(Declare declare, Source source, Arguments arguments) {
        if (!declare.hold() && !context.isInBlock()) {
            context.block().requireBlock("DECLARE CURSOR");
        }
        context.portals().makeRoomFor(declare.name());
        Source inner = source.inner(declare.query(), arguments.types());
        inner.keepAddresses();
        Bound query = bind(inner, arguments);
        if (query.plan.statement().writes()) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "DECLARE CURSOR must not contain data-modifying statements in WITH");
        }
        if (query.plan.locksRows() && (declare.hold() || Boolean.TRUE.equals(declare.scroll()))) {
            String kind = declare.hold() ? "CURSOR WITH HOLD" : "SCROLL CURSOR";
            throw SqlException.notSupported("DECLARE " + kind + " ... FOR UPDATE");
        }
        boolean scrollable = declare.scroll() != null ? declare.scroll() : !query.plan.locksRows();
        var description = new Portal.Description(
                declare.name(),
                context.handle().status().query(),
                source,
                query.plan.columns(),
                declare.binary() ? Formats.BINARY : Formats.TEXT,
                declare.hold(),
                scrollable,
                context.statementStart());
        context.portals().add(new Portal(description, new Cursor(query.run(), scrollable, context::newWorkspace)));
        return Result.done("DECLARE CURSOR");
    }

    private Result close(@Nullable String name) {
        if (name == null) {
            context.portals().closeSince(0);
            return Result.done("CLOSE CURSOR ALL");
        }
        context.portals().get("cursor", name);
        context.portals().close(name);
        return Result.done("CLOSE CURSOR");
    }

    private Result prepare(Prepare prepare, Source source) {
        List<SqlType> declared = prepare.parameterTypes().stream()
                .map(name -> SqlType.of(Analyzer.type(name, context.catalog()).type()))
                .toList();
        Source inner = source.inner(prepare.statement(), Source.allParameterTypes(source.lexed(), declared));
        PlanInstance plan = plans.prepare(inner);
        inner.fixParameters(plan.parameterTypes());
        Bytes text = context.handle().status().query();
        context.statements()
                .add(
                        prepare.name(),
                        new PreparedStatement(text, inner, plan.columns(), context.statementStart(), true));
        return Result.done("PREPARE");
    }

    private Result deallocate(@Nullable String name) {
        if (name == null) {
            context.statements().removeAllNamed();
            return Result.done("DEALLOCATE ALL");
        }
        context.statements().get(name);
        context.statements().remove(name);
        return Result.done("DEALLOCATE");
    }
}
