/// The operators and functions of network addresses.
@NullMarked
package rubus.executor.function.network;

import org.jspecify.annotations.NullMarked;
