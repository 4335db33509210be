package rubus.storage.relation;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.Table;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Works out which rows an index lists, and under which keys.
final class IndexKeys {
    private final IndexSpec index;
    private final int table;
    private final List<Integer> inputs;
    private final Batch spread;
    private final Batch keys;
    private @Nullable IndexFormula formula;

    /// @param extra how many vectors the key batch has after the key's parts, for the caller to set
    IndexKeys(Table table, IndexSpec index, int extra) {
        this.index = index;
        this.table = table.spec().oid();
        inputs = index.inputs();
        spread = new Batch(new Vector[table.spec().columns().size()]);
        keys = new Batch(new Vector[index.keys().size() + extra]);
    }

    /// Shows a batch that begins with the [inputs][IndexSpec#inputs] in the table's column order.
    Batch spread(Batch read) {
        for (int i = 0; i < inputs.size(); i++) {
            spread.setColumn(inputs.get(i), read.column(i));
        }
        spread.setSize(read.size());
        return spread;
    }

    /// Returns those of the selected rows that are listed, and has [#batch] show their keys.
    Selection compute(Transaction transaction, Batch rows, Selection which) {
        Selection listed = which;
        Vector[] values = null;
        if (index.formulaInputs() != null) {
            if (formula == null) {
                formula = transaction
                        .backend()
                        .service(IndexFormula.Compiler.class)
                        .compile(table, index.oid());
            }
            listed = formula.listed(rows, which);
            if (listed.isEmpty()) {
                return listed;
            }
            values = formula.values(rows, listed);
        }
        for (int part = 0, next = 0; part < index.keys().size(); part++) {
            int column = index.keys().get(part).column();
            keys.setColumn(part, column == IndexSpec.COMPUTED ? requireNonNull(values)[next++] : rows.column(column));
        }
        return listed;
    }

    /// The key batch, which borrows its vectors.
    Batch batch() {
        return keys;
    }
}
