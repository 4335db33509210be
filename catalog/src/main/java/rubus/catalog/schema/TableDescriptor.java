package rubus.catalog.schema;

import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockTag;

/// A table, TOAST table or view, as of one moment. Descriptors are compared by identity.
public final class TableDescriptor {
    private final TableDefinition definition;
    private final LockTag.Relation lockTag;
    private final TableStatistics statistics;
    private final RowSource coordinatorRows;
    private final RowSource segmentRows;
    private final List<ColumnDescriptor> liveColumns;
    private final Map<String, ColumnDescriptor> columnsByName = new HashMap<>();

    public TableDescriptor(
            TableDefinition definition,
            int database,
            TableStatistics statistics,
            RowSource coordinatorRows,
            RowSource segmentRows) {
        this.definition = definition;
        this.lockTag = new LockTag.Relation(database, definition.relation().oid());
        this.statistics = statistics;
        this.coordinatorRows = coordinatorRows;
        this.segmentRows = segmentRows;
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

    public rubus.storage.relation.StoredRelation storage() {
        throw new UnsupportedOperationException();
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

    public @Nullable IndexDescriptor index(int oid) {
        return indexes().stream()
                .filter(index -> index.oid() == oid)
                .findFirst()
                .orElse(null);
    }

    public @Nullable IndexDescriptor primaryKey() {
        return indexes().stream().filter(IndexDescriptor::primary).findFirst().orElse(null);
    }

    public List<ConstraintDescriptor> constraints() {
        return definition.constraints();
    }

    public DistributionPolicy distribution() {
        return definition.distribution();
    }

    /// The storage parameters. Those of the TOAST table are among them, with `toast.` before their names.
    public Map<String, String> options() {
        return definition.options();
    }

    public TableStatistics statistics() {
        return statistics;
    }

    /// Where the rows come from that a segment sees, or with −1 the coordinator.
    public RowSource rowSource(int segment) {
        return segment == RelationFile.COORDINATOR ? coordinatorRows : segmentRows;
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
