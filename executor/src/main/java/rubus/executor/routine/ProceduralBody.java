package rubus.executor.routine;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.RoutineTypes;
import rubus.executor.function.catalog.FunctionNames;
import rubus.executor.routine.frame.CallStack;
import rubus.executor.routine.frame.Exchange;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Heading;
import rubus.executor.routine.plpgsql.Interpreter;
import rubus.executor.routine.syntax.Program;
import rubus.executor.routine.syntax.ProgramParser;
import rubus.executor.routine.syntax.Symbol;
import rubus.executor.session.Instance;

/// A body in PL/pgSQL.
///
/// @param triggerVariables null unless the routine is a trigger's
record ProceduralBody(
        Heading heading, Symbol found, @Nullable TriggerVariables triggerVariables, Program program) implements Body {
    static ProceduralBody parse(Routine routine) {
        Symbol found = new Symbol(Interpreter.FOUND);
        TriggerVariables variables = routine.result() == Types.TRIGGER ? new TriggerVariables() : null;
        Heading heading =
                Heading.of(routine).with(List.of(found)).with(variables == null ? List.of() : variables.symbols());
        return new ProceduralBody(
                heading,
                found,
                variables,
                ProgramParser.parse(routine.body(), heading.symbols(), Interpreter.resultOf(routine)));
    }

    @Override
    public Instance instantiate(Routine routine, @Nullable TriggerSite site, CallStack stack) {
        DataType rowType = site == null
                ? Types.RECORD
                : Objects.requireNonNull(
                        stack.host().context().catalog().rowType(site.table().oid()));
        Frame frame = new Frame(routine, program.conflicts(), stack);
        Exchange exchange = new Exchange(heading, triggerVariables == null ? routine.result() : rowType, frame);
        TriggerVariables.Changing trigger =
                triggerVariables == null ? null : triggerVariables.define(frame, rowType, site);
        String title =
                routine.isAnonymous() ? routine.name() : FunctionNames.signature(frame.context(), routine.signature());
        return new Instance(frame, exchange, new Interpreter(program, found, frame, exchange, title), trigger);
    }

    /// Compiling looks up the types of the variables. Any type will do for a polymorphic one.
    @Override
    public void validate(Routine routine, CallStack stack) {
        instantiate(routine.withTypes(type -> RoutineTypes.isPolymorphic(type) ? Types.INT4_ARRAY : type), null, stack);
    }
}
