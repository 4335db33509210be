package rubus.storage.appendoptimized;

import org.jspecify.annotations.Nullable;

/// How many columns the table had when each row of a segment file was written, which its blocks do not say. Since row
/// numbers only rise, the answer is the same for every snapshot.
///
/// @param earlier for the rows before `firstRow`, or null if there are none
record Widths(long firstRow, int columns, @Nullable Widths earlier) {
    /// Those of a file that has never had a row.
    static final Widths NONE = new Widths(0, -1, null);

    /// These widths, and then another from a row on.
    Widths then(long row, int width) {
        return new Widths(row, width, columns < 0 ? null : this);
    }

    int at(long row) {
        Widths widths = this;
        while (row < widths.firstRow && widths.earlier != null) {
            widths = widths.earlier;
        }
        return widths.columns;
    }
}
