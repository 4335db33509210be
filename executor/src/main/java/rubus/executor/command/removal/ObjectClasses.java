package rubus.executor.command.removal;

import static java.util.Objects.requireNonNull;

import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.system.TypeEditor;
import rubus.executor.command.common.CommandContext;

/// Finds the [ObjectClass] for each kind of object.
public final class ObjectClasses {
    private ObjectClasses() {}

    public static ObjectClass of(ObjectAddress object, CommandContext context) {
        return switch (object.kind()) {
            case TRIGGER -> new TriggerObjects(context);
            case ROUTINE -> new RoutineObjects(context);
            case RELATION, DEFAULT -> new TableObjects(context);
            case CONSTRAINT ->
                new TypeEditor(context).constrainedBy(object.oid()) == null
                        ? new TableObjects(context)
                        : new TypeObjects(context);
            case LARGE_OBJECT -> new LargeObjectClass(context);
            case TYPE -> new TypeObjects(context);
            case RULE -> new RuleObjects(context);
            case SCHEMA, EXTENSION, DATABASE, ROLE -> new NamespaceObjects(context);
        };
    }

    /// An object that is known to exist, as a message names it.
    public static String describe(ObjectAddress object, CommandContext context) {
        return requireNonNull(of(object, context).describe(object));
    }
}
