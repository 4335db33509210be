package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.generated.OperatorClasses;
import rubus.catalog.generated.TypeCatalogs;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.PartitionBound;
import rubus.catalog.schema.PartitionKey;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.Partitioning;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// Turns a table's [Partitioning] into catalog rows and back.
///
/// In `relpartbound`, a type's OID and the bytes of an array stand for values, so that a bound means the same under any
/// settings and after any rename.
public final class PartitionRows {
    static final SystemRelation INHERITANCE = SystemRelation.table(
                    2611, "pg_inherits", "inhrelid oid, inhparent oid, inhseqno int4, inhdetachpending bool")
            .withUniqueIndex(2680, "pg_inherits_relid_seqno_index", "inhrelid", "inhseqno")
            .withIndex(2187, "pg_inherits_parent_index", "inhparent");

    static final SystemRelation PARTITIONED = SystemRelation.table(3350, "pg_partitioned_table", """
            partrelid oid, partstrat char, partnatts int2, partdefid oid, partattrs int2vector, partclass oidvector,
            partcollation oidvector, partexprs pg_node_tree?""")
            .withUniqueIndex(3351, "pg_partitioned_table_partrelid_index", "partrelid")
            .withToast(4165);

    private static final String DEFAULT = "DEFAULT";
    private static final String LIST = "FOR VALUES IN ";
    private static final String RANGE = "FOR VALUES FROM ";
    private static final String TO = " TO ";

    private PartitionRows() {}

    /// The bound that a `pg_node_tree` holds; null if it holds something else.
    public static @Nullable PartitionBound bound(String text, IntFunction<@Nullable DataType> types) {
        if (text.startsWith(LIST)) {
            return new PartitionBound.In(values(text.substring(LIST.length()), types));
        }
        if (text.startsWith(RANGE)) {
            int middle = text.indexOf(TO);
            return new PartitionBound.Range(
                    edge(text.substring(RANGE.length(), middle), types),
                    edge(text.substring(middle + TO.length()), types));
        }
        return text.equals(DEFAULT) ? new PartitionBound.Default() : null;
    }

    /// Marks the rows that stand for a table, and adds those that only partitions and partitioned tables have.
    static void complete(TableDefinition table, List<SystemRow> rows) {
        Partitioning partitioning = table.partitioning();
        for (SystemRow row : List.copyOf(rows)) {
            int catalog = row.relation().oid();
            if (catalog == CatalogTables.CLASS.oid()) {
                completeRelation(table, row, rows);
            } else if (catalog == CatalogTables.ATTRIBUTE.oid()) {
                if (partitioning.parent() != 0 && row.getInt("attrelid") == table.oid() && row.getInt("attnum") > 0) {
                    row.set("attislocal", false).set("attinhcount", 1);
                }
            } else if (catalog == CatalogTables.CONSTRAINT.oid() && partitioning.originOf(row.getInt("oid")) != 0) {
                row.set("conparentid", partitioning.originOf(row.getInt("oid")))
                        .set("conislocal", false)
                        .set("coninhcount", 1)
                        .set("connoinherit", false);
            }
        }
        if (partitioning.key() != null) {
            rows.add(of(table, partitioning.key()));
        }
    }

    /// Reads the partitioning of the table with this row in `pg_class`.
    static Partitioning read(SystemRow table, List<SystemRow> constraints, CatalogStore store, Snapshot snapshot) {
        int oid = table.getInt("oid");
        PartitionKey key =
                isPartitioned(table) ? key(requireNonNull(store.row(PARTITIONED, snapshot, "partrelid", oid))) : null;
        if (!table.getBoolean("relispartition")) {
            return new Partitioning(key, 0, null, Map.of());
        }
        Map<Integer, Integer> origins = new HashMap<>();
        constraints.forEach(row -> origins.put(row.getInt("oid"), row.getInt("conparentid")));
        store.rows(CatalogTables.INDEX, snapshot, "indrelid", oid)
                .forEach(row ->
                        origins.put(row.getInt("indexrelid"), parentOf(row.getInt("indexrelid"), store, snapshot)));
        return new Partitioning(
                key, parentOf(oid, store, snapshot), bound(table, store, snapshot), Map.copyOf(origins));
    }

    static PartitionMap below(int table, CatalogStore store, Snapshot snapshot) {
        return new PartitionMap(store.rows(INHERITANCE, snapshot, "inhparent", table).stream()
                .map(link -> requireNonNull(store.row(CatalogTables.CLASS, snapshot, "oid", link.getInt("inhrelid"))))
                .map(row -> new PartitionMap.Member(row.getInt("oid"), isPartitioned(row), bound(row, store, snapshot)))
                .toList());
    }

    /// Updates what the rows of a parent say about its partitions, when one has come or gone.
    static void announce(TableDefinition partition, boolean isAttached, CatalogStore store, Transaction transaction) {
        int parent = partition.partitioning().parent();
        // The flag means "has, or once had", so it need not wait for the commit.
        store.overwrite(
                transaction,
                new SystemRow(CatalogTables.CLASS).set("oid", parent).set("relhassubclass", true),
                List.of("relhassubclass"));
        if (partition.partitioning().bound() instanceof PartitionBound.Default) {
            store.update(
                    transaction,
                    new SystemRow(PARTITIONED)
                            .set("partrelid", parent)
                            .set("partdefid", isAttached ? partition.oid() : 0),
                    List.of("partdefid"));
        }
    }

    private static void completeRelation(TableDefinition table, SystemRow row, List<SystemRow> rows) {
        Partitioning partitioning = table.partitioning();
        int oid = row.getInt("oid");
        boolean isTable = oid == table.oid();
        if (partitioning.key() != null) {
            row.set("relkind", isTable ? RelationKind.PARTITIONED_TABLE_CODE : RelationKind.PARTITIONED_INDEX_CODE);
        }
        if (isTable && partitioning.bound() != null) {
            row.set("relpartbound", text(partitioning.bound()));
        }
        int parent = isTable ? partitioning.parent() : partitioning.originOf(oid);
        if (parent != 0) {
            row.set("relispartition", true);
            rows.add(new SystemRow(INHERITANCE)
                    .set("inhrelid", oid)
                    .set("inhparent", parent)
                    .set("inhseqno", 1));
        }
    }

    private static SystemRow of(TableDefinition table, PartitionKey key) {
        List<StoredExpression> expressions =
                key.parts().stream().filter(part -> part.column() < 0).toList();
        List<DataType> types = key.parts().stream()
                .map(part ->
                        part.column() < 0 ? Types.UNKNOWN : table.columnTypes().get(part.column()))
                .toList();
        return new SystemRow(PARTITIONED)
                .set("partrelid", table.oid())
                .set("partstrat", key.strategy().code())
                .set("partnatts", key.parts().size())
                .set(
                        "partattrs",
                        key.parts().stream().map(part -> part.column() + 1).toList())
                .set(
                        "partclass",
                        types.stream().map(OperatorClasses::defaultFor).toList())
                .set(
                        "partcollation",
                        types.stream().map(TypeCatalogs::collationOf).toList())
                .set("partexprs", expressions.isEmpty() ? null : StoredExpression.join(expressions));
    }

    private static PartitionKey key(SystemRow row) {
        Iterator<StoredExpression> expressions = StoredExpression.split(Objects.toString(row.get("partexprs"), ""))
                .iterator();
        return new PartitionKey(
                row.getChar("partstrat") == PartitionKey.Strategy.LIST.code()
                        ? PartitionKey.Strategy.LIST
                        : PartitionKey.Strategy.RANGE,
                DefinitionReader.columnIndexes(row, "partattrs").stream()
                        .map(column -> column < 0 ? expressions.next() : StoredExpression.ofColumn(column))
                        .toList());
    }

    private static boolean isPartitioned(SystemRow relation) {
        return relation.getChar("relkind") == RelationKind.PARTITIONED_TABLE_CODE;
    }

    private static int parentOf(int relation, CatalogStore store, Snapshot snapshot) {
        SystemRow link = store.row(INHERITANCE, snapshot, "inhrelid", relation);
        return link == null ? 0 : link.getInt("inhparent");
    }

    private static PartitionBound bound(SystemRow relation, CatalogStore store, Snapshot snapshot) {
        return requireNonNull(bound(relation.getString("relpartbound"), new TypeReader(store, snapshot)::type));
    }

    private static String text(PartitionBound bound) {
        return switch (bound) {
            case PartitionBound.Default _ -> DEFAULT;
            case PartitionBound.In list -> LIST + text(list.values());
            case PartitionBound.Range range -> RANGE + text(range.from()) + TO + text(range.to());
        };
    }

    private static String text(PartitionBound.Edge edge) {
        return String.join(" ", edge.words(value -> text(List.of(value))));
    }

    private static String text(List<AnyValue> values) {
        DataType type = values.getFirst().type();
        return Integer.toUnsignedString(type.oid()) + ":"
                + Base64.getEncoder()
                        .encodeToString(DefinitionRows.array(type, values).toArray());
    }

    private static PartitionBound.Edge edge(String text, IntFunction<@Nullable DataType> types) {
        List<String> words = List.of(text.split(" ", -1));
        List<AnyValue> values = words.stream()
                .filter(word -> word.contains(":"))
                .map(word -> values(word, types).getFirst())
                .toList();
        return new PartitionBound.Edge(values, words.size() - values.size(), words.contains("MAXVALUE"));
    }

    private static List<AnyValue> values(String text, IntFunction<@Nullable DataType> types) {
        int colon = text.indexOf(':');
        DataType type = requireNonNull(types.apply(Integer.parseUnsignedInt(text.substring(0, colon))));
        Vector vector = type.newVector();
        int count = new ArrayValue(type, Bytes.of(Base64.getDecoder().decode(text.substring(colon + 1))))
                .readElements(vector);
        return IntStream.range(0, count)
                .mapToObj(row -> new AnyValue(type, vector, row))
                .toList();
    }
}
