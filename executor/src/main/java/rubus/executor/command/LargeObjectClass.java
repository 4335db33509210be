package rubus.executor.command;

import org.jspecify.annotations.Nullable;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.system.Access;
import rubus.catalog.system.LargeObjects;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;

/// Large objects, as things that can be commented on and dropped with their owner.
record LargeObjectClass(CommandContext context) implements ObjectClass {
    ObjectAddress lock(String number) {
        int oid = (int) AnyValue.parse(SqlType.of(Types.OID), number, context).asLong();
        LargeObjects.of(context).lock(oid);
        Access.of(context).requireOwner(Securable.LARGE_OBJECT, oid, number);
        return ObjectAddress.Kind.LARGE_OBJECT.address(oid);
    }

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
