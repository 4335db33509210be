package rubus.catalog.system;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.generated.TypeCatalogs;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.user.DomainType;

/// The catalogs of users' types, and the rows that stand for a type. [TypeReader] is the inverse.
final class TypeRows {
    static final SystemRelation TYPE = TypeCatalogs.TYPE
            .withUniqueIndex(2703, "pg_type_oid_index", "oid")
            .withUniqueIndex(2704, "pg_type_typname_nsp_index", "typname", "typnamespace")
            .withToast(4171);

    static final SystemRelation ENUM = SystemRelation.table(
                    3501, "pg_enum", "oid oid, enumtypid oid, enumsortorder float4, enumlabel name")
            .withUniqueIndex(3502, "pg_enum_oid_index", "oid")
            .withUniqueIndex(3503, "pg_enum_typid_label_index", "enumtypid", "enumlabel");

    /// The number that stands for each label in stored values.
    static final SystemRelation ENUM_RANK = SystemRelation.table(7500, "gp_enum_rank", "enumoid oid, rank int8")
            .withUniqueIndex(7501, "gp_enum_rank_index", "enumoid");

    private TypeRows() {}

    /// The rows for a type and its body. Those of a composite type's fields belong to its relation.
    static List<SystemRow> of(TypeDefinition definition) {
        SystemRow head = TypeCatalogs.row(TYPE, definition.type())
                .set("typname", definition.name())
                .set("typnamespace", definition.namespace().oid())
                .set("typowner", definition.owner());
        List<SystemRow> rows = new ArrayList<>(List.of(head));
        switch (definition.body()) {
            case null -> {}
            case TypeBody.Fields fields -> head.set("typtype", 'c').set("typrelid", fields.relation());
            case TypeBody.Labels labels -> {
                head.set("typtype", 'e');
                labels.inOrder().forEach(label -> addLabel(definition, label, rows));
            }
            case TypeBody.Rules rules -> {
                SqlType parent = ((DomainType) definition.type()).parent();
                head.set("typtype", 'd')
                        .set("typbasetype", parent.type().oid())
                        .set("typtypmod", parent.typmod())
                        .set("typndims", parent.type().elementType() == null ? 0 : 1)
                        .set("typnotnull", rules.notNull());
                if (rules.defaultValue() instanceof TypeBody.Default(String stored, String shown)) {
                    head.set("typdefaultbin", stored).set("typdefault", shown);
                }
                rules.checks().forEach(check -> rows.add(check(definition, check)));
            }
        }
        return rows;
    }

    /// What a type, its constraints and the relation of a composite type depend on.
    ///
    /// @param relation the one whose row type it is, if any
    static List<Dependency> dependencies(TypeDefinition definition, @Nullable Relation relation) {
        ObjectAddress self = ObjectAddress.Kind.TYPE.address(definition.oid());
        DataType element = definition.type().elementType();
        if (element != null) {
            return List.of(
                    new Dependency(self, ObjectAddress.Kind.TYPE.address(element.oid()), Dependency.Strength.INTERNAL));
        }
        if (relation != null && relation.kind() != RelationKind.COMPOSITE_TYPE) {
            return List.of(
                    new Dependency(self, ObjectAddress.ofRelation(relation.oid()), Dependency.Strength.INTERNAL));
        }
        List<Dependency> all = new ArrayList<>();
        all.add(new Dependency(
                self, ObjectAddress.Kind.SCHEMA.address(definition.namespace().oid()), Dependency.Strength.NORMAL));
        if (relation != null) {
            all.add(new Dependency(ObjectAddress.ofRelation(relation.oid()), self, Dependency.Strength.INTERNAL));
        }
        if (definition.body() instanceof TypeBody.Rules rules) {
            DataType parent = ((DomainType) definition.type()).parent().type();
            if (parent.isUserDefined()) {
                all.add(new Dependency(
                        self, ObjectAddress.Kind.TYPE.address(parent.oid()), Dependency.Strength.NORMAL));
            }
            if (rules.defaultValue() != null) {
                addNamed(self, rules.defaultValue().stored(), all);
            }
            for (TypeBody.Check check : rules.checks()) {
                ObjectAddress constraint = ObjectAddress.Kind.CONSTRAINT.address(check.oid());
                all.add(new Dependency(constraint, self, Dependency.Strength.AUTOMATIC));
                addNamed(constraint, check.condition(), all);
            }
        }
        return all.stream().distinct().toList();
    }

    private static void addNamed(ObjectAddress dependent, String expression, List<Dependency> all) {
        new StoredExpression(expression)
                .objects()
                .forEach(object -> all.add(new Dependency(dependent, object, Dependency.Strength.NORMAL)));
    }

    private static void addLabel(TypeDefinition type, TypeBody.Label label, List<SystemRow> rows) {
        rows.add(new SystemRow(ENUM)
                .set("oid", label.oid())
                .set("enumtypid", type.oid())
                .set("enumsortorder", label.sortOrder())
                .set("enumlabel", label.text()));
        rows.add(new SystemRow(ENUM_RANK).set("enumoid", label.oid()).set("rank", label.rank()));
    }

    private static SystemRow check(TypeDefinition domain, TypeBody.Check check) {
        return new SystemRow(CatalogTables.CONSTRAINT)
                .set("oid", check.oid())
                .set("conname", check.name())
                .set("connamespace", domain.namespace().oid())
                .set("contype", 'c')
                .set("convalidated", check.validated())
                .set("contypid", domain.oid())
                .set("confupdtype", ' ')
                .set("confdeltype", ' ')
                .set("confmatchtype", ' ')
                .set("conislocal", true)
                .set("conbin", check.condition());
    }
}
