/// Decoded columns in memory. Column tables keep their bytes on disk as they are, and are fast because scans read
/// these.
///
/// 1. A [Chunk] never changes, so any number of threads read it and vectors may refer to its bytes.
/// 2. A chunk holds stored rows, whoever can see them. Deletes and a snapshot's end of file apply outside the cache.
/// 3. A [ChunkKey] names rows by number and never by offset, since the bytes of an aborted insert are overwritten and
///    files are used again. Row numbers are not, so a cached chunk is never stale, only unwanted.
///
/// Begin with [ChunkScanner].
@NullMarked
package rubus.storage.chunk;

import org.jspecify.annotations.NullMarked;
