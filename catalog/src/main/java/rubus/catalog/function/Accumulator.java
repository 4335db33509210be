package rubus.catalog.function;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The running states of one aggregate, for groups numbered from 0. One thread uses it at a time.
public interface Accumulator {
    /// Makes the groups below `count` exist; new ones have seen no rows.
    void ensureGroups(int count);

    /// Takes in the selected rows, passing over NULLs if the aggregate does. It keeps no reference to the vectors.
    ///
    /// @param groups each row's group, by row; null if all belong to group 0
    void add(int @Nullable [] groups, Vector[] arguments, Selection rows);

    /// Takes in what another accumulator of the same call has seen, as if those rows came after its own. Group `g`
    /// there, for `g` below `count`, is group `groups[g]` here, or is left out if that is negative. The other
    /// stays as it is.
    void merge(Accumulator other, int[] groups, int count);

    /// Writes the results of `count` groups to the first rows of `out`, which the caller has reset. More rows may be
    /// added afterwards.
    void finish(int firstGroup, int count, Vector out);

    /// Forgets every group.
    void reset();

    long retainedBytes();
}
