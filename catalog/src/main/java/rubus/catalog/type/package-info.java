/// What a data type is: its names, its text and binary forms, and its order.
///
/// 1. A type has one instance, so types are compared by identity.
/// 2. Types are immutable. Whatever depends on the session comes in a [TypeContext].
/// 3. A type's methods are never called on a NULL, and a value that they write owns its bytes.
///
/// Begin with [DataType]. The types themselves are in the subpackages, and `builtin.Types` lists them.
@NullMarked
package rubus.catalog.type;

import org.jspecify.annotations.NullMarked;
