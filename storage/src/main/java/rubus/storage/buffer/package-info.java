/// The buffer pool, and the logged edits that change its pages.
///
/// 1. A page reaches its file only after the log is durable up to the page's last change.
/// 2. The first change to a page after a checkpoint began logs the whole page or initializes it. So recovery never
///    reads a page that a crash may have torn, and replays every record without looking at the page's LSN.
/// 3. A hint is written straight to a page under either lock and does not make it dirty. It reaches the disk only
///    along with a logged change, whose image covers a torn write; otherwise it is lost at eviction. PostgreSQL logs an
///    image for a hint instead, which makes the first read after a load write the table twice.
/// 4. The free space fork is not logged, and a page of it that fails its checksum reads as zeros.
/// 5. A write bypasses the log only past every block of the file that a record has touched.
/// 6. A page that a checkpoint has seen on disk is never again zeros there, nor missing. See [WrittenLengths].
///
/// A hit is an array read in the [PagedFile] and a compare-and-set on the [Buffer]. Begin with those and [PageEdit].
@NullMarked
package rubus.storage.buffer;

import org.jspecify.annotations.NullMarked;
