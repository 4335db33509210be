/// Append-optimized tables: rows go on the end of a segment file and are never changed in place.
///
/// 1. A reader stops at the end-of-file that its snapshot sees, so the bytes of an aborted insert stay hidden, and the
///    next writer overwrites them.
/// 2. A segment file has one writing transaction at a time, its *owner*. Inserters never share one, so never wait.
/// 3. A row number is never issued twice, even after a rollback or a crash, because an index may still hold it.
/// 4. A row is deleted by a bit in the visimap. Only the holder of the writer lock sets bits or moves rows.
/// 5. Every statement that changes the table writes a new version of some file's row in the segment table, and every
///    reader reads all of those rows. That is how SERIALIZABLE notices conflicts, for the table as a whole.
/// 6. A file is emptied only when every snapshot sees that its rows have moved.
///
/// ```text
///            Compaction.move                   Vacuum.recycle
/// IN_USE ---------------------> AWAITING_DROP ----------------> IN_USE, empty
/// ```
///
/// Unlike in Cloudberry, who owns a file, what is not yet committed and where blocks lie are kept in memory, in
/// [Slots] and [Deletions]. So a writer reads no side table, and a uniqueness check needs no placeholder rows.
///
/// A table of rows has one *group* of columns, and a table of columns has one for each. Nothing else tells them apart.
///
/// Begin with [AppendOptimizedTable], then [TableView] for reading and [Change] for writing.
@NullMarked
package rubus.storage.appendoptimized;

import org.jspecify.annotations.NullMarked;
