package rubus.executor.command.removal;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Dependencies;
import rubus.executor.command.common.CommandContext;

/// Triggers, each of which is a part of its table's definition.
record TriggerObjects(CommandContext context) implements ObjectClass {
    @Override
    public int holder(ObjectAddress object) {
        return new Dependencies(context).holderOf(object);
    }

    @Override
    public boolean goesWithHolder(ObjectAddress object) {
        return true;
    }

    @Override
    public @Nullable String describe(ObjectAddress object) {
        TableDefinition table = context.catalog().definition(holder(object));
        TriggerDescriptor trigger = table == null ? null : table.trigger(object.oid());
        return table == null || trigger == null
                ? null
                : "trigger " + trigger.name() + " on "
                        + ObjectClasses.describe(ObjectAddress.ofRelation(table.oid()), context);
    }

    @Override
    public void remove(ObjectAddress object) {
        TableDescriptor table = context.catalog().describe(holder(object));
        if (table != null) {
            new CatalogEditor(context).alter(table, table.definition().withoutTrigger(object.oid()));
        }
    }
}
