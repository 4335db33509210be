/// The only way to the disk, and the names of the files in a data directory.
///
/// 1. Everything is read and written through a [FileSystem], so that a test can tear writes and lose unsynced bytes.
/// 2. A file's bytes are durable after [DataFile#sync], and its name after [FileSystem#syncDirectory].
/// 3. A failed operation is an `SqlException` that names the file.
@NullMarked
package rubus.storage.file;

import org.jspecify.annotations.NullMarked;
