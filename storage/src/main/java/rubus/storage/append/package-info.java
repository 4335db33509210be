/// Files that are written at their end and read without the buffer pool, for the kinds of table that are not paged.
///
/// 1. What a transaction has written is durable when its commit is: it is in the log, or the file was synced first.
/// 2. A write skips the log only if no record that recovery could replay touches the file at or past its offset.
/// 3. A file is changed first and the change logged afterwards, so a checkpoint that passes the record syncs the
///    change.
/// 4. No file reaches the disk before the record of its fate is durable, so a crash leaves no orphan.
/// 5. Bytes are given up only once the commit that made them needless is durable.
///
/// Which of a file's bytes count is for its table to record. Begin with [FileFamily].
@NullMarked
package rubus.storage.append;

import org.jspecify.annotations.NullMarked;
