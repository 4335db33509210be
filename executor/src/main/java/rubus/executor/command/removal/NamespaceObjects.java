package rubus.executor.command.removal;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.system.NamespaceEditor;
import rubus.executor.command.common.CommandContext;

/// Schemas and extensions.
record NamespaceObjects(CommandContext context) implements ObjectClass {
    @Override
    public @Nullable String describe(ObjectAddress object) {
        NamespaceEditor editor = new NamespaceEditor(context);
        if (object.kind() == ObjectAddress.Kind.EXTENSION) {
            String name = editor.extensionName(object.oid());
            return name == null ? null : "extension " + name;
        }
        Namespace schema = context.catalog().namespace(object.oid());
        return schema == null ? null : "schema " + schema.name();
    }

    @Override
    public void remove(ObjectAddress object) {
        NamespaceEditor editor = new NamespaceEditor(context);
        if (object.kind() == ObjectAddress.Kind.EXTENSION) {
            editor.dropExtension(object);
        } else {
            editor.drop(requireNonNull(context.catalog().namespace(object.oid())));
        }
    }
}
