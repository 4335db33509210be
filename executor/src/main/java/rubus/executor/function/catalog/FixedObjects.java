package rubus.executor.function.catalog;

import static java.util.Objects.requireNonNull;
import static rubus.catalog.function.Volatility.STABLE;

import java.util.HashSet;
import java.util.Set;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Kernel;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.LongVector;

/// The visibility of the kinds of object that only the server declares. They are all in `pg_catalog`, which is always
/// searched, so the answer is true for one that exists and NULL otherwise.
public final class FixedObjects {
    private FixedObjects() {}

    @ScalarFunction(name = "pg_operator_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    static Kernel operators() {
        return listedIn("pg_operator");
    }

    @ScalarFunction(name = "pg_collation_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    static Kernel collations() {
        return listedIn("pg_collation");
    }

    @ScalarFunction(name = "pg_opclass_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    @ScalarFunction(name = "pg_opfamily_is_visible", arguments = "oid", returns = "bool", volatility = STABLE)
    static Kernel operatorClasses() {
        return listedIn("pg_opclass");
    }

    private static Kernel listedIn(String catalogName) {
        Set<Long> oids = new HashSet<>();
        return (arguments, rows, out, context) -> {
            if (oids.isEmpty()) {
                readOids(context.catalog(), catalogName, oids);
            }
            LongVector wanted = (LongVector) arguments[0];
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                if (!wanted.isNull(row) && oids.contains(wanted.get(row))) {
                    ((LongVector) out).setBoolean(row, true);
                } else {
                    out.setNull(row);
                }
            }
        };
    }

    private static void readOids(Catalog catalog, String name, Set<Long> oids) {
        TableDescriptor table = requireNonNull(catalog.describe(
                requireNonNull(catalog.relation(Namespace.CATALOG.name(), name)).oid()));
        try (BatchSource rows = catalog.generatedRows(table, FunctionContext.COORDINATOR)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    oids.add(batch.longs(0).get(row));
                }
            }
        }
    }
}
