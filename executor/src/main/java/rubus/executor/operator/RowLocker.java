package rubus.executor.operator;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.relation.RelationWriter;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// Locks rows of a table or of its partitions.
final class RowLocker {
    private record Leaf(Site site, RelationWriter writer) {}

    private final Sites<Leaf> leaves;
    private long address;

    RowLocker(TableDescriptor table, FunctionContext context) {
        leaves = new Sites<>(table, context, site -> new Leaf(site, Constraints.newWriter(site.table(), context)));
    }

    /// See [RelationWriter#lock].
    WriteOutcome lock(
            Transaction transaction,
            long at,
            Snapshot snapshot,
            RowLockMode mode,
            WaitPolicy policy,
            boolean followUpdates) {
        Leaf leaf = leaves.at(at);
        WriteOutcome outcome = leaf.writer.lock(transaction, leaves.local(at), snapshot, mode, policy, followUpdates);
        address = leaf.site.address(leaf.writer.tid());
        return outcome;
    }

    /// The address of the version that the last lock took.
    long tid() {
        return address;
    }
}
