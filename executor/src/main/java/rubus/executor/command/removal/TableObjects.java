package rubus.executor.command.removal;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Dependencies;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.DistributionRules;
import rubus.storage.error.Notice;

/// Relations, and the columns, defaults and constraints in their definitions.
final class TableObjects implements ObjectClass {
    private final CommandContext context;
    private final Catalog catalog;

    TableObjects(CommandContext context) {
        this.context = context;
        this.catalog = context.catalog();
    }

    @Override
    public int holder(ObjectAddress object) {
        Dependencies dependencies = new Dependencies(context);
        Relation relation = object.kind() == ObjectAddress.Kind.RELATION ? catalog.relation(object.oid()) : null;
        return relation != null && relation.kind().isDependent()
                ? requireNonNull(dependencies.wholeOf(object)).oid()
                : dependencies.holderOf(object);
    }

    @Override
    public boolean goesWithHolder(ObjectAddress object) {
        return true;
    }

    @Override
    public @Nullable String describe(ObjectAddress object) {
        TableDescriptor table = catalog.describe(holder(object));
        if (table == null) {
            return null;
        }
        if (object.kind() == ObjectAddress.Kind.CONSTRAINT) {
            ConstraintDescriptor constraint = table.definition().constraint(object.oid());
            return constraint == null ? null : "constraint " + constraint.name() + " on " + describe(table.relation());
        }
        if (object.kind() == ObjectAddress.Kind.RELATION && object.column() == 0) {
            Relation relation = catalog.relation(object.oid());
            return relation == null ? null : describe(relation);
        }
        ColumnDescriptor column = column(object, table);
        String prefix = object.kind() == ObjectAddress.Kind.DEFAULT ? "default value for " : "";
        return column == null ? null : prefix + "column " + column.name() + " of " + describe(table.relation());
    }

    @Override
    public void remove(ObjectAddress object) {
        TableDescriptor table = catalog.describe(holder(object));
        if (table == null) {
            return;
        }
        CatalogEditor editor = new CatalogEditor(context);
        TableDefinition definition = table.definition();
        if (object.equals(ObjectAddress.ofRelation(table.oid()))) {
            context.requireNotInUse(table.oid(), table.name(), "DROP TABLE");
            editor.drop(table);
        } else if (object.kind() == ObjectAddress.Kind.CONSTRAINT) {
            editor.alter(table, definition.withoutConstraint(requireNonNull(definition.constraint(object.oid()))));
        } else if (object.kind() == ObjectAddress.Kind.DEFAULT) {
            editor.alter(
                    table,
                    definition.withColumn(requireNonNull(column(object, table)).withDefault(null)));
        } else if (object.column() == 0) {
            editor.alter(table, definition.withoutIndex(object.oid()));
        } else {
            editor.alter(table, withoutColumn(definition, requireNonNull(column(object, table))));
        }
    }

    private String describe(Relation relation) {
        return relation.kind().noun() + " " + catalog.displayName(relation);
    }

    /// The values stay in the rows until those are next written.
    private TableDefinition withoutColumn(TableDefinition table, ColumnDescriptor column) {
        TableDefinition narrowed = table.withColumn(column.asDropped());
        if (!table.distribution().rule().columns().contains(column.index())) {
            return narrowed;
        }
        if (!table.distribution().isDefault()) {
            context.notice(Notice.notice(
                    "dropping a column that is part of the distribution policy forces a random distribution policy"));
        }
        return narrowed.withDistribution(new DistributionRules(context.engine().segmentCount()).withoutKey(narrowed));
    }

    /// The column that an object is, or is the default of.
    private static @Nullable ColumnDescriptor column(ObjectAddress object, TableDescriptor table) {
        return table.liveColumns().stream()
                .filter(column -> object.kind() == ObjectAddress.Kind.DEFAULT
                        ? column.defaultValue() != null && column.defaultValue().oid() == object.oid()
                        : column.number() == object.column())
                .findFirst()
                .orElse(null);
    }
}
