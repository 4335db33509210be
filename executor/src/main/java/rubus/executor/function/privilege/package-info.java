/// The functions that take access control lists apart, and those that ask what a role may do.
@NullMarked
package rubus.executor.function.privilege;

import org.jspecify.annotations.NullMarked;
