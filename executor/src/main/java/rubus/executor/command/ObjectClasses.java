package rubus.executor.command;

import static java.util.Objects.requireNonNull;

import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.system.TypeEditor;

/// Finds the [ObjectClass] for each kind of object.
public final class ObjectClasses {
    private ObjectClasses() {}

    public static ObjectClass of(ObjectAddress object, CommandContext context) {
        return switch (object.kind()) {
            case TRIGGER -> new TriggerCommands(context);
            case ROUTINE -> new RoutineCommands(context);
            case RELATION, DEFAULT -> new TableObjects(context);
            case CONSTRAINT ->
                new TypeEditor(context).constrainedBy(object.oid()) == null
                        ? new TableObjects(context)
                        : new TypeCommands(context);
            case LARGE_OBJECT -> new LargeObjectClass(context);
            case TYPE -> new TypeCommands(context);
            case RULE -> new ViewCommands(context);
            case SCHEMA, EXTENSION, DATABASE, ROLE -> new NamespaceCommands(context);
        };
    }

    /// An object that is known to exist, as a message names it.
    public static String describe(ObjectAddress object, CommandContext context) {
        return requireNonNull(of(object, context).describe(object));
    }
}
