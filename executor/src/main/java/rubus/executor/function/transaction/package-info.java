/// What SQL can ask about transactions, snapshots and locks.
@NullMarked
package rubus.executor.function.transaction;

import org.jspecify.annotations.NullMarked;
