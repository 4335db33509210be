package rubus.catalog.type;

/// How the catalog knows a type.
///
/// @param name as in `pg_type`: `int4`
/// @param displayName as in messages: `integer`
/// @param arrayOid the OID of the type's array type, or 0 if it has none
/// @param preferred whether overload resolution favours the type within its category
public record TypeName(
        int oid, String name, String displayName, int arrayOid, TypeCategory category, boolean preferred) {
    /// A type that is displayed under its own name and is not preferred.
    public static TypeName of(int oid, String name, int arrayOid, TypeCategory category) {
        return new TypeName(oid, name, name, arrayOid, category, false);
    }

    public static TypeName ofUser(int oid, String name, int arrayOid, TypeCategory category) {
        return of(oid, name, arrayOid, category).displayedAs(Keywords.quoteIdentifier(name));
    }

    public TypeName displayedAs(String words) {
        return new TypeName(oid, name, words, arrayOid, category, preferred);
    }

    public TypeName asPreferred() {
        return new TypeName(oid, name, displayName, arrayOid, category, true);
    }
}
