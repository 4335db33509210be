package rubus.executor.operator;

import java.util.BitSet;
import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.plan.Operation;
import rubus.storage.relation.RelationWriter;
import rubus.storage.vector.Batch;
/// Adds rows to a table and its indexes, checking its constraints. INSERT, COPY and CREATE TABLE AS all come here.

public final class TableLoader {
    private final FunctionContext context;
    private final Constraints constraints;
    private final RelationWriter writer;
    private final List<KeyWatch> watches;
    private int refusedRow = -1;

    /// The caller must run `afterRows` once it has loaded all the rows of its statement.
    public TableLoader(TableDescriptor table, AfterRows afterRows, FunctionContext context) {
        BitSet all = new BitSet();
        all.set(0, table.columns().size());
        this.context = context;
        this.constraints = new Constraints(table, all, context);
        this.writer = Constraints.newWriter(table, context);
        this.watches = KeyWatch.of(table, Operation.Verb.INSERT, all, afterRows, context);
    }

    /// The batch has every column of the table, in order, with NULLs in those that are dropped. The vectors of
    /// generated columns are replaced.
    public void load(Batch rows) {
        check(rows);
        write(rows);
    }

    /// The second half of [#load], for rows that have passed [#check].
    void write(Batch rows) {
        writer.insert(context.transaction(), rows);
        watch(rows);
    }

    /// Like [#load], but every snapshot sees the rows. The current subtransaction must have made the table's files.
    public void loadFrozen(Batch rows) {
        check(rows);
        writer.insertFrozen(context.transaction(), rows);
        watch(rows);
    }

    /// The row of its batch that made the last load fail, or −1 if the failure was not one row's.
    public int refusedRow() {
        return refusedRow >= 0 ? refusedRow : writer.refusedRow();
    }

    long address(int row) {
        return writer.insertedTid(row);
    }

    /// Generates columns, and checks what can be checked before the rows are written.
    void check(Batch rows) {
        refusedRow = -1;
        constraints.generate(rows);
        Constraints.Violation violation = constraints.firstViolation(rows);
        if (violation != null) {
            refusedRow = violation.row();
            throw constraints.error(violation, rows);
        }
    }

    private void watch(Batch rows) {
        for (int i = 0; i < watches.size(); i++) {
            for (int row = 0; row < rows.size(); row++) {
                watches.get(i).gained(rows, row, address(row));
            }
        }
    }
}
