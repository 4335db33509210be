package rubus.catalog.type.system;

import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.string.TextType;
import rubus.storage.vector.Bytes;

/// `pg_node_tree`: an expression that the catalog keeps, as SQL text. Clients may read one but not make one.
public final class NodeTreeType extends TextType {
    public NodeTreeType(TypeName name) {
        super(name);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        throw PlaceholderType.cannotAccept(this);
    }
}
