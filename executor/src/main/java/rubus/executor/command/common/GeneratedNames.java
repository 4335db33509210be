package rubus.executor.command.common;

import java.util.List;
import java.util.function.Predicate;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.Relation;
import rubus.catalog.type.Utf8;
import rubus.storage.vector.Bytes;

/// Makes up names as PostgreSQL does, since applications come to depend on them: `t_a_b_key`, then `t_a_b_key1`.
public final class GeneratedNames {
    private GeneratedNames() {}

    public static String choose(String table, List<String> columns, String label, Predicate<String> isFree) {
        String middle = String.join("_", DefinitionText.distinctNames(columns));
        String name = join(table, middle, label);
        for (int attempt = 1; !isFree.test(name); attempt++) {
            name = join(table, middle, label + attempt);
        }
        return name;
    }

    /// The label is kept whole, and the longer of the other two parts gives way.
    private static String join(String table, String middle, String label) {
        Bytes first = Bytes.of(table);
        Bytes second = Bytes.of(middle);
        int room = Relation.MAX_NAME_BYTES - label.length() - (middle.isEmpty() ? 1 : 2);
        int secondBytes = Math.min(second.length(), Math.max(room / 2, room - first.length()));
        return Utf8.clip(first, room - secondBytes) + (middle.isEmpty() ? "" : "_" + Utf8.clip(second, secondBytes))
                + "_" + label;
    }
}
