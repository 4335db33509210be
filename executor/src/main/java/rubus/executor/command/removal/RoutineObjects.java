package rubus.executor.command.removal;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.system.RoutineCatalog;
import rubus.executor.command.common.CommandContext;
import rubus.executor.function.catalog.FunctionNames;

/// Functions and procedures.
record RoutineObjects(CommandContext context) implements ObjectClass {
    @Override
    public @Nullable String describe(ObjectAddress object) {
        Routine routine = new RoutineCatalog(context).byOid(object.oid());
        return routine == null ? null : "function " + FunctionNames.signature(context, routine.signature());
    }

    @Override
    public void remove(ObjectAddress object) {
        new RoutineCatalog(context).remove(object.oid());
    }
}
