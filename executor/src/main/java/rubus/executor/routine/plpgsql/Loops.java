package rubus.executor.routine.plpgsql;

import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.routine.frame.Cell;
import rubus.executor.routine.frame.Computation;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Place;
import rubus.executor.routine.frame.Places;
import rubus.executor.routine.frame.RowReceiver;
import rubus.executor.routine.frame.RowStream;
import rubus.executor.routine.syntax.Instruction;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.routine.syntax.Symbol;
import rubus.executor.session.statement.Portal;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Compiles loops.
record Loops(Interpreter interpreter, Frame frame, Cancellation cancellation) {
    Loops(Interpreter interpreter) {
        this(interpreter, interpreter.frame, interpreter.frame.context().cancellation());
    }

    Step loop(Instruction.Loop loop) {
        Computation condition = interpreter.optional(loop.condition());
        Step body = interpreter.sequence(loop.body());
        return () -> {
            Instruction transfer = null;
            while (transfer == null && (condition == null || condition.holds())) {
                transfer = turn(body, loop.label());
            }
            return beyond(transfer, loop.label());
        };
    }

    Step range(Instruction.ForRange loop) {
        LongSupplier from = bound(loop.from(), "lower bound");
        LongSupplier to = bound(loop.to(), "upper bound");
        LongSupplier by = loop.step() == null ? () -> 1 : bound(loop.step(), "BY value");
        Cell counter = (Cell) frame.define(loop.counter(), Types.INT4);
        Step body = interpreter.sequence(loop.body());
        int sign = loop.reverse() ? -1 : 1;
        return () -> {
            long first = from.getAsLong();
            long last = to.getAsLong();
            long step = by.getAsLong();
            if (step <= 0) {
                throw new SqlException(INVALID_PARAMETER_VALUE, "BY value of FOR loop must be greater than zero");
            }
            Instruction transfer = null;
            for (long value = first; transfer == null && sign * value <= sign * last; value += sign * step) {
                counter.set(value);
                transfer = turn(body, loop.label());
            }
            interpreter.setFound(sign * first <= sign * last);
            return beyond(transfer, loop.label());
        };
    }

    Step rows(Instruction.ForRows loop) {
        RowQuery query = new RowQuery(loop.rows(), interpreter);
        RowReceiver receiver = interpreter.receiver(loop.into());
        Step body = interpreter.sequence(loop.body());
        return () -> {
            try (RowStream rows = new RowStream(query.openForRows(), frame.stack())) {
                return repeat(
                        body,
                        loop.label(),
                        () -> rows.nextInto(receiver),
                        () -> receiver.store(rows.columns(), null, 0));
            }
        };
    }

    Step cursor(Instruction.ForCursor loop) {
        Cursors cursors = new Cursors(interpreter);
        Symbol variable = loop.open().cursor();
        Step open = cursors.open(loop.open(), true);
        RowReceiver receiver = new RowReceiver(List.of(frame.define(loop.record(), Types.RECORD)));
        Step body = interpreter.sequence(loop.body());
        return () -> {
            open.run();
            Portal portal = cursors.portal(variable);
            try {
                return repeat(
                        body,
                        loop.label(),
                        () -> {
                            Batch row = portal.<@Nullable Batch>read(cursor -> cursor.forward(1));
                            receiver.store(
                                    Objects.requireNonNull(portal.description().columns()), row, 0);
                            return row != null;
                        },
                        () -> {});
            } finally {
                frame.stack().host().portals().close(portal.description().name());
            }
        };
    }

    Step elements(Instruction.ForEach loop) {
        Computation array = interpreter.computation(loop.array());
        List<Place> places =
                loop.into().stream().map(each -> Places.of(each, frame)).toList();
        Step body = interpreter.sequence(loop.body());
        return () -> {
            Iterator<AnyValue> items =
                    items(array.copy(), loop.slice(), places.getFirst().type().type());
            return repeat(
                    body,
                    loop.label(),
                    () -> {
                        boolean more = items.hasNext();
                        if (more) {
                            spread(items.next(), places);
                        }
                        return more;
                    },
                    () -> {});
        };
    }

    /// Runs the body for as long as `advance` finds something to run it for, and sets FOUND.
    private @Nullable Instruction repeat(
            Step body, Instruction.Label label, BooleanSupplier advance, Runnable ifEmpty) {
        Instruction transfer = null;
        boolean any = false;
        while (transfer == null && advance.getAsBoolean()) {
            any = true;
            transfer = turn(body, label);
        }
        if (!any) {
            ifEmpty.run();
        }
        interpreter.setFound(any);
        return beyond(transfer, label);
    }

    /// Runs the body once. Returns null if the loop is to go on.
    private @Nullable Instruction turn(Step body, Instruction.Label label) {
        cancellation.check();
        Instruction transfer = body.run();
        return transfer instanceof Instruction.Jump jump && jump.continues() && jump.label() == label ? null : transfer;
    }

    /// What is left of the transfer that ended a loop.
    private static @Nullable Instruction beyond(@Nullable Instruction transfer, Instruction.Label label) {
        return transfer instanceof Instruction.Jump jump && jump.label() == label ? null : transfer;
    }

    private LongSupplier bound(Sql expression, String what) {
        Computation value = interpreter.computation(expression);
        Cell number = new Cell("", SqlType.of(Types.INT4), false, frame.context());
        return () -> {
            value.assignTo(number);
            if (number.value().isNull(0)) {
                throw new SqlException(NULL_VALUE_NOT_ALLOWED, what + " of FOR loop cannot be null");
            }
            return ((LongVector) number.value()).get(0);
        };
    }

    private void spread(AnyValue item, List<Place> places) {
        if (places.size() == 1) {
            places.getFirst().assign(item);
            return;
        }
        if (!(item.type().baseType() instanceof RecordType)) {
            throw new SqlException(DATATYPE_MISMATCH, "cannot assign non-composite value to a row variable");
        }
        List<AnyValue> fields = item.isNull()
                ? List.of()
                : RecordValue.from(((BytesVector) item.vector()).get(item.row()))
                        .fields(frame.context());
        for (int i = 0; i < places.size(); i++) {
            if (i < fields.size()) {
                places.get(i).assign(fields.get(i));
            } else {
                places.get(i).assignNull();
            }
        }
    }

    /// The elements of an array, or its slices of the last `slice` dimensions.
    private static Iterator<AnyValue> items(Cell value, int slice, DataType variableType) {
        DataType type = value.type().type().baseType();
        DataType elementType = type.elementType();
        if (value.value().isNull(0)) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "FOREACH expression must not be null");
        }
        if (elementType == null) {
            throw new SqlException(DATATYPE_MISMATCH, "FOREACH expression must yield an array, not type " + type);
        }
        ArrayValue array = new ArrayValue(elementType, ((BytesVector) value.value()).get(0));
        int rank = array.shape().rank();
        if (slice > rank) {
            throw new SqlException(
                    ARRAY_ELEMENT_ERROR, "slice dimension (" + slice + ") is out of the valid range 0.." + rank);
        }
        if ((slice > 0) != (variableType.baseType().elementType() != null)) {
            throw new SqlException(
                    DATATYPE_MISMATCH,
                    slice > 0
                            ? "FOREACH ... SLICE loop variable must be of an array type"
                            : "FOREACH loop variable must not be of an array type");
        }
        Vector elements = array.elements();
        if (slice == 0) {
            return IntStream.range(0, array.size())
                    .mapToObj(i -> new AnyValue(elementType, elements, i))
                    .iterator();
        }
        ArrayShape shape = new ArrayShape(array.shape().dimensions().subList(rank - slice, rank));
        return IntStream.range(0, array.size() / shape.size())
                .mapToObj(i -> {
                    Vector part = elementType.newVector();
                    part.gather(
                            elements,
                            IntStream.range(i * shape.size(), (i + 1) * shape.size())
                                    .toArray(),
                            shape.size());
                    return AnyValue.of(type, ArrayValue.of(elementType, part, shape));
                })
                .iterator();
    }
}
