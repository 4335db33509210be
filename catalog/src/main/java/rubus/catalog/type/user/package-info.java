/// The kinds of type that users create: enums, domains and composite types.
///
/// 1. Such a type has one instance in its database, whatever ALTER does to it. The instance holds only what never
///    changes; labels, fields and constraints come from the session's [rubus.catalog.type.TypeContext], so they are
///    transactional.
/// 2. Values are compared, keyed and hashed without the catalog, and no ALTER changes the outcome. So an index never
///    has to be rebuilt, and storage needs no session.
@NullMarked
package rubus.catalog.type.user;

import org.jspecify.annotations.NullMarked;
