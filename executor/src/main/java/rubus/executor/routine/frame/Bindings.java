package rubus.executor.routine.frame;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.Routine;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.RoutineVariables;
import rubus.executor.logical.Expression;
import rubus.executor.routine.syntax.Symbol;
import rubus.executor.routine.syntax.Symbols;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Vector;

/// The variables that one piece of SQL reads, in the order of its parameters. Analysis fills it in.
public final class Bindings implements RoutineVariables {
    /// The shape that analysis found a record variable in.
    private record Assumption(RecordCell record, RecordCell.@Nullable Shape shape) {}

    private final Symbols symbols;
    private final Frame frame;
    private final List<Holder> holders = new ArrayList<>();
    private final List<Place> places = new ArrayList<>();
    private final List<SqlType> types = new ArrayList<>();
    private final List<Assumption> assumptions = new ArrayList<>();
    private int numbered;

    public Bindings(Symbols symbols, Frame frame) {
        this.symbols = symbols;
        this.frame = frame;
    }

    /// For a statement that sees no variables, but has these as `$1` and so on.
    Bindings(List<Cell> arguments, Frame frame) {
        this(Symbols.ofRoutine(""), frame);
        arguments.forEach(argument -> parameter(argument, argument));
        numbered = arguments.size();
    }

    /// Whether the record variables have the fields that they had during analysis.
    public boolean isCurrent() {
        for (int i = 0; i < assumptions.size(); i++) {
            if (assumptions.get(i).record.shape() != assumptions.get(i).shape) {
                return false;
            }
        }
        return true;
    }

    public List<Holder> holders() {
        return holders;
    }

    /// Where to store what is meant for the variable behind a parameter.
    public Place place(int parameter) {
        return places.get(parameter);
    }

    /// The variables' own vectors.
    public Vector[] values() {
        Vector[] values = new Vector[holders.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = holders.get(i).value();
        }
        return values;
    }

    @Override
    public RoutineVariables.Conflicts conflicts() {
        return frame.conflicts();
    }

    @Override
    public @Nullable Found find(List<String> name) {
        for (int i = 0; i < numbered; i++) {
            if (name.equals(List.of("$" + (i + 1)))) {
                return new Found(new Expression.Parameter(i, types.get(i)), 1, List.of());
            }
        }
        for (Symbols.Match match : symbols.matches(name)) {
            Holder holder = frame.variable(match.symbol());
            boolean isWhole = match.parts() == name.size();
            if (holder instanceof RecordCell record) {
                return isWhole ? whole(record, name.size()) : field(record, name.get(match.parts()), match.parts() + 1);
            }
            if (isWhole || holder.type().type().baseType() instanceof RecordType) {
                return new Found(parameter(holder, holder), match.parts(), List.of());
            }
        }
        return null;
    }

    @Override
    public @Nullable List<Map.Entry<String, Expression.Parameter>> fields(List<String> name) {
        Symbol symbol = symbols.find(name);
        if (symbol == null || !(frame.variable(symbol) instanceof RecordCell record)) {
            return null;
        }
        assume(record);
        RecordCell.Shape shape = record.requireShape();
        return IntStream.range(0, shape.fields().size())
                .mapToObj(shape::cell)
                .map(cell -> Map.entry(cell.name(), parameter(cell, Places.field(record, cell.name()))))
                .toList();
    }

    @Override
    public @Nullable SqlException explainMissing(List<String> name) {
        for (Symbols.Match match : symbols.matches(name)) {
            if (match.parts() < name.size()
                    && frame.variable(match.symbol()) instanceof RecordCell record
                    && frame.routine().language() == Routine.Language.PLPGSQL) {
                return record.missingField(name.get(match.parts()));
            }
        }
        return null;
    }

    @Override
    public Function.@Nullable SetReturning table(String name) {
        return frame.table(name);
    }

    @Override
    public List<SqlType> parameterTypes() {
        return List.copyOf(types);
    }

    private Found whole(RecordCell record, int parts) {
        RecordCell.Shape shape = assume(record);
        return new Found(
                parameter(record, record),
                parts,
                shape == null || record.type().type() != Types.RECORD ? List.of() : shape.fields());
    }

    private @Nullable Found field(RecordCell record, String field, int parts) {
        RecordCell.Shape shape = record.shape();
        Cell cell = shape == null ? null : shape.cell(field);
        if (cell == null) {
            return null;
        }
        assume(record);
        return new Found(parameter(cell, Places.field(record, field)), parts, List.of());
    }

    private RecordCell.@Nullable Shape assume(RecordCell record) {
        Assumption assumption = new Assumption(record, record.shape());
        if (!record.isFixed() && !assumptions.contains(assumption)) {
            assumptions.add(assumption);
        }
        return record.shape();
    }

    private Expression.Parameter parameter(Holder holder, Place place) {
        if (!holders.contains(holder)) {
            holders.add(holder);
            places.add(place);
            types.add(holder.type());
        }
        int index = holders.indexOf(holder);
        return new Expression.Parameter(index, types.get(index));
    }
}
