package rubus.executor.command.removal;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.system.TypeEditor;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeBody;
import rubus.executor.command.common.CommandContext;

/// Users' types, and the constraints of domains.
record TypeObjects(CommandContext context) implements ObjectClass {
    @Override
    public @Nullable String describe(ObjectAddress object) {
        if (object.kind() == ObjectAddress.Kind.TYPE) {
            DataType type = context.catalog().type(object.oid());
            return type == null ? null : "type " + context.catalog().typeName(type);
        }
        TypeDefinition domain = new TypeEditor(context).constrainedBy(object.oid());
        return domain == null
                ? null
                : "constraint " + rulesOf(domain).check(object.oid()).name();
    }

    /// An array type goes with its element type, and a composite type with its relation.
    @Override
    public void remove(ObjectAddress object) {
        boolean isType = object.kind() == ObjectAddress.Kind.TYPE;
        TypeDefinition type = isType
                ? context.catalog().typeDefinition(object.oid())
                : new TypeEditor(context).constrainedBy(object.oid());
        if (type == null || type.body() == null || type.body() instanceof TypeBody.Fields) {
            return;
        }
        new TypeEditor(context)
                .write(type, isType ? null : type.withBody(rulesOf(type).without(object.oid())));
    }

    private static TypeBody.Rules rulesOf(TypeDefinition domain) {
        return (TypeBody.Rules) requireNonNull(domain.body());
    }
}
