/// VACUUM, CLUSTER and rewrites. Each copies the live rows of some files to new ones, with a [FileCopy].
///
/// 1. VACUUM and CLUSTER replace files in an ordinary transaction, so older snapshots go on reading the old ones,
///    through the old index entries. The table's SHARE UPDATE EXCLUSIVE lock keeps the two apart.
/// 2. An index entry is removed only once its file is gone from the disk, which no snapshot can then need.
@NullMarked
package rubus.pax.maintenance;

import org.jspecify.annotations.NullMarked;
