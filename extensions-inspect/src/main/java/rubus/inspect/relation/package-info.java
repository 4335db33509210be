/// Finds the storage that an inspection function is asked about. See [InspectedRelation].
@NullMarked
package rubus.inspect.relation;

import org.jspecify.annotations.NullMarked;
