package rubus.executor.operator;

import rubus.catalog.function.FunctionContext;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;

/// Reads back row versions that the statement has just written or locked, in a table or in its partitions.
@FunctionalInterface
interface Versions {
    /// One row, in the layout of the columns that were asked for.
    Batch read(long address);

    static Versions of(TableColumns columns, FunctionContext context) {
        if (!columns.table().isPartitioned()) {
            return new VersionReader(columns);
        }
        TableReference table = columns.reference();
        Sites<VersionReader> readers = new Sites<>(columns.table(), context, site -> {
            TableReference leaf = TableReference.of(site.table());
            return new VersionReader(new TableColumns(
                    leaf,
                    columns.layout().variables().stream()
                            .<Variable>map(column -> table.in(leaf, (Variable.Column) column))
                            .toList()));
        });
        int addressColumn = columns.layout().indexOf(table.ctid());
        return address -> {
            Batch version = readers.at(address).read(readers.local(address));
            if (addressColumn >= 0) {
                version.longs(addressColumn).set(0, address);
            }
            return version;
        };
    }
}
