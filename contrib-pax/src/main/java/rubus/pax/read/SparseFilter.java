package rubus.pax.read;

import static java.util.stream.Collectors.joining;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.pax.format.PorcFile;
import rubus.pax.options.PaxSettings;
import rubus.pax.store.FileEntry;
import rubus.storage.filter.ScanCounters;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Term;
import rubus.storage.table.TableSpec;
import rubus.storage.transaction.Transaction;

/// Decides from statistics which files and groups one pass of a scan must read, and counts them.
final class SparseFilter {
    private static final Logger LOG = LoggerFactory.getLogger(SparseFilter.class);

    private final TableSpec spec;
    private final ScanFilter filter;
    private final ScanCounters counters;
    private final boolean logsFiles;

    SparseFilter(TableSpec spec, ScanFilter offered, ScanCounters counters, Transaction transaction) {
        this.spec = spec;
        this.filter =
                PaxSettings.get(PaxSettings.ENABLE_SPARSE_FILTER, transaction) ? offered : new ScanFilter.Unknown();
        this.counters = counters;
        this.logsFiles = PaxSettings.get(PaxSettings.ENABLE_DEBUG, transaction);
        if (PaxSettings.get(PaxSettings.LOG_FILTER_TREE, transaction)) {
            LOG.info("sparse filter on \"{}\": {}", spec.name(), describe(filter));
        }
    }

    /// Judges a file for a morsel that has its groups from `firstGroup` up to `endGroup`.
    boolean admitsFile(FileEntry file, int firstGroup, int endGroup) {
        boolean admitted =
                file.liveRows() > 0 && filter.mayBeTrue(StatisticsZone.ofFile(spec.columns(), file.statistics()));
        if (firstGroup == 0) {
            counters.add("Files Scanned", admitted ? 1 : 0);
            counters.add("Files Skipped", admitted ? 0 : 1);
            if (logsFiles && !admitted) {
                LOG.info("skipped file {} of \"{}\"", file.number(), spec.name());
            }
        }
        if (!admitted) {
            countGroups(0, endGroup - firstGroup);
        }
        return admitted;
    }

    boolean admitsGroup(PorcFile file, int group) {
        boolean admitted = filter.mayBeTrue(StatisticsZone.ofGroup(spec.columns(), file.statistics(group)));
        countGroups(admitted ? 1 : 0, admitted ? 0 : 1);
        return admitted;
    }

    private void countGroups(int scanned, int skipped) {
        counters.add("Groups Scanned", scanned);
        counters.add("Groups Skipped", skipped);
    }

    private static String describe(ScanFilter node) {
        return switch (node) {
            case ScanFilter.Unknown _ -> "abandoned";
            case ScanFilter.And and ->
                and.operands().stream().map(SparseFilter::describe).collect(joining(" AND ", "(", ")"));
            case ScanFilter.Or or ->
                or.operands().stream().map(SparseFilter::describe).collect(joining(" OR ", "(", ")"));
            case ScanFilter.Not not -> "NOT " + describe(not.operand());
            case ScanFilter.IsNull test -> describe(test.operand()) + " IS NULL";
            case ScanFilter.Comparison comparison ->
                describe(comparison.left()) + " " + (comparison.ifLess() ? "<" : "")
                        + (comparison.ifGreater() ? ">" : "") + (comparison.ifEqual() ? "=" : "") + " "
                        + describe(comparison.right());
        };
    }

    private static String describe(Term term) {
        return switch (term) {
            case Term.Column(int index) -> "column " + (index + 1);
            case Term.Constant _ -> "constant";
            case Term.Call call ->
                call.operands().stream().map(SparseFilter::describe).collect(joining(", ", "call(", ")"));
        };
    }
}
