package rubus.catalog.schema;

/// A row of `pg_auth_members`.
///
/// @param admin whether the member may add and remove others
public record Membership(int role, int member, int grantor, boolean admin) {}
