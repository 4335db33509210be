package rubus.executor.expression;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Lets a function of a dictionary vector be computed for one row of each entry, and gives the others that row's
/// result.
final class EntryWise {
    static final int FEWEST_ROWS = 64;

    private static final int UNSEEN = -1;

    private final Vector spread;
    private final Selection firsts = new Selection();
    private int[] firstRowOfSlot = new int[0];
    private int[] firstRowOfRow = new int[0];

    EntryWise(Vector spread) {
        this.spread = spread;
    }

    /// The one argument that is not constant, if it is a dictionary with few entries for these rows.
    static @Nullable BytesVector onlyInput(Vector[] arguments, Selection rows) {
        BytesVector input = null;
        for (Vector argument : arguments) {
            if (argument.isConstant()) {
                continue;
            }
            if (input != null
                    || !(argument instanceof BytesVector strings)
                    || strings.codes() == null
                    || 2 * strings.slotCount() > rows.size()) {
                return null;
            }
            input = strings;
        }
        return input;
    }

    /// The first of `rows` to show each entry.
    Selection firstRows(BytesVector input, Selection rows) {
        if (firstRowOfRow.length < rows.bound()) {
            firstRowOfRow = new int[Math.max(rows.bound(), Batch.MAX_ROWS)];
            firstRowOfSlot = new int[firstRowOfRow.length];
        }
        Arrays.fill(firstRowOfSlot, 0, input.slotCount(), UNSEEN);
        if (!rows.isDense()) {
            Arrays.fill(firstRowOfRow, 0, rows.bound(), rows.row(0));
        }
        int[] codes = requireNonNull(input.codes());
        int[] listed = rows.rows();
        firsts.clear(input.slotCount());
        for (int i = 0; i < rows.size(); i++) {
            int row = listed[i];
            if (firstRowOfSlot[codes[row]] == UNSEEN) {
                firstRowOfSlot[codes[row]] = row;
                firsts.add(row);
            }
            firstRowOfRow[row] = firstRowOfSlot[codes[row]];
        }
        return firsts;
    }

    /// The results for all of `rows`, given those for the [#firstRows].
    Vector spread(Vector results, Selection rows) {
        spread.show(results, firstRowOfRow, rows.bound());
        return spread;
    }
}
