package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.catalog.type.user.DomainType;
import rubus.catalog.type.user.EnumType;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Bytes;

/// Reads users' types from the catalog tables, under one snapshot.
record TypeReader(CatalogStore store, Snapshot snapshot) {
    /// The row type of a built-in relation is not stored. Its OID is the relation's plus this, and its array type's
    /// plus twice this.
    private static final int BUILT_IN_ROWS = 0x3000_0000;

    static int builtInRowType(int relation) {
        return BUILT_IN_ROWS + relation;
    }

    /// Any type, built in or not.
    @Nullable
    DataType type(int oid) {
        if (!DataType.isUserDefined(oid)) {
            return store.builtIns().types().byOid(oid);
        }
        SystemRow row = row(oid);
        return row == null ? null : instance(row);
    }

    @Nullable
    TypeDefinition definition(int oid) {
        SystemRow row = row(oid);
        return row == null ? null : definition(row);
    }

    /// The OID of the type with a name, or 0.
    int oid(int namespace, String name) {
        SystemRow row = store.row(TypeRows.TYPE, snapshot, "typname", name, namespace);
        return row == null ? 0 : row.getInt("oid");
    }

    /// The OID of a relation's row type, or 0.
    int rowTypeOid(int relation) {
        SystemRow row = store.row(CatalogTables.CLASS, snapshot, "oid", relation);
        return row == null ? 0 : row.getInt("reltype");
    }

    /// The OID of the domain that has a constraint, or 0.
    int constrainedBy(int constraint) {
        SystemRow row = store.row(CatalogTables.CONSTRAINT, snapshot, "oid", constraint);
        return row == null ? 0 : row.getInt("contypid");
    }

    private @Nullable SystemRow row(int oid) {
        Relation relation = store.builtIns().relation(oid % BUILT_IN_ROWS);
        if (relation == null || oid < BUILT_IN_ROWS) {
            return store.row(TypeRows.TYPE, snapshot, "oid", oid);
        }
        int rowType = builtInRowType(relation.oid());
        SystemRow row = new SystemRow(TypeRows.TYPE)
                .set("oid", oid)
                .set("typnamespace", relation.namespace().oid())
                .set("typowner", relation.owner());
        return oid == rowType
                ? row.set("typname", relation.name())
                        .set("typtype", (int) 'c')
                        .set("typrelid", relation.oid())
                        .set("typarray", oid + BUILT_IN_ROWS)
                : row.set("typname", "_" + relation.name()).set("typelem", rowType);
    }

    private TypeDefinition definition(SystemRow row) {
        int oid = row.getInt("oid");
        TypeBody body = switch (row.getChar("typtype")) {
            case 'e' -> labels(oid);
            case 'd' -> rules(row);
            case 'c' -> fields(row.getInt("typrelid"));
            default -> null;
        };
        Namespace namespace = new DefinitionReader(store, snapshot).namespace(row.getInt("typnamespace"));
        return new TypeDefinition(instance(row), namespace, row.getString("typname"), row.getInt("typowner"), body);
    }

    private DataType instance(SystemRow row) {
        if (row.getInt("typelem") != 0) {
            return Types.arrayOf(requireNonNull(type(row.getInt("typelem"))));
        }
        char kind = row.getChar("typtype");
        SqlType parent = kind == 'd'
                ? new SqlType(requireNonNull(type(row.getInt("typbasetype"))), row.getInt("typtypmod"))
                : null;
        TypeCategory category =
                parent != null ? parent.type().category() : kind == 'e' ? TypeCategory.ENUM : TypeCategory.COMPOSITE;
        TypeName name = TypeName.ofUser(row.getInt("oid"), row.getString("typname"), row.getInt("typarray"), category);
        DataType type = store.userTypes().get(name.oid(), _ -> {
            if (parent != null) {
                return new DomainType(name, parent);
            }
            return kind == 'e' ? new EnumType(name) : new CompositeType(name);
        });
        type.rename(name);
        return type;
    }

    private TypeBody labels(int type) {
        return new TypeBody.Labels(store.rows(TypeRows.ENUM, snapshot, "enumtypid", type).stream()
                .map(row -> new TypeBody.Label(
                        row.getInt("oid"), Bytes.of(row.getString("enumlabel")), rank(row.getInt("oid")), (float)
                                row.getDouble("enumsortorder")))
                .toList());
    }

    private long rank(int label) {
        SystemRow row = requireNonNull(store.row(TypeRows.ENUM_RANK, snapshot, "enumoid", label));
        return (Long) requireNonNull(row.get("rank"));
    }

    private TypeBody rules(SystemRow domain) {
        List<TypeBody.Check> checks =
                store.rows(CatalogTables.CONSTRAINT, snapshot, "conrelid", 0, domain.getInt("oid")).stream()
                        .map(row -> new TypeBody.Check(
                                row.getInt("oid"),
                                row.getString("conname"),
                                row.getString("conbin"),
                                row.getBoolean("convalidated")))
                        .toList();
        TypeBody.Default value = domain.get("typdefaultbin") == null
                ? null
                : new TypeBody.Default(domain.getString("typdefaultbin"), domain.getString("typdefault"));
        return new TypeBody.Rules(domain.getBoolean("typnotnull"), value, checks);
    }

    private TypeBody fields(int relation) {
        TableDefinition builtIn = store.builtIns().definition(relation);
        if (builtIn != null) {
            return new TypeBody.Fields(
                    relation,
                    builtIn.columns().stream()
                            .map(column -> new RowField(column.name(), column.type()))
                            .toList(),
                    builtIn.columns().stream().map(ColumnDescriptor::number).toList());
        }
        List<SystemRow> live = store.rows(CatalogTables.ATTRIBUTE, snapshot, "attrelid", relation).stream()
                .filter(row -> row.getInt("attnum") > 0 && !row.getBoolean("attisdropped"))
                .toList();
        List<RowField> fields = live.stream()
                .map(row -> new RowField(
                        row.getString("attname"),
                        new SqlType(requireNonNull(type(row.getInt("atttypid"))), row.getInt("atttypmod"))))
                .toList();
        return new TypeBody.Fields(
                relation, fields, live.stream().map(row -> row.getInt("attnum")).toList());
    }
}
