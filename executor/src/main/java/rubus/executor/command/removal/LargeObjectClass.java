package rubus.executor.command.removal;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.system.LargeObjects;
import rubus.executor.command.common.CommandContext;

/// Large objects, which are dropped with their owner.
record LargeObjectClass(CommandContext context) implements ObjectClass {

    @Override
    public @Nullable String describe(ObjectAddress object) {
        return LargeObjects.of(context).exists(object.oid())
                ? "large object " + Integer.toUnsignedString(object.oid())
                : null;
    }

    @Override
    public void remove(ObjectAddress object) {
        LargeObjects.of(context).unlink(object.oid());
    }
}
