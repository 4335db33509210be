/// Values in memory: a [Batch] of rows is one [Vector] for each column.
///
/// 1. Every SQL type has one of three [Representation]s, so code that only moves values knows no types.
/// 2. A batch belongs to its producer, which reuses it. It is valid until the producer is next called; whoever keeps
///    values longer copies them with [Vector#copy].
/// 3. Consumers never write to a vector that they were handed.
@NullMarked
package rubus.storage.vector;

import org.jspecify.annotations.NullMarked;
