/// How access methods, types, functions, settings and system relations are declared to a server. The server's own
/// are declared the same way as those that arrive by `ServiceLoader`.
///
/// Begin with [Plugin].
@NullMarked
package rubus.catalog.plugin;

import org.jspecify.annotations.NullMarked;
