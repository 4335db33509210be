/// Hash tables that give each distinct key a dense number, for grouping, joining and set membership.
///
/// Begin with [KeyTable].
@NullMarked
package rubus.executor.hash;

import org.jspecify.annotations.NullMarked;
