package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A statement that looks after tables without changing what they hold.
public sealed interface Maintenance extends Statement {
    /// VACUUM.
    ///
    /// @param tables empty for every table
    record Vacuum(List<Option> options, List<TableColumns> tables) implements Maintenance {}

    /// ANALYZE.
    ///
    /// @param tables empty for every table
    record Analyze(List<Option> options, List<TableColumns> tables) implements Maintenance {}

    record TableColumns(QualifiedName table, List<Identifier> columns) {}

    record Cluster(
            List<Option> options,
            @Nullable QualifiedName table,
            @Nullable String index) implements Maintenance {}

    /// CONCURRENTLY arrives as the option `concurrently`.
    ///
    /// @param name may be absent for a database and for the system catalogs
    record Reindex(
            List<Option> options,
            ReindexScope scope,
            @Nullable QualifiedName name) implements Maintenance {}

    enum ReindexScope {
        INDEX,
        TABLE,
        SCHEMA,
        DATABASE,
        SYSTEM
    }

    record Checkpoint() implements Maintenance {}

    record Lock(List<QualifiedName> tables, LockLevel level, boolean nowait) implements Maintenance {}

    /// From the weakest to the strongest.
    enum LockLevel {
        ACCESS_SHARE,
        ROW_SHARE,
        ROW_EXCLUSIVE,
        SHARE_UPDATE_EXCLUSIVE,
        SHARE,
        SHARE_ROW_EXCLUSIVE,
        EXCLUSIVE,
        ACCESS_EXCLUSIVE
    }
}
