/// `pg_freespacemap`: the room that the free space map records for each page.
@NullMarked
package rubus.inspect.freespace;

import org.jspecify.annotations.NullMarked;
