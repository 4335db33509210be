package rubus.catalog.schema;

import rubus.storage.table.StorageOption;

/// The query of a view or materialized view, as SQL text that means the same under any settings and after any rename.
///
/// A relation is written `pg_oid."16390" alias(a, b)`: by its OID, and with a name for each column that it had, dropped
/// ones too. Stars are expanded. All else is as in a [StoredExpression]. The query of a built-in view is plain SQL.
///
/// @param rule the OID of its row in `pg_rewrite`, under which it depends on other objects
/// @param isPopulated false for a materialized view that awaits a refresh
public record ViewQuery(int rule, String text, boolean isPopulated) {
    /// What stands for the schema of a relation that is named by its OID.
    public static final String BY_OID = "pg_oid";

    public static final String RULE_NAME = "_RETURN";

    public static final String CHECK_OPTION = "check_option";

    public static final StorageOption.Flag SECURITY_BARRIER = new StorageOption.Flag("security_barrier");
    public static final StorageOption.Flag SECURITY_INVOKER = new StorageOption.Flag("security_invoker");

    /// Whether an alias is only there to carry the names of columns, since the query gave the relation none.
    public static boolean isPlaceholder(String alias, int relation) {
        return alias.matches(Integer.toUnsignedString(relation) + "(_\\d+)?");
    }

    public ViewQuery populated(boolean holdsRows) {
        return new ViewQuery(rule, text, holdsRows);
    }
}
