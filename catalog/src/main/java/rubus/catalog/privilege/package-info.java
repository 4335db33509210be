/// Access control lists as values: what they say, and how GRANT, REVOKE and a new owner change them.
///
/// 1. A list has at most one item for each pair of grantee and grantor, and no item without privileges.
/// 2. The owner holds every grant option without an item that says so, but only the privileges that are listed.
/// 3. Every privilege can be traced to the owner through grant options. Taking one away takes what rests on it.
///
/// Roles are only OIDs here. Begin with [Acl].
@NullMarked
package rubus.catalog.privilege;

import org.jspecify.annotations.NullMarked;
