/// What a client is told when something goes wrong, and how a statement learns that it should stop.
///
/// Bad input always ends in a [SqlException]; any other exception is a fault of ours.
@NullMarked
package rubus.storage.error;

import org.jspecify.annotations.NullMarked;
