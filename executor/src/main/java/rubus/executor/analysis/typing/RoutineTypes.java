package rubus.executor.analysis.typing;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Relation;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// The types in the headings and declarations of routines.
public final class RoutineTypes {
    private RoutineTypes() {}

    /// Whether the type stands for whatever a call gives.
    public static boolean isPolymorphic(DataType type) {
        return Polymorphism.isPolymorphic(type);
    }

    /// Whether an input of one type tells what a result of another stands for.
    public static boolean determines(DataType input, DataType result) {
        return isPolymorphic(input)
                && Polymorphism.isOfCompatibleFamily(input) == Polymorphism.isOfCompatibleFamily(result);
    }

    /// `table%ROWTYPE`. A catalog has no row type, so its rows are plain records.
    public static SqlType rowType(QualifiedName table, FunctionContext context) {
        Relation relation = relation(table, context.catalog());
        DataType type = relation.isBuiltIn() ? Types.RECORD : context.catalog().rowType(relation.oid());
        if (type == null) {
            throw new SqlException(
                    WRONG_OBJECT_TYPE, "relation \"" + table.name() + "\" does not have a composite type");
        }
        return SqlType.of(type);
    }

    /// `table.column%TYPE`.
    public static SqlType columnType(List<String> name, FunctionContext context) {
        if (name.size() == 1) {
            throw new SqlException(SYNTAX_ERROR, "invalid type name \"" + name.getFirst() + "%TYPE\"");
        }
        Relation relation = relation(QualifiedName.of(name.subList(0, name.size() - 1), 0), context.catalog());
        return context.catalog()
                .table(relation.namespace().name(), relation.name(), LockMode.ACCESS_SHARE)
                .requireColumn(name.getLast())
                .type();
    }

    private static Relation relation(QualifiedName name, Catalog catalog) {
        Names.checkQualifiers(name, catalog);
        Relation relation = catalog.relation(name.schema(), name.name());
        if (relation == null) {
            throw Catalog.undefinedRelation(name.schema(), name.name());
        }
        return relation;
    }
}
