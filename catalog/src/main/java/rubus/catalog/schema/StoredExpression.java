package rubus.catalog.schema;

import java.util.List;
import java.util.regex.Pattern;

/// An expression as the catalog keeps it: SQL text that means the same under any settings and after any rename.
///
/// A column is written `$n`, where n is its number. The value of a `regclass` or one of its kin is written as an OID,
/// and a function outside `pg_catalog` has its schema.
public record StoredExpression(String text) {
    /// It cannot match inside a string, where each quote is doubled.
    private static final Pattern RELATION = Pattern.compile("'(\\d+)'::regclass");

    /// The default of a serial or identity column.
    public static StoredExpression nextValue(int sequence) {
        return new StoredExpression("nextval('" + Integer.toUnsignedString(sequence) + "'::regclass)");
    }

    /// The OIDs of the user's relations that it names.
    public List<Integer> relations() {
        return RELATION.matcher(text)
                .results()
                .map(match -> Integer.parseUnsignedInt(match.group(1)))
                .filter(oid -> !Relation.isBuiltIn(oid))
                .distinct()
                .toList();
    }
}
