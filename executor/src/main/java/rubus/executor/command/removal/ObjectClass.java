package rubus.executor.command.removal;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ObjectAddress;

/// What a [Removal] has to know about the objects of one [kind][ObjectAddress.Kind]. [ObjectClasses] lists them all.
public interface ObjectClass {
    /// The object as a message names it, such as `table accounts`; null if it does not exist.
    @Nullable
    String describe(ObjectAddress object);

    /// The OID of the relation that the object is or is part of, whose lock guards it; 0 if it has a lock of its own.
    default int holder(ObjectAddress object) {
        return 0;
    }

    /// Whether dropping the [#holder] removes the object as well.
    default boolean goesWithHolder(ObjectAddress object) {
        return false;
    }

    /// Removes one object. It is locked, and what depended on it is gone. The caller clears its comment and its rows in
    /// `pg_depend`.
    void remove(ObjectAddress object);
}
