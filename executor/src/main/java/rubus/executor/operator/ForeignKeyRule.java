package rubus.executor.operator;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FOREIGN_KEY_VIOLATION;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.type.SqlType;
import rubus.executor.logical.Expression;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.table.Table;
import rubus.storage.transaction.Snapshot;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Vector;

/// Enforces one foreign key, for many keys at a time.
///
/// 1. A new child locks its parent `FOR KEY SHARE`, so a parent's key goes only after all who rely on it have ended.
/// 2. Whoever has taken a key away therefore finds all its children under the latest snapshot.
/// 3. The rule is about keys, not rows: a key without a parent is a fault only if a child still has it by then.
public final class ForeignKeyRule {
    /// How many keys one statement on the child deals with. Without an index, each statement reads the whole child.
    private static final int KEYS_PER_STATEMENT = 1 << 15;

    private final FunctionContext context;
    private final AfterRows afterRows;
    private ForeignKey key;
    private long catalogVersion;
    private @Nullable ChildStatements children;
    private @Nullable TableDescriptor child;
    private @Nullable TableDescriptor parent;

    /// The parent and the partitioned tables below it.
    private List<TableDescriptor> branches = List.of();
    private @Nullable ParentSearch search;

    ForeignKeyRule(ForeignKey key, AfterRows afterRows, FunctionContext context) {
        this.afterRows = afterRows;
        this.key = key;
        this.context = context;
    }

    /// Checks every row of the child, as of one moment.
    public static void validate(ForeignKey key, FunctionContext context) {
        ForeignKeyRule rule = new ForeignKeyRule(key, new AfterRows(context), context);
        rule.refresh();
        // The copies of the key answer for the partitions.
        if (!rule.child().isPartitioned()) {
            rule.children().refuseOrphan(found -> rule.orphan(found, 0));
        }
    }

    /// Checks keys that children have been given. Each is followed by its row's address.
    void checkChildren(BatchSource written) {
        if (!refresh()) {
            return;
        }
        List<List<Expression>> doubtful = new ArrayList<>();
        try (Snapshot snapshot = context.transaction().statementSnapshot()) {
            forEachOrphan(written, snapshot, (keys, row) -> {
                if (isStillThere(keys.longs(width()).get(row), snapshot)) {
                    throw orphan(keys, row);
                }
                if (nullsIn(keys, row) > 0) {
                    children().refusePartlyNull(found -> orphan(found, 0));
                } else {
                    doubtful.add(constants(keys, row, types(child(), key.child())));
                    if (doubtful.size() == KEYS_PER_STATEMENT) {
                        refuseChildren(doubtful);
                    }
                }
            });
        }
        refuseChildren(doubtful);
    }

    /// Acts on keys that have gone from the parent. For an update that cascades, each is followed by its successor.
    void release(BatchSource gone, boolean isUpdate) {
        if (!refresh()) {
            return;
        }

        ForeignKey.Action action = isUpdate ? key.onUpdate() : key.onDelete();
        List<SqlType> types = new ArrayList<>(types(parent(), key.parent()));
        if (isUpdate && action == ForeignKey.Action.CASCADE) {
            types.addAll(List.copyOf(types));
        }
        List<List<Expression>> keys = new ArrayList<>();
        for (Batch batch = gone.next(); batch != null; batch = gone.next()) {
            for (int row = 0; row < batch.size(); row++) {
                keys.add(constants(batch, row, types));
            }
            if (keys.size() >= KEYS_PER_STATEMENT) {
                act(action, isUpdate, keys);
            }
        }
        act(action, isUpdate, keys);
    }

    /// Empties the list.
    private void act(ForeignKey.Action action, boolean isUpdate, List<List<Expression>> pending) {
        if (pending.isEmpty()) {
            return;
        }
        List<List<Expression>> keys = List.copyOf(pending);
        pending.clear();
        if (action == ForeignKey.Action.NO_ACTION || action == ForeignKey.Action.RESTRICT) {
            children()
                    .refuseLasting(
                            action == ForeignKey.Action.RESTRICT ? keys : withoutParents(keys), this::stillReferenced);
            return;
        }
        children().change(isUpdate, keys);

        // A child that is left either has the key as its default, or is newer than the transaction's snapshot.
        if (action == ForeignKey.Action.SET_DEFAULT) {
            children().refuseLasting(withoutParents(keys), this::stillReferenced);
        } else if (context.transaction().isolation().keepsSnapshot()) {
            children().refuseAny(withoutParents(keys), _ -> Conflicts.concurrentUpdate());
        }
    }

    /// Leaves out the keys that another row of the parent has taken.
    private List<List<Expression>> withoutParents(List<List<Expression>> keys) {
        ParentSearch parents = requireNonNull(search);
        parents.begin();
        try (Snapshot snapshot = context.transaction().statementSnapshot()) {
            return keys.stream()
                    .filter(values -> {
                        parents.aimAtParentKeys(new Batch(ChildStatements.values(values)));
                        return !parents.finds(0, snapshot);
                    })
                    .toList();
        }
    }

    /// Locks and describes both tables, which deferred work may find changed. Returns false if the constraint has gone.
    private boolean refresh() {
        // The key may be given another index until the parent is locked.
        context.catalog().table(key.parent().table(), LockMode.ROW_SHARE);
        long version = context.catalog().version();
        TableDescriptor newChild = context.catalog().table(key.child().table(), LockMode.ACCESS_SHARE);
        if (newChild == null || !(newChild.definition().constraint(key.oid()) instanceof ForeignKey current)) {
            return false;
        }
        TableDescriptor newParent =
                requireNonNull(context.catalog().describe(key.parent().table()));
        List<TableDescriptor> newBranches = PartitionTree.branches(newParent, LockMode.ROW_SHARE, context.catalog());
        if (version != catalogVersion || !newChild.equals(child) || !newBranches.equals(branches)) {
            branches = newBranches;
            catalogVersion = version;
            key = current;
            child = newChild;
            parent = newParent;
            search = new ParentSearch(key, newChild, newParent, context);
            children = new ChildStatements(key, newChild, newParent, afterRows, context);
        }
        return true;
    }

    /// Passes on the keys that break the rule if a child has them.
    private void forEachOrphan(BatchSource source, Snapshot snapshot, ObjIntConsumer<Batch> action) {
        ParentSearch parents = requireNonNull(search);
        parents.begin();
        for (Batch keys = source.next(); keys != null; keys = source.next()) {
            context.cancellation().check();
            parents.aimAtChildKeys(keys);
            for (int row = 0; row < keys.size(); row++) {
                int nulls = nullsIn(keys, row);
                if (nulls == 0 ? !parents.finds(row, snapshot) : key.matchFull() && nulls < width()) {
                    action.accept(keys, row);
                }
            }
        }
    }

    private boolean isStillThere(long address, Snapshot snapshot) {
        Table table = child().storage().shard(Tid.segment(address)).table();
        return table.reader(List.of())
                .appendIfVisible(Tid.withoutSegment(address), snapshot, table.newBatch(List.of()));
    }

    /// Empties the list.
    private void refuseChildren(List<List<Expression>> keys) {
        children().refuseAny(List.copyOf(keys), found -> orphan(found, 0));
        keys.clear();
    }

    private SqlException orphan(Batch keys, int row) {
        String detail = nullsIn(keys, row) > 0
                ? "MATCH FULL does not allow mixing of null and nonnull key values."
                : show(child(), key.child(), keys, row) + " is not present in table \"" + parent().name() + "\".";
        return violation("insert or update on table \"" + child().name() + "\" violates foreign key constraint \""
                        + key.name() + '"')
                .detail(detail);
    }

    private SqlException stillReferenced(Batch found) {
        return violation("update or delete on table \"" + parent().name() + "\" violates foreign key constraint \""
                        + key.name() + "\" on table \"" + child().name() + '"')
                .detail(show(parent(), key.parent(), found, 0) + " is still referenced from table \"" + child().name()
                        + "\".");
    }

    private SqlException violation(String message) {
        return child().about(new SqlException(FOREIGN_KEY_VIOLATION, message)).with(ErrorField.CONSTRAINT, key.name());
    }

    private String show(TableDescriptor table, ForeignKey.Side side, Batch keys, int row) {
        if (!Access.of(context).mayShow(table.relation(), side.columns())) {
            return "Key";
        }
        List<String> names = side.columns().stream()
                .map(column -> table.columns().get(column).name())
                .toList();
        return DefinitionText.key(
                names, types(table, side).stream().map(SqlType::type).toList(), keys, row, context);
    }

    private int nullsIn(Batch keys, int row) {
        int nulls = 0;
        for (int part = 0; part < width(); part++) {
            nulls += keys.column(part).isNull(row) ? 1 : 0;
        }
        return nulls;
    }

    private static List<SqlType> types(TableDescriptor table, ForeignKey.Side side) {
        return side.columns().stream()
                .map(column -> table.columns().get(column).type())
                .toList();
    }

    private static List<Expression> constants(Batch keys, int row, List<SqlType> types) {
        List<Expression> values = new ArrayList<>(types.size());
        for (SqlType type : types) {
            Vector value = type.type().newVector();
            value.copy(0, keys.column(values.size()), row);
            values.add(new Expression.Constant(type, value));
        }
        return values;
    }

    private ChildStatements children() {
        return requireNonNull(children);
    }

    private int width() {
        return key.child().columns().size();
    }

    private TableDescriptor child() {
        return requireNonNull(child);
    }

    private TableDescriptor parent() {
        return requireNonNull(parent);
    }
}
