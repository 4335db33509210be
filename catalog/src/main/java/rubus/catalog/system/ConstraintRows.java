package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.Timing;

/// Turns constraints into rows of `pg_constraint` and back.
final class ConstraintRows {
    private ConstraintRows() {}

    static SystemRow of(TableDefinition table, ConstraintDescriptor constraint) {
        SystemRow row = new SystemRow(CatalogTables.CONSTRAINT)
                .set("oid", constraint.oid())
                .set("conname", constraint.name())
                .set("connamespace", table.relation().namespace().oid())
                .set("convalidated", constraint.isValid())
                .set("conrelid", table.oid())
                .set("confupdtype", ' ')
                .set("confdeltype", ' ')
                .set("confmatchtype", ' ')
                .set("conislocal", true)
                .set("connoinherit", !(constraint instanceof ConstraintDescriptor.Check));
        return switch (constraint) {
            case ConstraintDescriptor.Key key -> {
                IndexDescriptor index = requireNonNull(table.index(key.index()));
                yield row.set("contype", index.primary() ? 'p' : 'u')
                        .set("conindid", index.oid())
                        .set("condeferrable", index.traits().timing().isDeferrable())
                        .set("condeferred", index.traits().timing() == Timing.INITIALLY_DEFERRED)
                        .set("conkey", numbers(index.columns()));
            }
            case ConstraintDescriptor.Check check ->
                row.set("contype", 'c')
                        .set("conkey", numbers(check.condition().columns()))
                        .set("conbin", check.condition().text());
            case ConstraintDescriptor.OfTrigger trigger ->
                row.set("contype", 't')
                        .set("condeferrable", trigger.timing().isDeferrable())
                        .set("condeferred", trigger.timing() == Timing.INITIALLY_DEFERRED);
            case ForeignKey key ->
                row.set("contype", 'f')
                        .set("condeferrable", key.timing().isDeferrable())
                        .set("condeferred", key.timing() == Timing.INITIALLY_DEFERRED)
                        .set("conindid", key.parentIndex())
                        .set("confrelid", key.parent().table())
                        .set("confupdtype", key.onUpdate().code())
                        .set("confdeltype", key.onDelete().code())
                        .set("confmatchtype", key.matchFull() ? 'f' : 's')
                        .set("conkey", numbers(key.child().columns()))
                        .set("confkey", numbers(key.parent().columns()))
                        .set("confdelsetcols", numbers(key.resetColumns()));
        };
    }

    static ConstraintDescriptor read(SystemRow row) {
        int oid = row.getInt("oid");
        String name = row.getString("conname");
        List<Integer> columns = DefinitionReader.columnIndexes(row, "conkey");
        boolean valid = row.getBoolean("convalidated");
        return switch (row.getChar("contype")) {
            case 'c' -> new ConstraintDescriptor.Check(oid, name, new StoredExpression(row.getString("conbin")), valid);
            case 't' -> new ConstraintDescriptor.OfTrigger(oid, name, timing(row));
            case 'f' ->
                new ForeignKey(
                        oid,
                        name,
                        new ForeignKey.Side(row.getInt("conrelid"), columns),
                        new ForeignKey.Side(row.getInt("confrelid"), DefinitionReader.columnIndexes(row, "confkey")),
                        row.getInt("conindid"),
                        row.getChar("confmatchtype") == 'f',
                        ForeignKey.Action.of(row.getChar("confupdtype")),
                        ForeignKey.Action.of(row.getChar("confdeltype")),
                        DefinitionReader.columnIndexes(row, "confdelsetcols"),
                        timing(row),
                        valid);
            default -> new ConstraintDescriptor.Key(oid, name, row.getInt("conindid"));
        };
    }

    static Timing timing(SystemRow row) {
        return Timing.of(row.getBoolean("condeferrable"), row.getBoolean("condeferred"));
    }

    private static @Nullable List<Integer> numbers(List<Integer> columns) {
        return columns.isEmpty() ? null : DefinitionRows.numbers(columns);
    }
}
