package rubus.inspect.toolkit;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.lock.LockMode;

/// Visits the tables that users have made.
final class UserTables {
    private UserTables() {}

    /// The rows that each table gives, in order of OID. They are made while the table is locked.
    static <T> Stream<T> rows(FunctionContext context, Function<TableDescriptor, Stream<T>> ofTable) {
        return context.catalog().relations().stream()
                .filter(relation -> relation.kind().storesRows() && !relation.isBuiltIn())
                .map(Relation::oid)
                .sorted(Integer::compareUnsigned)
                .flatMap(oid -> rows(context, oid, ofTable).stream());
    }

    private static <T> List<T> rows(FunctionContext context, int oid, Function<TableDescriptor, Stream<T>> ofTable) {
        TableDescriptor table = context.catalog().table(oid, LockMode.ACCESS_SHARE);
        if (table == null) {
            return List.of();
        }
        try {
            return ofTable.apply(table).toList();
        } finally {
            context.transaction().unlock(table.lockTag(), LockMode.ACCESS_SHARE);
        }
    }
}
