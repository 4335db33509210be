package rubus.catalog.schema;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeBody;

/// A type that a user has created, or the array type that came with it, as one session sees it.
///
/// @param body null for an array type
public record TypeDefinition(
        DataType type,
        Namespace namespace,
        String name,
        int owner,
        @Nullable TypeBody body) {
    public int oid() {
        return type.oid();
    }

    public TypeDefinition withName(Namespace newNamespace, String newName) {
        return new TypeDefinition(type, newNamespace, newName, owner, body);
    }

    public TypeDefinition withBody(TypeBody newBody) {
        return new TypeDefinition(type, namespace, name, owner, newBody);
    }
}
