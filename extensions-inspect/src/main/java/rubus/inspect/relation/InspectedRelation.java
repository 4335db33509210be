package rubus.inspect.relation;

import static rubus.storage.error.SqlState.INTERNAL_ERROR;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.RowSource;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ConnectionSettings;
import rubus.catalog.type.ObjectKind;
import rubus.storage.btree.BTree;
import rubus.storage.buffer.PagedFile;
import rubus.storage.error.SqlException;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.heap.HeapTable;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.Shard;

/// A relation that a function inspects, locked against being dropped or rewritten.
///
/// @param table the relation itself or, if it is an index, its table
public record InspectedRelation(Relation relation, TableDescriptor table, FunctionContext context) {

    private static final long LAST_BLOCK = 0xFFFF_FFFEL;

    public static InspectedRelation named(String name, FunctionContext context) {
        return of(context.objectOid(ObjectKind.RELATION, name), context);
    }

    public static InspectedRelation of(int oid, FunctionContext context) {
        Relation relation = context.catalog().relation(oid);
        TableDescriptor table =
                relation == null ? null : context.catalog().table(relation.table(), LockMode.ACCESS_SHARE);
        if (relation == null || table == null || (relation.kind() == RelationKind.INDEX && table.index(oid) == null)) {
            throw new SqlException(INTERNAL_ERROR, "could not open relation with OID " + Integer.toUnsignedString(oid));
        }
        return new InspectedRelation(relation, table, context);
    }

    /// Fails unless the number could be that of a block.
    public static void checkBlockNumber(long block) {
        if (block < 0 || block > LAST_BLOCK) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid block number");
        }
    }

    public String quotedName() {
        return "\"" + relation.name() + "\"";
    }

    public boolean isIndex() {
        return relation.kind() == RelationKind.INDEX;
    }

    /// Whether the relation has files. A view has none, nor has a catalog whose rows are all generated.
    public boolean hasStorage() {
        return relation.kind() != RelationKind.VIEW && table.rowSource(RelationFile.COORDINATOR) != RowSource.GENERATED;
    }

    /// The error for a function that does not work on this kind of relation.
    public SqlException wrongKind(String message) {
        SqlException error = new SqlException(WRONG_OBJECT_TYPE, message);
        return relation.kind().storesRows()
                ? error
                : error.detail(relation.kind().notSupportedDetail());
    }

    /// The share of the table that the session sees.
    public HeapTable heap() {
        if (!isIndex() && hasStorage() && shard().table() instanceof HeapTable heap) {
            return heap;
        }
        throw wrongKind("relation " + quotedName() + " is of wrong relation kind");
    }

    /// The share of the index that the session sees.
    public BTree tree() {
        if (!isIndex() || !hasStorage()) {
            throw new SqlException(WRONG_OBJECT_TYPE, quotedName() + " is not a btree index");
        }
        return shard().tree(table.storage().index(relation.oid()));
    }

    /// One fork of the share of the table or index that the session sees.
    public PagedFile fork(Fork fork) {
        PagedFile main = isIndex() ? tree().file() : heap().file();
        return main.pool().file(main.relation(), fork);
    }

    private Shard shard() {
        List<Shard> shards = table.storage().shards(context.segment());
        if (shards.size() > 1) {
            int first = ConnectionSettings.portOf(context.settings().get(ConnectionSettings.PORT), 0);
            throw new SqlException(
                            OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot inspect the pages of relation " + quotedName() + " on the coordinator")
                    .detail("Its pages are on the " + shards.size() + " segments.")
                    .hint("Connect to a segment, on one of the ports " + first + " to " + (first + shards.size() - 1)
                            + ", with PGOPTIONS='-c gp_role=utility'.");
        }
        return shards.getFirst();
    }
}
