/// Servers and tools as child processes. Whatever is started here is stopped when it is closed or the JVM exits.
///
/// Begin with [ServerProcess].
@NullMarked
package rubus.regress.process;

import org.jspecify.annotations.NullMarked;
