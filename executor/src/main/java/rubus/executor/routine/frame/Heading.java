package rubus.executor.routine.frame;

import java.util.ArrayList;
import java.util.List;
import rubus.catalog.function.Routine;
import rubus.executor.routine.syntax.Symbol;
import rubus.executor.routine.syntax.Symbols;

/// The variables that a routine has before its body declares any.
///
/// @param parameters one for each of the routine's arguments, of any mode
/// @param result `$0`, which takes the value to return where no output parameters do
public record Heading(Symbols symbols, List<Symbol> parameters, Symbol result) {
    /// A body in SQL sees only the input parameters, and numbers only those.
    public static Heading of(Routine routine) {
        boolean seesOutputs = routine.language() == Routine.Language.PLPGSQL;
        Symbol result = new Symbol("$0");
        Symbols symbols = Symbols.ofRoutine(routine.name());
        List<Symbol> parameters = new ArrayList<>();
        int number = 0;
        for (Routine.Argument argument : routine.arguments()) {
            Symbol symbol = new Symbol(argument.name().isEmpty() ? "$" + (number + 1) : argument.name());
            parameters.add(symbol);
            if (seesOutputs || argument.mode().isInput()) {
                symbols = symbols.with("$" + ++number, symbol).with(symbol);
            }
        }
        return new Heading(seesOutputs ? symbols.with(result) : symbols, List.copyOf(parameters), result);
    }

    public Heading with(List<Symbol> more) {
        Symbols all = symbols;
        for (Symbol symbol : more) {
            all = all.with(symbol);
        }
        return new Heading(all, parameters, result);
    }
}
