package rubus.executor.analysis;

import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.executor.syntax.tree.QualifiedName;

/// A place where a statement names a relation, or a user's function or type.
///
/// @param schema the one in which the name was found
public record NamedObject(QualifiedName name, Namespace schema, ObjectAddress object) {}
