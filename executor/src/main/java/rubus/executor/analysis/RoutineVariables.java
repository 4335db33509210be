package rubus.executor.analysis;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.executor.logical.Expression;
import rubus.storage.error.SqlException;

/// The variables of a function or procedure, as a statement in its body sees them. Each that the statement mentions
/// becomes one of its parameters.
public interface RoutineVariables {
    /// What a name means that is both a variable's and a column's.
    enum Conflicts {
        ERROR,
        USE_VARIABLE,
        USE_COLUMN
    }

    /// A variable, or a field of one.
    ///
    /// @param parts how many parts of the name it took; the others select fields of the value
    /// @param fields those of a record variable, as it is now
    record Found(Expression.Parameter value, int parts, List<RowField> fields) {}

    Conflicts conflicts();

    /// What a dotted name begins with. `$1` is a name too.
    @Nullable
    Found find(List<String> name);

    /// The fields of the record variable of this name, in order; null if there is none.
    @Nullable
    List<Map.Entry<String, Expression.Parameter>> fields(List<String> name);

    /// Why [#find] found nothing, if the name begins with that of a record variable.
    @Nullable
    SqlException explainMissing(List<String> name);

    /// What gives the rows of a trigger's transition table, if there is one of this name.
    rubus.catalog.function.Function.@Nullable SetReturning table(String name);

    /// The types of the parameters that have been handed out so far.
    List<SqlType> parameterTypes();
}
