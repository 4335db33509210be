package rubus.executor.routine;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.executor.routine.frame.CallStack;
import rubus.executor.routine.frame.Exchange;
import rubus.executor.routine.frame.Frame;

/// A routine's body, parsed.
interface Body {
    /// A body in a frame of its own, ready to be called again and again but once at a time.
    record Instance(Frame frame, Exchange exchange, Runnable code, TriggerVariables.@Nullable Changing trigger) {
        void run() {
            frame.run(code);
        }
    }

    /// Compiles the body.
    ///
    /// @param routine with the types of one call
    /// @param site null unless the routine is called as a trigger
    Instance instantiate(Routine routine, @Nullable TriggerSite site, CallStack stack);

    /// Checks what can be checked of the body without running it.
    void validate(Routine routine, CallStack stack);

    /// An error's position counts from the start of the body.
    static Body parse(Routine routine) {
        return switch (routine.language()) {
            case SQL -> SqlBody.parse(routine);
            case PLPGSQL -> ProceduralBody.parse(routine);
        };
    }
}
