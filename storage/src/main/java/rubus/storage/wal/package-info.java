/// The write-ahead log: one stream of records, cut into files of equal size. A position in the stream is an LSN.
///
/// 1. A record is valid only at the position and in the run of the server that wrote it. So neither the old contents of
///    a recycled file nor what a crashed run left past the end of the log can be taken for a record.
/// 2. Every run begins with a checkpoint, so recovery reads the records of one run.
/// 3. Each record says how much of the log was durable when it was appended. A bad record that a later one vouches
///    for is damage; any other is the end of the log.
/// 4. A failure to write or sync the log stops the engine.
///
/// Begin with [WriteAheadLog].
@NullMarked
package rubus.storage.wal;

import org.jspecify.annotations.NullMarked;
