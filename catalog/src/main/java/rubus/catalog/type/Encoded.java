package rubus.catalog.type;

import rubus.storage.vector.Bytes;

/// A Java object that stands for a value whose representation is bytes, and so can be a function's result.
public interface Encoded {
    /// The value as a vector holds it.
    Bytes bytes();
}
