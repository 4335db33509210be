package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.function.Volatility.VOLATILE;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Dependencies;
import rubus.catalog.system.Sequences;
import rubus.catalog.type.ObjectKind;
import rubus.storage.lock.LockMode;

/// Functions that use sequences.
public final class SequenceFunctions {
    private SequenceFunctions() {}

    @ScalarFunction(name = "nextval", arguments = "regclass", returns = "int8", volatility = VOLATILE)
    static long next(FunctionContext context, int sequence) {
        return Sequences.of(context).next(sequence);
    }

    @ScalarFunction(name = "currval", arguments = "regclass", returns = "int8", volatility = VOLATILE)
    static long current(FunctionContext context, int sequence) {
        return Sequences.of(context).current(sequence);
    }

    @ScalarFunction(name = "lastval", returns = "int8", volatility = VOLATILE)
    static long last(FunctionContext context) {
        return Sequences.of(context).last();
    }

    @ScalarFunction(
            name = "setval",
            arguments = {"regclass", "int8"},
            returns = "int8",
            volatility = VOLATILE)
    static long set(FunctionContext context, int sequence, long value) {
        return set(context, sequence, value, true);
    }

    @ScalarFunction(
            name = "setval",
            arguments = {"regclass", "int8", "bool"},
            returns = "int8",
            volatility = VOLATILE)
    static long set(FunctionContext context, int sequence, long value, boolean isUsed) {
        Sequences.of(context).set(sequence, value, isUsed);
        return value;
    }

    @ScalarFunction(name = "pg_sequence_last_value", arguments = "regclass", returns = "int8", volatility = VOLATILE)
    static @Nullable Long lastHandedOut(FunctionContext context, int sequence) {
        return Sequences.of(context).lastHandedOut(sequence);
    }

    /// The table's name is SQL text, and the column's is not.
    @ScalarFunction(
            name = "pg_get_serial_sequence",
            arguments = {"text", "text"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String ownedBy(FunctionContext context, String tableName, String columnName) {
        Catalog catalog = context.catalog();
        TableDescriptor table =
                catalog.table(ObjectNames.oid(context, ObjectKind.RELATION, tableName), LockMode.ACCESS_SHARE);
        if (table == null) {
            return null;
        }
        ObjectAddress column = ObjectAddress.ofColumn(
                table.oid(), table.requireColumn(columnName).index());
        return new Dependencies(context)
                .sequencesOwnedBy(column).stream()
                        .flatMap(oid -> Stream.ofNullable(catalog.relation(oid)))
                        .map(Relation::qualifiedName)
                        .findFirst()
                        .orElse(null);
    }
}
