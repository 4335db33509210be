package rubus.executor.routine.plpgsql;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.DUPLICATE_CURSOR;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.routine.frame.Cell;
import rubus.executor.routine.frame.Computation;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Holder;
import rubus.executor.routine.frame.RowReceiver;
import rubus.executor.routine.syntax.Instruction;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.routine.syntax.Symbol;
import rubus.executor.session.statement.Cursor;
import rubus.executor.session.statement.Fetching;
import rubus.executor.session.statement.Formats;
import rubus.executor.session.statement.Portal;
import rubus.executor.session.statement.Portals;
import rubus.executor.session.statement.Result;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.tree.PortalCommand;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;

/// Compiles OPEN, FETCH, MOVE and CLOSE. A cursor variable holds the name of one of the session's portals.
record Cursors(Interpreter interpreter, Frame frame, Portals portals) {
    Cursors(Interpreter interpreter) {
        this(interpreter, interpreter.frame, interpreter.frame.stack().host().portals());
    }

    /// Compiles an OPEN.
    ///
    /// @param holdable whether the cursor outlives a commit, as that of a loop does
    Step open(Instruction.Open open, boolean holdable) {
        Holder variable = variable(open.cursor());
        RowQuery query = new RowQuery(open.rows(), true, interpreter);
        boolean scrollable = !Boolean.FALSE.equals(open.scroll());
        return Step.of(() -> {
            String name = variable.value().isNull(0) ? portals.unusedName() : nameIn(variable);
            if (portals.find(name) != null) {
                throw new SqlException(DUPLICATE_CURSOR, "cursor \"" + name + "\" already in use");
            }
            RowQuery.Ready statement = query.single();
            Result result = query.openForRows(statement);
            Sql sql = statement.sql();
            boolean scrolls = scrollable && result.canRestart();
            var description = new Portal.Description(
                    name,
                    Bytes.of(sql.text()),
                    Source.of(sql.lexed()),
                    result.columns(),
                    Formats.TEXT,
                    holdable,
                    scrolls,
                    frame.context().statementStart());
            portals.add(new Portal(
                    description, new Cursor(result, scrolls, frame.stack().host()::newWorkspace)));
            variable.assign(AnyValue.of(Types.REFCURSOR, name));
        });
    }

    Step fetch(Instruction.Fetch fetch) {
        variable(fetch.cursor());
        Computation amount = interpreter.optional(fetch.amount());
        RowReceiver receiver = fetch.into().isEmpty() ? null : interpreter.receiver(fetch.into());
        return Step.of(() -> {
            Portal portal = portal(fetch.cursor());
            long count = amount == null ? fetch.fixedCount() : count(amount);
            var command =
                    new PortalCommand.Fetch(portal.description().name(), fetch.direction(), count, receiver == null);
            if (receiver == null) {
                interpreter.rowCount =
                        portal.read(cursor -> Fetching.of(command, cursor).drain());
            } else {
                Batch row = portal.<@Nullable Batch>read(
                        cursor -> Fetching.of(command, cursor).next());
                receiver.store(Objects.requireNonNull(portal.description().columns()), row, 0);
                interpreter.rowCount = row == null ? 0 : 1;
            }
            interpreter.setFound(interpreter.rowCount > 0);
        });
    }

    void close(Symbol cursor) {
        portals.close(portal(cursor).description().name());
    }

    Portal portal(Symbol cursor) {
        Holder variable = variable(cursor);
        if (variable.value().isNull(0)) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "cursor variable \"" + cursor.name() + "\" is null");
        }
        return portals.get("cursor", nameIn(variable));
    }

    private Holder variable(Symbol cursor) {
        Holder variable = frame.variable(cursor);
        if (variable.type().type() != Types.REFCURSOR) {
            throw new SqlException(
                    DATATYPE_MISMATCH, "variable \"" + cursor.name() + "\" must be of type cursor or refcursor");
        }
        return variable;
    }

    private static String nameIn(Holder variable) {
        return ((BytesVector) variable.value()).getString(0);
    }

    private long count(Computation amount) {
        Cell count = new Cell("", SqlType.of(Types.INT4), false, frame.context());
        amount.assignTo(count);
        if (count.value().isNull(0)) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "relative or absolute cursor position is null");
        }
        return ((LongVector) count.value()).get(0);
    }
}
