package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;
import static rubus.storage.error.SqlState.INVALID_FOREIGN_KEY;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.analysis.ReferenceQueries;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.operator.ForeignKeyRule;
import rubus.executor.syntax.tree.Constraint;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// Checks what a statement says about a foreign key, and turns it into a descriptor.
final class NewForeignKeys {
    private final CommandContext context;

    NewForeignKeys(CommandContext context) {
        this.context = context;
    }

    /// The parent is locked against writers, who have to learn of the key.
    ForeignKey describe(TableDescriptor child, String name, Constraint.Reference written) {
        TableDescriptor parent = parent(written.parent(), child);
        List<Integer> columns = columns(child, written.columns());
        List<Integer> reset = columns(child, written.resetColumns());
        for (int column : reset) {
            if (!columns.contains(column)) {
                throw new SqlException(
                        INVALID_COLUMN_REFERENCE,
                        "column \"" + child.columns().get(column).name()
                                + "\" referenced in ON DELETE SET action must be part of foreign key");
            }
        }
        List<Integer> listed = columns(parent, written.parentColumns());
        IndexDescriptor index = listed.isEmpty() ? primaryKey(parent) : uniqueIndex(parent, listed);
        List<Integer> parentColumns = listed.isEmpty() ? index.columns() : listed;
        Access.of(context)
                .require(
                        context.roleOid(),
                        parent.relation(),
                        Privilege.REFERENCES,
                        parentColumns.stream().map(column -> column + 1).toList());
        if (columns.stream().anyMatch(column -> child.columns().get(column).isGenerated())) {
            refuseWriting(written.onUpdate().compareTo(ForeignKey.Action.CASCADE) >= 0, "ON UPDATE");
            refuseWriting(written.onDelete().compareTo(ForeignKey.Action.CASCADE) > 0, "ON DELETE");
        }
        if (columns.size() != parentColumns.size()) {
            throw new SqlException(
                    INVALID_FOREIGN_KEY, "number of referencing and referenced columns for foreign key disagree");
        }
        ForeignKey key = new ForeignKey(
                new CatalogEditor(context).newOid(),
                name,
                new ForeignKey.Side(child.oid(), columns),
                new ForeignKey.Side(parent.oid(), parentColumns),
                index.oid(),
                written.matchFull(),
                written.onUpdate(),
                written.onDelete(),
                reset.stream().distinct().toList(),
                written.timing(),
                !written.notValid());
        checkTypes(key, child, parent);
        return key;
    }

    /// Checks a key again after one of its columns has been given new values.
    void recheck(ForeignKey key) {
        Catalog catalog = context.catalog();
        checkTypes(
                key,
                requireNonNull(catalog.table(key.child().table(), LockMode.ACCESS_EXCLUSIVE)),
                requireNonNull(catalog.table(key.parent().table(), LockMode.ACCESS_EXCLUSIVE)));
        if (key.isValid()) {
            ForeignKeyRule.validate(key, context);
        }
        for (TableDescriptor partition : PartitionTree.children(
                requireNonNull(catalog.describe(key.child().table())), LockMode.ACCESS_EXCLUSIVE, catalog)) {
            recheck((ForeignKey) requireNonNull(Inheritance.copyOf(key, partition)));
        }
    }

    private TableDescriptor parent(QualifiedName name, TableDescriptor child) {
        Relation relation = new Targets(context)
                .require(
                        name,
                        LockMode.SHARE_ROW_EXCLUSIVE,
                        true,
                        found -> Access.of(context).require(context.roleOid(), found, Privilege.REFERENCES, List.of()));
        if (relation.kind() != RelationKind.TABLE) {
            throw new SqlException(WRONG_OBJECT_TYPE, "referenced relation \"" + relation.name() + "\" is not a table");
        }
        if (relation.isBuiltIn()) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE, "permission denied: \"" + relation.name() + "\" is a system catalog");
        }
        TableDescriptor parent = requireNonNull(context.catalog().describe(relation.oid()));
        char own = child.definition().persistence();
        char other = parent.definition().persistence();
        if (own != other && !(own == 'u' && other == 'p')) {
            throw new SqlException(
                    INVALID_TABLE_DEFINITION,
                    "constraints on "
                            + switch (own) {
                                case 'p' -> "permanent tables may reference only permanent tables";
                                case 'u' -> "unlogged tables may reference only permanent or unlogged tables";
                                default -> "temporary tables may reference only temporary tables";
                            });
        }
        return parent;
    }

    private void checkTypes(ForeignKey key, TableDescriptor child, TableDescriptor parent) {
        ReferenceQueries queries = new ReferenceQueries(key, child, parent, List.of(), context);
        for (int part = 0; part < key.child().columns().size(); part++) {
            if (!queries.isComparable(part)) {
                ColumnDescriptor own = child.columns().get(key.child().columns().get(part));
                ColumnDescriptor other =
                        parent.columns().get(key.parent().columns().get(part));
                throw new SqlException(
                                DATATYPE_MISMATCH,
                                "foreign key constraint \"" + key.name() + "\" cannot be implemented")
                        .detail("Key columns \"" + own.name() + "\" and \"" + other.name()
                                + "\" are of incompatible types: " + own.type().type() + " and "
                                + other.type().type() + ".");
            }
        }
    }

    private static void refuseWriting(boolean writes, String event) {
        if (writes) {
            throw new SqlException(
                    SYNTAX_ERROR,
                    "invalid " + event + " action for foreign key constraint containing generated column");
        }
    }

    private static List<Integer> columns(TableDescriptor table, List<Identifier> names) {
        List<Integer> columns = new ArrayList<>();
        for (Identifier name : names) {
            ColumnDescriptor column = table.column(name.name());
            if (column == null) {
                throw SystemColumn.named(name.name()) != null
                        ? new SqlException(FEATURE_NOT_SUPPORTED, "system columns cannot be used in foreign keys")
                        : new SqlException(
                                UNDEFINED_COLUMN,
                                "column \"" + name.name() + "\" referenced in foreign key constraint does not exist");
            }
            columns.add(column.index());
        }
        return List.copyOf(columns);
    }

    private static IndexDescriptor primaryKey(TableDescriptor parent) {
        IndexDescriptor index = parent.primaryKey();
        if (index == null) {
            throw new SqlException(
                    UNDEFINED_OBJECT, "there is no primary key for referenced table \"" + parent.name() + '"');
        }
        if (index.traits().timing().isDeferrable()) {
            throw new SqlException(
                    OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "cannot use a deferrable primary key for referenced table \"" + parent.name() + '"');
        }
        return index;
    }

    private static IndexDescriptor uniqueIndex(TableDescriptor parent, List<Integer> columns) {
        if (Set.copyOf(columns).size() < columns.size()) {
            throw new SqlException(
                    INVALID_FOREIGN_KEY, "foreign key referenced-columns list must not contain duplicates");
        }
        List<IndexDescriptor> matching = parent.indexes().stream()
                .filter(index -> index.unique()
                        && index.isValid()
                        && index.isPlain()
                        && index.keys().size() == columns.size()
                        && index.columns().containsAll(columns))
                .toList();
        return matching.stream()
                .filter(index -> !index.traits().timing().isDeferrable())
                .findFirst()
                .orElseThrow(() -> matching.isEmpty()
                        ? new SqlException(
                                INVALID_FOREIGN_KEY,
                                "there is no unique constraint matching given keys for referenced table \""
                                        + parent.name() + '"')
                        : new SqlException(
                                OBJECT_NOT_IN_PREREQUISITE_STATE,
                                "cannot use a deferrable unique constraint for referenced table \"" + parent.name()
                                        + '"'));
    }
}
