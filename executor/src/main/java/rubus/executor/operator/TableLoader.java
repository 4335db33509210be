package rubus.executor.operator;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.relation.RelationWriter;
import rubus.storage.vector.Batch;

/// Adds rows to a table and its indexes, checking its constraints. INSERT, COPY and CREATE TABLE AS all come here.
public final class TableLoader {
    private final FunctionContext context;
    private final Constraints constraints;
    private final RelationWriter writer;
    private int refusedRow = -1;

    public TableLoader(TableDescriptor table, FunctionContext context) {
        this.context = context;
        this.constraints = new Constraints(table, context);
        this.writer = constraints.newWriter();
    }

    /// The batch has every column of the table, in order, with NULLs in those that are dropped.
    public void load(Batch rows) {
        check(rows);
        write(rows);
    }

    /// The second half of [#load], for rows that have passed [#check].
    void write(Batch rows) {
        writer.insert(context.transaction(), rows);
    }

    /// Like [#load], but every snapshot sees the rows. The current subtransaction must have made the table's files.
    public void loadFrozen(Batch rows) {
        check(rows);
        writer.insertFrozen(context.transaction(), rows);
    }

    /// The row of its batch that made the last load fail, or −1 if the failure was not one row's.
    public int refusedRow() {
        return refusedRow >= 0 ? refusedRow : writer.refusedRow();
    }

    long address(int row) {
        return writer.insertedTid(row);
    }

    void check(Batch rows) {
        refusedRow = constraints.firstRowWithForbiddenNull(rows);
        if (refusedRow >= 0) {
            throw constraints.notNullViolation(rows, refusedRow);
        }
    }
}
