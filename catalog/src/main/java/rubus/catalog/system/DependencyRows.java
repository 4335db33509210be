package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.Dependency.Strength;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.ObjectAddress.Kind;
import rubus.catalog.schema.Partitioning;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SequenceDefinition;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.type.DataType;
import rubus.storage.transaction.Snapshot;

/// Works out the rows of `pg_depend` that a definition implies, and reads them back.
final class DependencyRows {
    private final TableDefinition table;
    private final ObjectAddress self;
    private final List<SystemRow> rows = new ArrayList<>();

    private DependencyRows(TableDefinition table) {
        this.table = table;
        this.self = ObjectAddress.ofRelation(table.oid());
    }

    static List<SystemRow> of(TableDefinition table) {
        return table.relation().isBuiltIn() ? List.of() : new DependencyRows(table).render();
    }

    static SystemRow of(ObjectAddress dependent, ObjectAddress referenced, Strength strength) {
        return new SystemRow(CatalogTables.DEPENDENCY)
                .set("classid", dependent.kind().catalog())
                .set("objid", dependent.oid())
                .set("objsubid", dependent.column())
                .set("refclassid", referenced.kind().catalog())
                .set("refobjid", referenced.oid())
                .set("refobjsubid", referenced.column())
                .set("deptype", strength.code());
    }

    /// What depends on an object; for a whole table, on its columns too.
    static List<Dependency> on(ObjectAddress object, CatalogStore store, Snapshot snapshot) {
        return store
                .rows(
                        CatalogTables.DEPENDENCY,
                        snapshot,
                        "refclassid",
                        object.kind().catalog(),
                        object.oid())
                .stream()
                .map(DependencyRows::read)
                .filter(each -> object.column() == 0 || each.referenced().equals(object))
                .toList();
    }

    /// What an object depends on.
    static List<Dependency> from(ObjectAddress object, CatalogStore store, Snapshot snapshot) {
        return store
                .rows(
                        CatalogTables.DEPENDENCY,
                        snapshot,
                        "classid",
                        object.kind().catalog(),
                        object.oid(),
                        object.column())
                .stream()
                .map(DependencyRows::read)
                .toList();
    }

    private List<SystemRow> render() {
        if (!table.relation().kind().isDependent() && table.relation().kind() != RelationKind.COMPOSITE_TYPE) {
            add(self, Kind.SCHEMA.address(table.relation().namespace().oid()), Strength.NORMAL);
        }
        Stream.concat(Stream.ofNullable(table.toast()), table.sides().stream())
                .forEach(part -> add(ObjectAddress.ofRelation(part.oid()), self, Strength.INTERNAL));
        SequenceDefinition.Owner owner =
                table.sequence() == null ? null : table.sequence().owner();
        if (owner != null) {
            add(
                    self,
                    ObjectAddress.ofColumn(owner.table(), owner.column()),
                    owner.isIdentity() ? Strength.INTERNAL : Strength.AUTOMATIC);
        }

        table.columns().forEach(this::addType);
        table.columns().forEach(this::addDefault);
        table.indexes().forEach(this::addIndex);
        table.constraints().forEach(this::addConstraint);
        table.triggers().forEach(this::addTrigger);
        addPartitioning(table.partitioning());
        return rows;
    }

    private void addPartitioning(Partitioning partitioning) {
        if (partitioning.key() != null) {
            partitioning
                    .key()
                    .columns()
                    .forEach(column -> add(ObjectAddress.ofColumn(table.oid(), column), self, Strength.INTERNAL));
            partitioning.key().parts().forEach(part -> addNamed(self, part));
        }
        if (partitioning.parent() != 0) {
            add(self, ObjectAddress.ofRelation(partitioning.parent()), Strength.AUTOMATIC);
            table.indexes().forEach(index -> addOrigin(Kind.RELATION, index.oid(), partitioning.originOf(index.oid())));
            table.constraints()
                    .forEach(rule -> addOrigin(Kind.CONSTRAINT, rule.oid(), partitioning.originOf(rule.oid())));
            table.triggers().forEach(trigger -> addOrigin(Kind.TRIGGER, trigger.oid(), trigger.parent()));
        }
    }

    private void addOrigin(Kind kind, int oid, int origin) {
        if (origin != 0) {
            add(kind.address(oid), kind.address(origin), Strength.PARTITION);
        }
    }

    private void addType(ColumnDescriptor column) {
        DataType type = column.type().type();
        if (type.isUserDefined() && !column.dropped()) {
            add(ObjectAddress.ofColumn(table.oid(), column.index()), Kind.TYPE.address(type.oid()), Strength.NORMAL);
        }
    }

    private void addDefault(ColumnDescriptor column) {
        if (column.defaultValue() instanceof ColumnDefault.Declared(int oid, StoredExpression value)) {
            addOwnColumns(Kind.DEFAULT.address(oid), List.of(column.index()));
            addNamed(Kind.DEFAULT.address(oid), value);
        } else if (column.defaultValue() instanceof ColumnDefault.Generated(int oid, StoredExpression value)) {
            ObjectAddress address = Kind.DEFAULT.address(oid);
            add(address, ObjectAddress.ofColumn(table.oid(), column.index()), Strength.INTERNAL);
            value.columns().forEach(input -> add(address, ObjectAddress.ofColumn(table.oid(), input), Strength.NORMAL));
            addNamed(address, value);
        }
    }

    private void addIndex(IndexDescriptor index) {
        ObjectAddress address = ObjectAddress.ofRelation(index.oid());
        ConstraintDescriptor.Key key = table.constraintOf(index);
        if (key != null) {
            add(address, Kind.CONSTRAINT.address(key.oid()), Strength.INTERNAL);
        } else {
            addOwnColumns(address, index.mentionedColumns());
            index.traits().formulas().forEach(formula -> addNamed(address, formula));
        }
    }

    private void addConstraint(ConstraintDescriptor constraint) {
        ObjectAddress address = Kind.CONSTRAINT.address(constraint.oid());
        switch (constraint) {
            case ConstraintDescriptor.Key key ->
                addOwnColumns(address, requireNonNull(table.index(key.index())).mentionedColumns());
            case ConstraintDescriptor.Check check -> {
                addOwnColumns(address, check.condition().columns());
                addNamed(address, check.condition());
            }
            case ConstraintDescriptor.OfTrigger _ -> {}
            case ForeignKey key -> {
                addOwnColumns(address, key.child().columns());
                key.parent()
                        .columns()
                        .forEach(column ->
                                add(address, ObjectAddress.ofColumn(key.parent().table(), column), Strength.NORMAL));
                add(address, ObjectAddress.ofRelation(key.parentIndex()), Strength.NORMAL);
            }
        }
    }

    private void addTrigger(TriggerDescriptor trigger) {
        ObjectAddress address = Kind.TRIGGER.address(trigger.oid());
        TriggerDescriptor.Constraint constraint = trigger.constraint();
        add(address, self, Strength.AUTOMATIC);
        if (trigger.isInternal()) {
            add(address, Kind.CONSTRAINT.address(requireNonNull(constraint).oid()), Strength.AUTOMATIC);
            return;
        }
        add(address, Kind.ROUTINE.address(trigger.function()), Strength.NORMAL);
        trigger.mentionedColumns()
                .forEach(column -> add(address, ObjectAddress.ofColumn(table.oid(), column), Strength.NORMAL));
        if (trigger.condition() != null) {
            addNamed(address, trigger.condition());
        }
        if (constraint != null && table.constraint(constraint.oid()) != null) {
            add(Kind.CONSTRAINT.address(constraint.oid()), address, Strength.INTERNAL);
        }
        if (constraint != null && constraint.referenced() != 0 && constraint.referenced() != table.oid()) {
            add(address, ObjectAddress.ofRelation(constraint.referenced()), Strength.AUTOMATIC);
        }
    }

    private void addOwnColumns(ObjectAddress dependent, List<Integer> columns) {
        if (columns.isEmpty()) {
            add(dependent, self, Strength.AUTOMATIC);
        }
        columns.forEach(column -> add(dependent, ObjectAddress.ofColumn(table.oid(), column), Strength.AUTOMATIC));
    }

    private void addNamed(ObjectAddress dependent, StoredExpression expression) {
        expression.objects().forEach(object -> add(dependent, object, Strength.NORMAL));
    }

    private void add(ObjectAddress dependent, ObjectAddress referenced, Strength strength) {
        rows.add(of(dependent, referenced, strength));
    }

    private static Dependency read(SystemRow row) {
        return new Dependency(address(row, ""), address(row, "ref"), Strength.of(row.getChar("deptype")));
    }

    private static ObjectAddress address(SystemRow row, String prefix) {
        return new ObjectAddress(
                requireNonNull(Kind.listedIn(row.getInt(prefix + "classid"))),
                row.getInt(prefix + "objid"),
                row.getInt(prefix + "objsubid"));
    }
}
