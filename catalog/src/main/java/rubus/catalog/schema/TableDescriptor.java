package rubus.catalog.schema;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockTag;
import rubus.storage.relation.Distribution;
import rubus.storage.relation.StoredRelation;

/// A relation that is not an index, as of one moment. Descriptors are compared by identity.
public final class TableDescriptor {
    private final TableDefinition definition;
    private final LockTag.Relation lockTag;
    private final @Nullable StoredRelation storage;
    private final List<IndexDescriptor> usableIndexes;
    private final List<ForeignKey> references;
    private final PartitionMap partitions;
    private final TableStatistics statistics;
    private final IntFunction<RowSource> rowSources;
    private final List<ColumnDescriptor> liveColumns;
    private final Map<String, ColumnDescriptor> columnsByName = new HashMap<>();

    /// @param database 0 for a relation that all databases share
    public TableDescriptor(
            TableDefinition definition,
            int database,
            @Nullable StoredRelation storage,
            List<IndexDescriptor> usableIndexes,
            List<ForeignKey> references,
            PartitionMap partitions,
            TableStatistics statistics,
            IntFunction<RowSource> rowSources) {
        this.definition = definition;
        this.lockTag = new LockTag.Relation(database, definition.oid());
        this.storage = storage;
        this.usableIndexes = usableIndexes;
        this.references = references;
        this.partitions = partitions;
        this.statistics = statistics;
        this.rowSources = rowSources;
        this.liveColumns = definition.columns().stream()
                .filter(column -> !column.dropped())
                .toList();
        liveColumns.forEach(column -> columnsByName.put(column.name(), column));
    }

    public TableDefinition definition() {
        return definition;
    }

    public Relation relation() {
        return definition.relation();
    }

    public int oid() {
        return relation().oid();
    }

    public Namespace namespace() {
        return relation().namespace();
    }

    public String name() {
        return relation().name();
    }

    public RelationKind kind() {
        return relation().kind();
    }

    public LockTag.Relation lockTag() {
        return lockTag;
    }

    /// The columns of a stored row, dropped ones included.
    public List<ColumnDescriptor> columns() {
        return definition.columns();
    }

    /// The columns that `*` stands for.
    public List<ColumnDescriptor> liveColumns() {
        return liveColumns;
    }

    public @Nullable ColumnDescriptor column(String name) {
        return columnsByName.get(name);
    }

    public ColumnDescriptor requireColumn(String name) {
        ColumnDescriptor column = column(name);
        if (column == null) {
            throw new SqlException(
                    UNDEFINED_COLUMN, "column \"" + name + "\" of relation \"" + name() + "\" does not exist");
        }
        return column;
    }

    /// Every index, valid or not, in order of OID.
    public List<IndexDescriptor> indexes() {
        return definition.indexes();
    }

    /// The indexes that a query may read: those that are valid and list all that any open snapshot sees.
    public List<IndexDescriptor> usableIndexes() {
        return usableIndexes;
    }

    public @Nullable IndexDescriptor index(int oid) {
        return definition.index(oid);
    }

    public @Nullable IndexDescriptor primaryKey() {
        return indexes().stream().filter(IndexDescriptor::primary).findFirst().orElse(null);
    }

    public List<ConstraintDescriptor> constraints() {
        return definition.constraints();
    }

    /// The foreign keys whose parent this is, in order of OID.
    public List<ForeignKey> references() {
        return references;
    }

    public Partitioning partitioning() {
        return definition.partitioning();
    }

    /// Whether its rows lie in partitions. Its own files, and those of its indexes, then stay empty.
    public boolean isPartitioned() {
        return partitioning().key() != null;
    }

    public boolean isPartition() {
        return partitioning().parent() != 0;
    }

    public PartitionMap partitions() {
        return partitions;
    }

    public Distribution distribution() {
        return definition.distribution().rule();
    }

    /// The storage parameters, without those of the TOAST table.
    public Map<String, String> options() {
        return definition.options();
    }

    /// Adds the fields that say which table an error is about.
    public SqlException about(SqlException error) {
        return error.with(ErrorField.SCHEMA, namespace().name()).with(ErrorField.TABLE, name());
    }

    public TableStatistics statistics() {
        return statistics;
    }

    public boolean hasStorage() {
        return storage != null;
    }

    /// The table's files, if it [has][#hasStorage] any.
    public StoredRelation storage() {
        return requireNonNull(storage, name());
    }

    /// Where the rows come from that a segment sees, or with −1 the coordinator.
    public RowSource rowSource(int segment) {
        return rowSources.apply(segment);
    }

    /// Whether INSERT, UPDATE and DELETE may change the rows.
    public boolean isWritable() {
        return kind() == RelationKind.TABLE && !relation().isBuiltIn();
    }

    @Override
    public String toString() {
        return relation().qualifiedName();
    }
}
