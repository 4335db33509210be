package rubus.storage.relation;

import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;

/// Words the error for a key that a unique index cannot take, since storage cannot print values.
@FunctionalInterface
public interface DuplicateKeys {
    /// The error to fail with. Vector `i` of `keys` holds the key's `i`th part.
    SqlException error(IndexSpec index, Batch keys, int row);
}
