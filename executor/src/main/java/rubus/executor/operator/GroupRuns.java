package rubus.executor.operator;

import static java.util.Objects.requireNonNullElseGet;

import rubus.storage.vector.Selection;

/// The rows of a batch, listed group by group. That pays when there are few groups and several aggregates to share it.
final class GroupRuns {
    private static final int MOST_GROUPS = 16;
    private static final int FEWEST_AGGREGATES = 2;
    private static final int FEWEST_ROWS = 256;

    private final Selection[] runs = new Selection[MOST_GROUPS];
    private final int[][] lists = new int[MOST_GROUPS][];
    private final int[] sizes = new int[MOST_GROUPS];

    static boolean pays(int rows, int groups, int aggregates) {
        return rows >= FEWEST_ROWS && groups <= MOST_GROUPS && aggregates >= FEWEST_AGGREGATES;
    }

    /// The rows of each of the first `groupCount` groups, given the group of each of the first `count` rows.
    Selection[] of(int[] groups, int count, int groupCount) {
        for (int group = 0; group < groupCount; group++) {
            runs[group] = requireNonNullElseGet(runs[group], Selection::new);
            lists[group] = runs[group].listFor(count);
            sizes[group] = 0;
        }
        for (int row = 0; row < count; row++) {
            lists[groups[row]][sizes[groups[row]]++] = row;
        }
        for (int group = 0; group < groupCount; group++) {
            runs[group].setSize(sizes[group]);
        }
        return runs;
    }
}
