package rubus.executor.operator;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.analysis.ReferenceQueries;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Variable;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.IndexSpec;
import rubus.storage.relation.KeyLookup;
import rubus.storage.relation.StoredRelation;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// Looks for the keys of a foreign key in its parent's index.
final class ParentSearch {
    /// How many keys of one run are remembered as found, so that a batch of children costs one search for each parent.
    private static final int MAX_REMEMBERED = 1 << 16;

    private record Place(Site site, KeyLookup lookup) {}

    private final ForeignKey key;
    private final FunctionContext context;
    private final @Nullable RowRouter router;
    private final Sites<Place> places;
    private final List<KeyColumn> indexParts;
    private final Projection searchValues;

    /// The keys being looked for, in the parent's column order.
    private final Batch wanted;

    private final BytesBuilder encoded = new BytesBuilder();
    private Set<Bytes> found = Set.of();

    ParentSearch(ForeignKey key, TableDescriptor child, TableDescriptor parent, FunctionContext context) {
        this.key = key;
        this.context = context;
        IndexSpec index = parent.storage().index(key.parentIndex());
        router = parent.isPartitioned() ? new RowRouter(parent, context) : null;
        places = new Sites<>(parent, context, site -> {
            StoredRelation storage = site.table().storage();
            return new Place(
                    site, new KeyLookup(storage, storage.index(site.index(key.parentIndex(), context.catalog()))));
        });
        indexParts = index.keys();
        wanted = new Batch(new Vector[parent.columns().size()]);
        List<Variable> columns = key.child().columns().stream()
                .<Variable>map(column ->
                        new Variable.Computed("key", child.columns().get(column).type()))
                .toList();
        ReferenceQueries queries = new ReferenceQueries(key, child, parent, List.of(), context);
        searchValues = new Projection(
                new ExpressionCompiler(columns, Scope.withoutSubqueries(context, List.of())),
                IntStream.range(0, columns.size())
                        .mapToObj(part -> queries.searchValue(part, columns.get(part)))
                        .toList());
    }

    /// Begins a run of searches, during which no parent that has been found goes.
    void begin() {
        found = new HashSet<>();
    }

    /// Takes a batch that begins with keys in the types of the child.
    void aimAtChildKeys(Batch keys) {
        aimAtParentKeys(searchValues.apply(keys));
    }

    /// Takes a batch that begins with keys in the types of the parent.
    void aimAtParentKeys(Batch keys) {
        for (int part = 0; part < key.parent().columns().size(); part++) {
            wanted.setColumn(key.parent().columns().get(part), keys.column(part));
        }
    }

    /// Whether a snapshot sees a parent with a key of the batch. If so, it keeps the key until the transaction ends.
    boolean finds(int row, Snapshot snapshot) {
        encoded.clear();
        KeyColumn.write(indexParts, wanted, row, encoded);
        if (found.contains(encoded.view())) {
            return true;
        }
        int leaf = router == null ? 0 : router.find(wanted, row);
        if (leaf < 0) {
            return false;
        }
        Place place = places.locking(leaf, LockMode.ROW_SHARE);
        Batch keys = place.site.inward(wanted);
        long address = place.lookup.find(snapshot, keys, row);
        if (address == Tid.NONE || !hold(place.lookup, keys, row, address, snapshot)) {
            return false;
        }
        if (found.size() == MAX_REMEMBERED) {
            found.clear();
        }
        return found.add(Bytes.of(encoded.view().toArray()));
    }

    /// If another transaction has changed the row, what counts is whether any row has the key now.
    private boolean hold(KeyLookup lookup, Batch keys, int row, long address, Snapshot snapshot) {
        WriteOutcome outcome = lookup.hold(snapshot, address);
        while (outcome != WriteOutcome.DONE && outcome != WriteOutcome.SELF_MODIFIED) {
            try (Snapshot latest = context.transaction().latestSnapshot()) {
                long successor = lookup.find(latest, keys, row);
                if (successor == Tid.NONE) {
                    if (context.transaction().isolation().keepsSnapshot()) {
                        throw Conflicts.concurrentUpdate();
                    }
                    return false;
                }
                outcome = lookup.hold(latest, successor);
            }
        }
        return true;
    }
}
