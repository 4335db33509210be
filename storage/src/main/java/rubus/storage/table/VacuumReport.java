package rubus.storage.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// What a vacuum did.
///
/// @param cutoff row versions deleted before this transaction id could be removed
/// @param cutoffAge how many ids had been assigned since the cutoff when the vacuum ended
/// @param previousFrozenXid the table's `relfrozenxid` before
/// @param frozenXid its `relfrozenxid` now
/// @param failsafe whether the table was so old that everything but freezing was left out
public record VacuumReport(
        Pages pages,
        Rows rows,
        Indexes indexes,
        long cutoff,
        long cutoffAge,
        long previousFrozenXid,
        long frozenXid,
        boolean aggressive,
        boolean failsafe) {
    /// Counts of pages.
    ///
    /// @param total before truncation
    /// @param frozen those on which a row was frozen
    /// @param allVisible for `relallvisible`
    public record Pages(long total, long removed, long scanned, long frozen, long allVisible) {
        /// For `relpages`.
        public long remaining() {
            return total - removed;
        }
    }

    /// Counts of row versions.
    ///
    /// @param live for `reltuples`: counted on the pages that were scanned, and estimated for the others
    /// @param recentlyDead deleted, but perhaps still visible to some snapshot
    public record Rows(long removed, long live, long recentlyDead, long frozen) {}

    /// What became of the dead items, which only the indexes keep from being freed.
    ///
    /// @param scans how often the indexes were cleaned
    /// @param bypassed whether dead item identifiers were left for a later vacuum
    public record Indexes(int scans, boolean bypassed, long pagesWithDeadItems, long deadItems) {}

    /// The lines that `VACUUM VERBOSE` prints under "finished vacuuming", in PostgreSQL's words.
    public List<String> describe() {
        List<String> lines = new ArrayList<>();
        lines.add(format(
                "pages: %d removed, %d remain, %d scanned (%.2f%% of total)",
                pages.removed, pages.remaining(), pages.scanned, percentOfPages(pages.scanned)));
        lines.add(format(
                "tuples: %d removed, %d remain, %d are dead but not yet removable",
                rows.removed, rows.live + rows.recentlyDead, rows.recentlyDead));
        lines.add(format(
                "removable cutoff: %s, which was %d XIDs old when operation ended",
                Integer.toUnsignedString((int) cutoff), cutoffAge));
        if (frozenXid > previousFrozenXid) {
            lines.add(format(
                    "new relfrozenxid: %s, which is %d XIDs ahead of previous value",
                    Integer.toUnsignedString((int) frozenXid), frozenXid - previousFrozenXid));
        }
        lines.add(format(
                "frozen: %d pages from table (%.2f%% of total) had %d tuples frozen",
                pages.frozen, percentOfPages(pages.frozen), rows.frozen));
        lines.add(format(
                "index scan %s: %d pages from table (%.2f%% of total) %s %d dead item identifiers%s",
                indexVerdict(),
                indexes.pagesWithDeadItems,
                percentOfPages(indexes.pagesWithDeadItems),
                indexes.bypassed ? "have" : "had",
                indexes.deadItems,
                indexes.bypassed ? "" : " removed"));
        return lines;
    }

    private String indexVerdict() {
        if (indexes.bypassed) {
            return failsafe ? "bypassed by failsafe" : "bypassed";
        }
        return indexes.scans == 0 ? "not needed" : "needed";
    }

    private double percentOfPages(long count) {
        return pages.total == 0 ? 100 : 100.0 * count / pages.total;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }
}
