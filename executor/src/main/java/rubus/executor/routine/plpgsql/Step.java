package rubus.executor.routine.plpgsql;

import org.jspecify.annotations.Nullable;
import rubus.executor.routine.syntax.Instruction;

/// An instruction, ready to run in one frame.
@FunctionalInterface
interface Step {
    /// Returns null to go on with the next, or the EXIT, CONTINUE or RETURN that is under way.
    @Nullable
    Instruction run();

    /// A step after which the next always follows.
    static Step of(Runnable action) {
        return () -> {
            action.run();
            return null;
        };
    }
}
