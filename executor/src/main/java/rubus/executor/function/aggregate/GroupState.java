package rubus.executor.function.aggregate;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// What an aggregate remembers of one group. [StateAccumulator] makes an [Accumulator] of it.
public interface GroupState<S extends GroupState<S>> {
    /// Takes in a row, whose arguments may be NULL, and keeps no reference to the vectors.
    void add(Vector[] arguments, int row);

    /// Takes in some rows in their order, which a state may know a quicker way to do.
    default void addAll(Vector[] arguments, Selection rows) {
        for (int i = 0; i < rows.size(); i++) {
            add(arguments, rows.row(i));
        }
    }

    /// Takes in the rows that another state has seen, as if they came later.
    void merge(S other);

    /// The result, as an object that [JavaValues] knows.
    @Nullable
    Object result();

    /// Roughly the memory that the state holds on to.
    long retainedBytes();
}
