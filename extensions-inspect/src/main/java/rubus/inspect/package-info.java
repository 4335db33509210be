/// Functions that show the bytes on disk, under the names and signatures of PostgreSQL's extensions, one package each.
///
/// They never change a page, not even its hint bits, except that the two `pg_check` functions judge visibility as a
/// reader does. Begin with [InspectPlugin].
@NullMarked
package rubus.inspect;

import org.jspecify.annotations.NullMarked;
