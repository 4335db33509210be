package rubus.catalog.generated;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.PatternOperatorClass;
import rubus.catalog.schema.Role;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;

/// The catalogs of B-tree operator classes. A type has one order here, and a class only gives that order a name.
public final class OperatorClasses {
    private static final SystemRelation CLASS = SystemRelation.table(2616, "pg_opclass", """
            oid oid, opcmethod oid, opcname name, opcnamespace oid, opcowner oid, opcfamily oid, opcintype oid,
            opcdefault bool, opckeytype oid""");

    private static final SystemRelation FAMILY = SystemRelation.table(
            2753, "pg_opfamily", "oid oid, opfmethod oid, opfname name, opfnamespace oid, opfowner oid");

    /// A class and its family have the OID of their type, plus this.
    private static final int OID_OFFSET = 10_000;

    static final List<SystemRelation> ALL = List.of(
            CLASS.generating((context, _) -> Stream.concat(
                    orderedTypes(context).map(OperatorClasses::operatorClass),
                    Arrays.stream(PatternOperatorClass.values()).map(OperatorClasses::patternClass))),
            FAMILY.generating((context, _) -> orderedTypes(context).map(OperatorClasses::family)));

    private OperatorClasses() {}

    /// The OID of the class by which an index orders values of a type.
    public static int defaultFor(DataType type) {
        DataType ordered = type;
        if (type.elementType() != null) {
            ordered = Types.ANYARRAY;
        } else if (type == Types.VARCHAR) {
            ordered = Types.TEXT;
        }
        return OID_OFFSET + ordered.oid();
    }

    private static Stream<DataType> orderedTypes(FunctionContext context) {
        return context.functions().operators("<", 2).stream()
                .map(operator -> operator.signature().parameterType(0))
                .distinct();
    }

    private static String name(DataType type) {
        return type.name().replaceFirst("^any", "") + "_ops";
    }

    private static @Nullable Object[] operatorClass(DataType type) {
        int oid = OID_OFFSET + type.oid();
        return new @Nullable Object[] {
            oid,
            IndexDescriptor.ACCESS_METHOD_OID,
            name(type),
            Namespace.CATALOG.oid(),
            Role.BOOTSTRAP_OID,
            oid,
            type.oid(),
            true,
            0
        };
    }

    private static @Nullable Object[] patternClass(PatternOperatorClass operators) {
        DataType type = operators.accepts(Types.BPCHAR) ? Types.BPCHAR : Types.TEXT;
        return new @Nullable Object[] {
            operators.oid(),
            IndexDescriptor.ACCESS_METHOD_OID,
            operators.sqlName(),
            Namespace.CATALOG.oid(),
            Role.BOOTSTRAP_OID,
            defaultFor(type),
            type.oid(),
            false,
            0
        };
    }

    private static @Nullable Object[] family(DataType type) {
        return new @Nullable Object[] {
            OID_OFFSET + type.oid(),
            IndexDescriptor.ACCESS_METHOD_OID,
            name(type),
            Namespace.CATALOG.oid(),
            Role.BOOTSTRAP_OID
        };
    }
}
