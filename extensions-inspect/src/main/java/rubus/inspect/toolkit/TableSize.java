package rubus.inspect.toolkit;

import java.util.List;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.file.Fork;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The bytes that a table takes, by SQL's own size functions, so that the views always agree with those.
///
/// @param main the table's own files, without its maps
/// @param sides its side tables, such as the visimap
record TableSize(int oid, String schema, String name, long main, long toast, long sides, long indexes) {
    static TableSize of(TableDescriptor table, FunctionContext context) {
        TableDefinition toast = table.definition().toast();
        return new TableSize(
                table.oid(),
                table.namespace().name(),
                table.name(),
                table.storage().size(Fork.MAIN, context.segment()),
                toast == null ? 0 : ofRelation(toast.oid(), context),
                table.definition().sides().stream()
                        .mapToLong(side -> ofRelation(side.oid(), context))
                        .sum(),
                table.indexes().stream()
                        .mapToLong(index -> ofRelation(index.oid(), context))
                        .sum());
    }

    static long ofRelation(int oid, FunctionContext context) {
        return call("pg_total_relation_size", Types.REGCLASS, oid, context);
    }

    static long ofDatabase(int oid, FunctionContext context) {
        return call("pg_database_size", Types.OID, oid, context);
    }

    long withoutIndexes() {
        return main + toast + sides;
    }

    /// Something that has just been dropped takes no room.
    private static long call(String name, DataType type, int oid, FunctionContext context) {
        Function.Scalar function = (Function.Scalar) context.functions().functions(name).stream()
                .filter(each -> each.signature().parameterType(0) == type)
                .findFirst()
                .orElseThrow();
        LongVector argument = new LongVector();
        argument.set(0, Integer.toUnsignedLong(oid));
        LongVector size = new LongVector();
        function.bind(List.of(SqlType.of(type)), SqlType.of(Types.INT8))
                .apply(new Vector[] {argument}, Selection.firstRows(1), size, context);
        return size.isNull(0) ? 0 : size.get(0);
    }
}
