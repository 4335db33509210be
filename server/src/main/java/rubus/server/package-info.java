/// Puts a server together: from the command line by [Main], or inside another program by [Rubus].
///
/// 1. A server starts in the order settings, storage, sockets, catalog, and stops in the reverse order once its
///    sessions have ended. A start that fails gives back all that it had taken.
/// 2. What a user can get wrong at the start is a [StartupException] of one line.
@NullMarked
package rubus.server;

import org.jspecify.annotations.NullMarked;
