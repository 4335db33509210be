package rubus.executor.routine.syntax;

import rubus.executor.analysis.RoutineVariables;

/// A body in PL/pgSQL.
///
/// @param conflicts what `#variable_conflict` says of a name that is both a variable's and a column's
public record Program(Instruction.Line block, RoutineVariables.Conflicts conflicts, boolean printsStrictParameters) {
    /// What the routine's heading allows RETURN to say.
    public enum Result {
        VALUE,
        VOID,
        OUT_PARAMETERS,
        SET,
        SET_OF_OUT_PARAMETERS,
        PROCEDURE
    }
}
