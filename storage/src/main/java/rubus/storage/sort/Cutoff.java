package rubus.storage.sort;

import rubus.storage.value.KeyColumn;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The first key's value in the last row that a sort with a limit can still give. It is immutable.
public final class Cutoff {
    private final KeyColumn key;
    private final Vector value;

    Cutoff(KeyColumn key, Vector values, int row) {
        this.key = key;
        this.value = values.representation().newVector();
        value.copy(0, values, row);
    }

    /// Puts in `passed` those of `candidates` that may not sort after it.
    public void select(Vector values, Selection candidates, Selection passed) {
        long[] longs = KeyWords.longsOf(key, values);
        long[] bound = KeyWords.longsOf(key, value);
        int[] rows = candidates.rows();
        int[] kept = passed.listFor(candidates.size());
        int count = 0;
        if (longs != null && bound != null && !values.mayHaveNulls() && !value.isNull(0) && hasSameScale(values)) {
            long flip = key.descending() ? -1 : 0;
            for (int i = 0; i < candidates.size(); i++) {
                if ((longs[rows[i]] ^ flip) <= (bound[0] ^ flip)) {
                    kept[count++] = rows[i];
                }
            }
        } else {
            BytesBuilder limit = new BytesBuilder();
            BytesBuilder scratch = new BytesBuilder();
            key.write(value, 0, limit);
            for (int i = 0; i < candidates.size(); i++) {
                if (!sortsAfter(values, rows[i], limit, scratch)) {
                    kept[count++] = rows[i];
                }
            }
        }
        passed.setSize(count);
    }

    private boolean hasSameScale(Vector values) {
        return !(values instanceof DecimalVector decimals) || decimals.scale() == ((DecimalVector) value).scale();
    }

    private boolean sortsAfter(Vector values, int row, BytesBuilder limit, BytesBuilder scratch) {
        if (key.type().keyForm() == KeyForm.BYTES && !values.isNull(row) && !value.isNull(0)) {
            int order = ((BytesVector) values).get(row).compareTo(((BytesVector) value).get(0));
            return key.descending() ? order < 0 : order > 0;
        }
        scratch.clear();
        key.write(values, row, scratch);
        return scratch.view().compareTo(limit.view()) > 0;
    }
}
