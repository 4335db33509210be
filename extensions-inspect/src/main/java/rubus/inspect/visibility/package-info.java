/// `pg_visibility`: the visibility map, and whether it tells the truth.
@NullMarked
package rubus.inspect.visibility;

import org.jspecify.annotations.NullMarked;
