/// The storage viewer: a page that draws what the inspection functions return.
///
/// 1. It listens on loopback only, and answers only requests whose path begins with a secret made at start-up.
/// 2. A request names a query and gives its parameters. It cannot give SQL, and its transaction is read-only.
/// 3. The page puts what the queries return into text nodes, never into markup.
///
/// It knows no kind of table: each comes with a [rubus.catalog.plugin.ViewerPanel]. Begin with [Viewer].
@NullMarked
package rubus.server.viewer;

import org.jspecify.annotations.NullMarked;
