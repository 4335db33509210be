package rubus.executor.routine;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.command.common.CommandContext;
import rubus.executor.routine.frame.CallStack;
import rubus.executor.routine.frame.Exchange;
import rubus.executor.routine.frame.Holder;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// A routine with the types of one kind of call, and the instances of its body that no call is using.
final class CompiledRoutine {
    /// Deeper calls of a recursion are compiled each time.
    private static final int MAX_IDLE = 64;

    private final Routine routine;
    private final @Nullable TriggerSite site;
    private final Body body;
    private final CallStack stack;
    private final CommandContext context;
    private final List<SqlType> argumentTypes;
    private final boolean changesSession;

    /// Instances keep the buffers that their largest values needed, so they are given up when memory is short.
    private SoftReference<ArrayDeque<Body.Instance>> idle = new SoftReference<>(null);

    /// Compiles nothing yet.
    ///
    /// @param site null unless the routine is called as a trigger
    CompiledRoutine(Routine routine, @Nullable TriggerSite site, Body body, CallStack stack) {
        this.routine = routine;
        this.site = site;
        this.body = body;
        this.stack = stack;
        this.context = stack.host().context();
        this.argumentTypes = routine.passed().stream()
                .map(argument -> SqlType.of(argument.type()))
                .toList();
        this.changesSession =
                routine.traits().runsAsOwner() || !routine.traits().settings().isEmpty();
    }

    /// Sets one row of `out` to what a function of one value returns.
    void call(Vector[] arguments, int row, Vector out) {
        if (isSkipped(arguments, row)) {
            out.setNull(row);
            return;
        }
        with(instance -> {
            instance.exchange().receive(argumentTypes, arguments, row);
            instance.run();
            if (routine.result() == Types.VOID && routine.language() == Routine.Language.PLPGSQL) {
                ((LongVector) out).set(row, 0);
            } else {
                out.copy(row, instance.exchange().results().getFirst().value(), 0);
            }
            return out;
        });
    }

    BatchSource open(Vector[] arguments, int row) {
        boolean isSkipped = isSkipped(arguments, row);
        return with(instance -> {
            Exchange exchange = instance.exchange();
            try {
                if (isSkipped) {
                    exchange.results().forEach(Holder::clear);
                } else {
                    exchange.receive(argumentTypes, arguments, row);
                    instance.run();
                }
            } catch (RuntimeException | Error failure) {
                exchange.takeRows().close();
                throw failure;
            }
            return routine.returnsSet() ? exchange.takeRows() : exchange.currentRow();
        });
    }

    /// Lends an instance to `call`, under the routine's settings and role.
    <T> T with(java.util.function.Function<Body.Instance, T> call) {
        if (!changesSession) {
            return borrow(call);
        }
        Runnable restore = context.settings().override(routine.traits().settings());
        try {
            return routine.traits().runsAsOwner() ? context.runAs(routine.owner(), () -> borrow(call)) : borrow(call);
        } finally {
            restore.run();
        }
    }

    private <T> T borrow(java.util.function.Function<Body.Instance, T> call) {
        ArrayDeque<Body.Instance> instances = idle.get();
        if (instances == null) {
            instances = new ArrayDeque<>();
            idle = new SoftReference<>(instances);
        }
        Body.Instance instance = instances.poll();
        if (instance == null || !instance.frame().isCurrent()) {
            instance = body.instantiate(routine, site, stack);
        }
        try {
            return call.apply(instance);
        } finally {
            instances.push(instance);
            if (instances.size() > MAX_IDLE) {
                instances.removeLast();
            }
        }
    }

    private boolean isSkipped(Vector[] arguments, int row) {
        for (int i = 0; routine.traits().isStrict() && i < arguments.length; i++) {
            if (arguments[i].isNull(row)) {
                return true;
            }
        }
        return false;
    }
}
