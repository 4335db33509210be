package rubus.executor.maintenance;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ResourceSettings;
import rubus.storage.check.DirectoryCheck;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.transaction.Snapshot;

/// Shows a [DirectoryCheck] every relation of a database.
public final class DatabaseCheck {
    private DatabaseCheck() {}

    /// Checks in the context's transaction, and tells `progress` of each relation before its turn.
    public static void run(DirectoryCheck check, FunctionContext context, Consumer<String> progress) {
        List<TableDefinition> stored = context.catalog().relations().stream()
                .flatMap(relation -> Stream.ofNullable(context.catalog().definition(relation.oid())))
                .filter(definition -> definition.fileNode() != 0)
                .toList();
        for (int i = 0; i < stored.size(); i++) {
            Relation relation = stored.get(i).relation();
            progress.accept(
                    "%d/%d %s.%s".formatted(i + 1, stored.size(), context.database(), relation.qualifiedName()));
            check.readCatalog(() -> relation(check, relation, context));
        }
    }

    private static void relation(DirectoryCheck check, Relation relation, FunctionContext context) {
        TableDescriptor table = Objects.requireNonNull(context.catalog().table(relation.oid(), LockMode.ACCESS_SHARE));
        if (!table.hasStorage()) {
            check.pages(new RelationFile(
                    RelationFile.COORDINATOR,
                    context.catalog().databaseOf(table.oid()),
                    table.definition().fileNode()));
            return;
        }
        MemoryBudget memory = new MemoryBudget(context.settings().get(ResourceSettings.WORK_MEM));
        try (Snapshot snapshot = context.transaction().latestSnapshot()) {
            check.table(
                    table.storage(),
                    snapshot,
                    new Workspace(memory, context.engine().temporaryFiles(), context.cancellation()));
        }
    }
}
