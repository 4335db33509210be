package rubus.executor.command;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.executor.analysis.Analyzer;
import rubus.executor.command.common.CommandContext;
import rubus.executor.copy.CopyClient;
import rubus.executor.copy.CopyColumn;
import rubus.executor.copy.CopyFiles;
import rubus.executor.copy.CopyOptions;
import rubus.executor.copy.CopyWriter;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.AnalyzedStatement.ResultColumn;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Requirement;
import rubus.executor.logical.TableReference;
import rubus.executor.operator.Execution;
import rubus.executor.plan.Planner;
import rubus.executor.syntax.tree.Copy;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.Progress;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// COPY: finds what is to be copied, and connects it to the client or a file.
public final class CopyCommand {
    private static final Vector[] NO_PARAMETERS = {};

    private final Copy statement;
    private final CopyClient client;
    private final CommandContext context;

    private CopyCommand(Copy statement, CopyClient client, CommandContext context) {
        this.statement = statement;
        this.client = client;
        this.context = context;
    }

    /// Returns the number of rows copied.
    public static long run(Copy statement, CopyClient client, CommandContext context) {
        CopyCommand command = new CopyCommand(statement, client, context);
        command.checkFileAccess();
        long rows = switch (statement) {
            case Copy.From from -> command.load(from);
            case Copy.TableTo to -> command.unload(to);
            case Copy.QueryTo to -> command.unload(to);
        };
        context.transaction().advanceCommand();
        return rows;
    }

    private void checkFileAccess() {
        if (statement.file() == null) {
            return;
        }
        PredefinedRole role =
                statement instanceof Copy.From ? PredefinedRole.READ_SERVER_FILES : PredefinedRole.WRITE_SERVER_FILES;
        if (!Access.of(context).inherits(role)) {
            String direction = statement instanceof Copy.From ? "from" : "to";
            throw new SqlException(
                            INSUFFICIENT_PRIVILEGE,
                            "must be superuser or have privileges of the " + role.roleName() + " role to COPY "
                                    + direction + " a file")
                    .hint("Anyone can COPY to stdout or from stdin. psql's \\copy command also works for anyone.");
        }
    }

    private long load(Copy.From from) {
        TableDescriptor table = lock(from.table(), LockMode.ROW_EXCLUSIVE);
        if (table.kind() != RelationKind.TABLE && !table.kind().isDependent()) {
            throw new SqlException(
                    WRONG_OBJECT_TYPE, "cannot copy to " + table.kind().noun() + " \"" + table.name() + "\"");
        }
        if (!table.isWritable()) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE, "permission denied: \"" + table.name() + "\" is a system catalog");
        }
        List<ColumnDescriptor> columns = resolve(table, from.columns());
        requirement(table, Privilege.INSERT, columns).check(context);
        if (!table.namespace().isTemporary()) {
            context.requireWritable("COPY FROM");
        }
        CopyOptions options =
                options(columns.stream().map(ColumnDescriptor::name).toList(), table);
        CopyLoader loader = new CopyLoader(table, columns, from.where(), options, context);
        String file = from.file();
        return file == null
                ? loader.load(client.copyIn(options.isBinary(), columns.size()))
                : CopyFiles.read(context.engine().directory(), file, loader::load);
    }

    private long unload(Copy.TableTo to) {
        TableDescriptor table = lock(to.table(), LockMode.ACCESS_SHARE);
        if (table.isPartitioned()
                || (!table.kind().storesRows() && !table.kind().isDependent())) {
            throw new SqlException(
                            WRONG_OBJECT_TYPE,
                            "cannot copy from " + (table.isPartitioned() ? "partitioned " : "")
                                    + table.kind().noun() + " \"" + table.name() + "\"")
                    .hint("Try the COPY (SELECT ...) TO variant.");
        }
        TableReference reference = new TableReference(table, table.name(), false);
        List<ResultColumn> columns = resolve(table, to.columns()).stream()
                .map(column -> new ResultColumn(column.name(), reference.column(column.index())))
                .toList();
        LogicalPlan scan = new LogicalPlan.Scan(reference);
        return unload(
                new AnalyzedStatement(
                        AnalyzedStatement.Command.SELECT,
                        scan,
                        true,
                        columns,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(requirement(table, Privilege.SELECT, resolve(table, to.columns())))),
                table);
    }

    private long unload(Copy.QueryTo to) {
        AnalyzedStatement query = Analyzer.analyze(to.query(), List.of(), false, context);
        if (!query.returnsRows()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "COPY query must have a RETURNING clause");
        }
        if (query.writes()) {
            context.requireWritable(query.command().name());
        }
        return unload(query, null);
    }

    private long unload(AnalyzedStatement query, @Nullable TableDescriptor table) {
        CopyOptions options =
                options(query.columns().stream().map(ResultColumn::name).toList(), table);
        Execution execution = new Execution(Planner.plan(query, NO_PARAMETERS, context), context);
        String file = statement.file();
        if (file != null) {
            return CopyFiles.write(file, out -> write(execution, query, options, out));
        }
        client.beginCopyOut(options.isBinary(), query.columns().size());
        long rows = write(execution, query, options, client::copyData);
        client.endCopyOut();
        return rows;
    }

    private long write(Execution execution, AnalyzedStatement query, CopyOptions options, Consumer<Bytes> out) {
        List<CopyColumn> columns = query.columns().stream()
                .map(column -> new CopyColumn(column.name(), column.type()))
                .toList();
        CopyWriter writer = new CopyWriter(out, columns, options, context);
        long rows = 0;
        try (Snapshot snapshot = query.takeSnapshot(context.transaction());
                Progress progress = new Progress(
                        context.transaction(),
                        Progress.Work.COPY,
                        statement instanceof Copy.TableTo
                                ? query.requirements().getFirst().relation().oid()
                                : 0,
                        0,
                        "COPY TO");
                execution) {
            execution.start(snapshot, NO_PARAMETERS);
            for (Batch batch = execution.next(); batch != null; batch = execution.next()) {
                writer.write(batch);
                rows += batch.size();
                progress.addRows(batch.size());
            }
        }
        writer.finish();
        return rows;
    }

    private static Requirement requirement(TableDescriptor table, Privilege privilege, List<ColumnDescriptor> columns) {
        return new Requirement(
                Requirement.CURRENT_ROLE,
                table.relation(),
                privilege,
                columns.stream().map(ColumnDescriptor::number).collect(Collectors.toSet()));
    }

    private TableDescriptor lock(QualifiedName name, LockMode mode) {
        context.catalog().requireUsage(name.schema());
        context.catalog().checkDatabase(name.database(), name.toString());
        return context.catalog().table(name.schema(), name.name(), mode);
    }

    private static List<ColumnDescriptor> resolve(TableDescriptor table, List<Identifier> names) {
        List<ColumnDescriptor> columns = new ArrayList<>();
        for (Identifier name : names) {
            ColumnDescriptor column = table.requireColumn(name.name());
            if (column.isGenerated()) {
                throw new SqlException(INVALID_COLUMN_REFERENCE, "column \"" + name.name() + "\" is a generated column")
                        .detail("Generated columns cannot be used in COPY.");
            }
            if (columns.contains(column)) {
                throw ColumnDescriptor.repeated(name.name());
            }
            columns.add(column);
        }
        return names.isEmpty()
                ? table.liveColumns().stream()
                        .filter(column -> !column.isGenerated())
                        .toList()
                : columns;
    }

    /// The statement's options, which may name only columns that are copied.
    private CopyOptions options(List<String> copied, @Nullable TableDescriptor table) {
        CopyOptions options = CopyOptions.of(statement);
        for (CopyOptions.ForcedColumns forced : options.forcedColumns()) {
            for (String name : forced.columns()) {
                if (copied.contains(name)) {
                    continue;
                }
                if (table == null) {
                    throw new SqlException(UNDEFINED_COLUMN, "column \"" + name + "\" does not exist");
                }
                throw new SqlException(
                        INVALID_COLUMN_REFERENCE,
                        forced.option() + " column \""
                                + table.requireColumn(name).name() + "\" not referenced by COPY");
            }
        }
        return options;
    }
}
