/// The bytes of append-optimized tables: batches go in and blocks come out, and the other way round. Nothing here opens
/// a file or asks who may see a row.
///
/// 1. A block stands alone: it is read without any other, and holds rows with consecutive numbers.
/// 2. Where a block ends depends only on the rows and the options, never on how the rows were cut into batches.
/// 3. Every length, count and offset that is read is checked before it is used, since checksums are optional. What
///    does not add up is reported as damage, with the file and the offset. Only a checksum can tell that a value was
///    changed into another valid one.
///
/// A block is a frame ([FrameHeader]) around content, which is [VarBlock] of [TupleLayout] for rows and
/// [ColumnContent] for one column. Begin with [BlockFormat].
@NullMarked
package rubus.storage.appendoptimized.block;

import org.jspecify.annotations.NullMarked;
