package rubus.executor.analysis.typing;

import static rubus.storage.error.SqlState.AMBIGUOUS_PARAMETER;
import static rubus.storage.error.SqlState.INDETERMINATE_DATATYPE;
import static rubus.storage.error.SqlState.UNDEFINED_PARAMETER;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The values that a statement is given at execution: the client's parameters, then the lifted literals.
public final class Parameters {
    private final List<SqlType> types;
    /// The uses that gave a parameter no type, as in `$1 IS NULL`.
    private final List<Operand.Untyped> undetermined = new ArrayList<>();

    private final List<AnalyzedStatement.LiftedLiteral> lifted = new ArrayList<>();
    private final BitSet reliedOn = new BitSet();

    /// Begins with what the client has said.
    ///
    /// @param declared one type for each parameter; `unknown` is to be inferred
    public Parameters(List<SqlType> declared) {
        this.types = new ArrayList<>(declared);
    }

    public Operand reference(int number, int position) {
        if (number < 1 || number > types.size()) {
            throw new SqlException(UNDEFINED_PARAMETER, "there is no parameter $" + number).at(position);
        }
        SqlType type = types.get(number - 1);
        return type.equals(Operand.UNKNOWN)
                ? new Operand.Untyped(number - 1, position)
                : Operand.of(new Expression.Parameter(number - 1, type), position);
    }

    /// The types of the client's parameters, all of which must be known by now.
    public List<SqlType> types() {
        for (Operand.Untyped use : undetermined) {
            if (!types.get(use.index()).equals(Operand.UNKNOWN)) {
                throw undetermined(AMBIGUOUS_PARAMETER, use.index()).at(use.position());
            }
        }
        int unknown = types.indexOf(Operand.UNKNOWN);
        if (unknown >= 0) {
            throw undetermined(INDETERMINATE_DATATYPE, unknown);
        }
        return List.copyOf(types);
    }

    public List<AnalyzedStatement.LiftedLiteral> lifted() {
        return List.copyOf(lifted);
    }

    /// Whether a literal that is used twice was lifted for one use and became a constant for the other.
    public boolean reliesOnLiftedLiteral() {
        return lifted.stream().anyMatch(literal -> reliedOn.get(literal.ordinal()));
    }

    Expression infer(Operand.Untyped use, DataType type) {
        SqlType inferred = SqlType.of(type);
        SqlType earlier = types.get(use.index());
        if (type == Types.UNKNOWN) {
            undetermined.add(use);
        } else if (earlier.equals(Operand.UNKNOWN)) {
            types.set(use.index(), inferred);
        } else if (!earlier.equals(inferred)) {
            throw new SqlException(
                            AMBIGUOUS_PARAMETER, "inconsistent types deduced for parameter $" + (use.index() + 1))
                    .detail(earlier + " versus " + inferred)
                    .at(use.position());
        }
        return new Expression.Parameter(use.index(), inferred);
    }

    Expression lift(int ordinal, SqlType type) {
        lifted.add(new AnalyzedStatement.LiftedLiteral(ordinal, type));
        return new Expression.Parameter(types.size() + lifted.size() - 1, type);
    }

    void relyOn(int ordinal) {
        if (ordinal != ValueExpression.Literal.FIXED) {
            reliedOn.set(ordinal);
        }
    }

    private static SqlException undetermined(SqlState state, int index) {
        return new SqlException(state, "could not determine data type of parameter $" + (index + 1));
    }
}
