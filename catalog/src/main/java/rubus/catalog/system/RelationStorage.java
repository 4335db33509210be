package rubus.catalog.system;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.IndexTraits;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.btree.BTree;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.RelationFile;
import rubus.storage.relation.IndexSpec;
import rubus.storage.relation.RelationSpec;
import rubus.storage.relation.StoredRelation;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Vector;

/// Opens the files of one database's tables.
final class RelationStorage {
    /// What a typmod of a string or numeric type has added to it.
    private static final int TYPMOD_OFFSET = 4;

    private static final int LONGEST_CHARACTER_BYTES = 4;
    private static final int NUMERIC_HEADER_BYTES = 4;
    private static final int DIGITS_IN_WORD = 4;

    private final StorageEngine engine;
    private final BuiltIns builtIns;
    private final int database;
    private final ActivityStore activity;

    RelationStorage(StorageEngine engine, BuiltIns builtIns, ActivityStore activity, int database) {
        this.activity = activity;
        this.engine = engine;
        this.builtIns = builtIns;
        this.database = database;
    }

    /// The database under whose OID a relation is stored and locked.
    int databaseOf(int relation) {
        return builtIns.isShared(relation) ? RelationFile.SHARED_DATABASE : database;
    }

    StoredRelation open(TableDefinition table) {
        return new StoredRelation(engine, spec(table));
    }

    /// Fails unless the table's options suit its columns.
    void check(TableDefinition table) {
        TableAccessMethod method = builtIns.accessMethod(table.accessMethod());
        method.checkColumns(columns(table), ColumnLists.resolve(table, method));
    }

    boolean needsToast(TableDefinition table) {
        return builtIns.accessMethod(table.accessMethod()).needsToast(columns(table), table.options());
    }

    /// Forgets a table that no longer exists.
    void forget(TableDefinition table) {
        table.withDependents().forEach(each -> activity.forget(database, each.oid()));
    }

    private RelationSpec spec(TableDefinition table) {

        TableDefinition toast = table.toast();
        TableAccessMethod method = builtIns.accessMethod(table.accessMethod());
        Map<String, RelationSpec> sides = new HashMap<>();
        for (SideTableSpec declared : method.sideTables()) {
            TableDefinition side = table.side(declared.prefix());
            if (side != null) {
                sides.put(declared.prefix(), spec(side));
            }
        }
        Map<String, RelationSpec> systemTables = new HashMap<>();
        method.systemTables().forEach(name -> systemTables.put(name, spec(builtIns.systemTable(name))));
        return new RelationSpec(
                table.oid(),
                table.relation().name(),
                databaseOf(table.oid()),
                table.fileNode(),
                method,
                columns(table),
                ColumnLists.resolve(table, method),
                table.distribution().rule(),
                table.indexes().stream().map(index -> index(index, table)).toList(),
                toast == null ? null : spec(toast),
                segment -> activity.of(databaseOf(table.oid()), table.oid(), segment),
                sides,
                systemTables,
                table.persistence() != 'p');
    }

    /// Included columns become further parts of the key, unless that would weaken its uniqueness.
    private static IndexSpec index(IndexDescriptor index, TableDefinition table) {
        IndexTraits traits = index.traits();
        Stream<KeyColumn> included = traits.included().stream()
                .filter(column -> !index.unique()
                        && table.columns().get(column).type().type().isOrderable())
                .map(column -> KeyColumn.ascending(
                        column, table.columns().get(column).type().type()));
        IndexSpec.Uniqueness uniqueness = traits.nullsNotDistinct()
                ? IndexSpec.Uniqueness.NULLS_NOT_DISTINCT
                : IndexSpec.Uniqueness.NULLS_DISTINCT;
        return new IndexSpec(
                index.oid(),
                index.name(),
                index.fileNode(),
                Stream.concat(index.keys().stream(), included).toList(),
                index.unique() ? uniqueness : IndexSpec.Uniqueness.NONE,
                index.state(),
                IndexDescriptor.FILLFACTOR.valueIn(index.options(), BTree.DEFAULT_FILLFACTOR),
                traits.timing().isDeferrable(),
                index.isPlain() ? null : traits.formulaColumns());
    }

    private static List<StoredColumn> columns(TableDefinition table) {
        return table.columns().stream().map(RelationStorage::column).toList();
    }

    private static StoredColumn column(ColumnDescriptor column) {
        AnyValue missing = column.missingValue();
        Vector missingVector = null;
        if (missing != null) {
            missingVector = missing.type().newVector();
            missingVector.copy(0, missing.vector(), missing.row());
        }
        return new StoredColumn(
                column.type().type(),
                column.dropped(),
                column.storage(),
                column.compression(),
                longestPayload(column.type()),
                missingVector,
                column.encoding());
    }

    private static int longestPayload(SqlType type) {
        if (type.hasTypmod()
                && (type.type().equals(Types.VARCHAR) || type.type().equals(Types.BPCHAR))) {
            return (type.typmod() - TYPMOD_OFFSET) * LONGEST_CHARACTER_BYTES;
        }
        if (type.hasTypmod() && type.type().equals(Types.NUMERIC)) {
            int precision = (type.typmod() - TYPMOD_OFFSET) >>> Short.SIZE;
            // The first and the last word may each hold just one digit.
            int words = (precision + 2 * (DIGITS_IN_WORD - 1)) / DIGITS_IN_WORD;
            return NUMERIC_HEADER_BYTES + words * Short.BYTES;
        }
        return StoredColumn.UNBOUNDED;
    }
}
