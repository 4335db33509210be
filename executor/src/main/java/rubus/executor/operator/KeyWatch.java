package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.Timing;
import rubus.catalog.setting.TableSettings;
import rubus.executor.plan.Operation;
import rubus.storage.relation.KeyLookup;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// Follows the writes to one table for one constraint, and queues the keys that will have to be looked at. Batches are
/// in the table's column order.
abstract class KeyWatch {
    private final List<Integer> columns;
    private final List<KeyColumn> parts;
    private final BytesBuilder before = new BytesBuilder();
    private final BytesBuilder after = new BytesBuilder();

    private KeyWatch(TableDescriptor table, List<Integer> columns) {
        this.columns = columns;
        this.parts = columns.stream()
                .map(column -> KeyColumn.ascending(
                        column, table.columns().get(column).type().type()))
                .toList();
    }

    /// The watches for a kind of write, in the order in which their work is to be done.
    ///
    /// @param assigned the columns that an update sets
    static List<KeyWatch> of(
            Site site, Operation.Verb verb, BitSet assigned, AfterRows afterRows, FunctionContext context) {
        TableDescriptor table = site.table();
        Predicate<ForeignKey> isEnforced = key -> !TableSettings.isReplica(context.settings())
                && !table.definition().suspends(key);
        List<KeyWatch> watches = new ArrayList<>();
        for (ConstraintDescriptor.Key key : verb == Operation.Verb.DELETE
                ? List.<ConstraintDescriptor.Key>of()
                : table.definition().constraints(ConstraintDescriptor.Key.class)) {
            if (table.definition().timingOf(key).isDeferrable()) {
                watches.add(new Unique(table, key, afterRows, context));
            }
        }
        if (verb != Operation.Verb.INSERT) {
            (site.isMove() ? table.references() : PartitionTree.references(table, context.catalog()))
                    .stream()
                            .filter(isEnforced)
                            .forEach(key -> watches.add(
                                    new Parent(table, key, verb == Operation.Verb.UPDATE, afterRows, context)));
        }
        if (verb != Operation.Verb.DELETE) {
            table.definition().constraints(ForeignKey.class).stream()
                    .filter(isEnforced)
                    .sorted(Comparator.comparingInt(ForeignKey::oid))
                    .forEach(key -> watches.add(new Child(table, key, afterRows)));
        }
        watches.removeIf(
                watch -> verb == Operation.Verb.UPDATE && watch.columns.stream().noneMatch(assigned::get));
        return watches;
    }

    final List<Integer> columns() {
        return columns;
    }

    /// Whether it watches a key that refers to a table above this one, and which so outlasts a move between partitions.
    boolean isInherited() {
        return false;
    }

    /// Hears of a row that has been inserted, or has been given another key.
    void gained(Batch rows, int row, long address) {}

    /// Hears of a row, the only one in its batch, that has been deleted or has been given another key.
    ///
    /// @param successor null if it was deleted
    void lost(Batch old, @Nullable Batch successor) {}

    /// Hears of an update. Each batch has one row.
    final void updated(Batch old, Batch updated, long address) {
        before.clear();
        after.clear();
        KeyColumn.write(parts, old, 0, before);
        KeyColumn.write(parts, updated, 0, after);
        if (!before.view().equals(after.view())) {
            lost(old, updated);
            gained(updated, 0, address);
        }
    }

    final List<Representation> layout() {
        return parts.stream().map(part -> part.type().representation()).toList();
    }

    /// Shows the key's columns of `rows` in `key`, from a place on. Returns how many of them are NULL in a row.
    final int borrow(Batch rows, int row, Batch key, int first) {
        int nulls = 0;
        for (int part = 0; part < columns.size(); part++) {
            Vector values = rows.column(columns.get(part));
            key.setColumn(first + part, values);
            nulls += values.isNull(row) ? 1 : 0;
        }
        return nulls;
    }

    private static final class Child extends KeyWatch {
        private final boolean matchFull;
        private final KeyQueue queue;
        private final LongVector addresses = new LongVector();
        private final Batch key;

        Child(TableDescriptor table, ForeignKey constraint, AfterRows afterRows) {
            super(table, constraint.child().columns());
            List<Representation> layout = Stream.concat(layout().stream(), Stream.of(addresses.representation()))
                    .toList();
            matchFull = constraint.matchFull();
            queue = new KeyQueue(
                    table.oid(),
                    constraint.oid(),
                    "child",
                    constraint.timing(),
                    layout,
                    afterRows.ruleOf(constraint)::checkChildren,
                    afterRows);
            key = new Batch(new Vector[layout.size()]);
            key.setColumn(columns().size(), addresses);
            addresses.makeConstant();
        }

        @Override
        void gained(Batch rows, int row, long address) {
            int nulls = borrow(rows, row, key, 0);
            if (nulls == 0 || (matchFull && nulls < columns().size())) {
                addresses.set(0, address);
                queue.store().append(key, row);
            }
        }
    }

    private static final class Parent extends KeyWatch {
        private final boolean passesOn;
        private final boolean isInherited;
        private final KeyQueue queue;
        private final Batch keys;

        /// Only the check of NO ACTION can be deferred.
        Parent(
                TableDescriptor table,
                ForeignKey constraint,
                boolean isUpdate,
                AfterRows afterRows,
                FunctionContext context) {
            super(table, columnsOf(constraint.parent(), table, context));
            isInherited = constraint.parent().table() != table.oid();
            ForeignKey.Action action = isUpdate ? constraint.onUpdate() : constraint.onDelete();
            ForeignKeyRule rule = afterRows.ruleOf(constraint);
            passesOn = isUpdate && action == ForeignKey.Action.CASCADE;
            List<Representation> layout = Stream.concat(
                            layout().stream(), passesOn ? layout().stream() : Stream.empty())
                    .toList();
            queue = new KeyQueue(
                    table.oid(),
                    constraint.oid(),
                    isUpdate ? "update" : "delete",
                    action == ForeignKey.Action.NO_ACTION ? constraint.timing() : Timing.NOT_DEFERRABLE,
                    layout,
                    gone -> rule.release(gone, isUpdate),
                    afterRows);
            keys = new Batch(new Vector[layout.size()]);
        }

        private static List<Integer> columnsOf(ForeignKey.Side side, TableDescriptor table, FunctionContext context) {
            IntUnaryOperator places =
                    PartitionTree.places(requireNonNull(context.catalog().describe(side.table())), table);
            return side.columns().stream().map(places::applyAsInt).toList();
        }

        @Override
        boolean isInherited() {
            return isInherited;
        }

        @Override
        void lost(Batch old, @Nullable Batch successor) {
            if (borrow(old, 0, keys, 0) == 0) {
                if (passesOn) {
                    borrow(requireNonNull(successor), 0, keys, columns().size());
                }
                queue.store().append(keys, 0);
            }
        }
    }

    /// The index takes any key. Of two writers of one key, at least the later sees the other's entry and looks again.
    private static final class Unique extends KeyWatch {
        private final TableDescriptor table;
        private final ConstraintDescriptor.Key constraint;
        private final FunctionContext context;
        private final KeyLookup lookup;
        private final KeyQueue queue;
        private final Batch key;

        Unique(
                TableDescriptor table,
                ConstraintDescriptor.Key constraint,
                AfterRows afterRows,
                FunctionContext context) {
            super(table, requireNonNull(table.index(constraint.index())).columns());
            this.table = table;
            this.constraint = constraint;
            this.context = context;
            lookup = new KeyLookup(table.storage(), table.storage().index(constraint.index()));
            queue = new KeyQueue(
                    table.oid(),
                    constraint.oid(),
                    "unique",
                    table.definition().timingOf(constraint),
                    layout(),
                    this::check,
                    afterRows);
            key = new Batch(new Vector[columns().size()]);
        }

        @Override
        void gained(Batch rows, int row, long address) {
            if (lookup.isRepeated(context.transaction(), rows, row, false)) {
                borrow(rows, row, key, 0);
                queue.store().append(key, row);
            }
        }

        private void check(BatchSource doubtful) {
            Batch rows = new Batch(new Vector[table.columns().size()]);
            for (Batch keys = doubtful.next(); keys != null; keys = doubtful.next()) {
                for (int part = 0; part < columns().size(); part++) {
                    rows.setColumn(columns().get(part), keys.column(part));
                }
                for (int row = 0; row < keys.size(); row++) {
                    if (lookup.isRepeated(context.transaction(), rows, row, true)) {
                        throw Constraints.uniqueViolation(
                                table, table.storage().index(constraint.index()), keys, row, context);
                    }
                }
            }
        }
    }
}
