/// PAX, a kind of table that keeps groups of rows column by column, in files that never change. It is a plug-in:
/// nothing else in the server names it.
///
/// | package       | job                                                    |
/// |---------------|--------------------------------------------------------|
/// | `encoding`    | run-length, delta and dictionary encodings of a stream |
/// | `statistics`  | bounds, sums and bloom filters                         |
/// | `format`      | the PORC file                                          |
/// | `options`     | table options and settings                             |
/// | `store`       | which files a table has, and who may see them          |
/// | `read`        | scans, the sparse filter and fetches                   |
/// | `write`       | inserts, deletes and updates                           |
/// | `maintenance` | VACUUM, CLUSTER and rewrites                           |
///
/// Each uses only those above it in this list. Begin with [PaxTable].
@NullMarked
package rubus.pax;

import org.jspecify.annotations.NullMarked;
