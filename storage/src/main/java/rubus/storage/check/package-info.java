/// Verifies a data directory that nothing else is changing: checksums, indexes against tables, side tables against
/// files, and files against the catalog.
///
/// A problem ends the check of one file or index, and never the whole. Begin with [DirectoryCheck].
@NullMarked
package rubus.storage.check;

import org.jspecify.annotations.NullMarked;
