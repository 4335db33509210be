/// What a session knows about the objects of its database.
///
/// Descriptors are immutable and shared between sessions. A change to an object makes a new descriptor, so one that
/// was looked up under a lock stays true for as long as the lock excludes such changes.
///
/// Begin with [Catalog] and [TableDescriptor].
@NullMarked
package rubus.catalog.schema;

import org.jspecify.annotations.NullMarked;
