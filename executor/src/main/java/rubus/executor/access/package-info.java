/// The statements that say who exists, who owns what and who may do what, and those that create and drop databases.
///
/// Each checks that the current role may do what it asks, and leaves the writing to the catalog's editors. The checks
/// of all other statements are made where they find their objects, with [rubus.catalog.system.Access].
///
/// Begin with [AccessCommands].
@NullMarked
package rubus.executor.access;

import org.jspecify.annotations.NullMarked;
