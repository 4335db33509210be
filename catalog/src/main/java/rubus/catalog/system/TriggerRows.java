package rubus.catalog.system;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.Timing;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.catalog.schema.TriggerDescriptor.Moment;
import rubus.storage.transaction.Snapshot;

/// Turns triggers into rows of `pg_trigger` and back.
final class TriggerRows {
    static final SystemRelation TRIGGER = SystemRelation.table(2620, "pg_trigger", """
            oid oid, tgrelid oid, tgparentid oid, tgname name, tgfoid oid, tgtype int2, tgenabled char,
            tgisinternal bool, tgconstrrelid oid, tgconstrindid oid, tgconstraint oid, tgdeferrable bool,
            tginitdeferred bool, tgnargs int2, tgattr int2vector, tgargs bytea, tgqual pg_node_tree?,
            tgoldtable name?, tgnewtable name?""")
            .withUniqueIndex(2702, "pg_trigger_oid_index", "oid")
            .withUniqueIndex(2701, "pg_trigger_tgrelid_tgname_index", "tgrelid", "tgname")
            .withToast(2336);

    private static final int ROW_BIT = 1;

    private TriggerRows() {}

    static SystemRow of(TableDefinition table, TriggerDescriptor trigger) {
        TriggerDescriptor.Constraint constraint = Objects.requireNonNullElse(
                trigger.constraint(), new TriggerDescriptor.Constraint(0, Timing.NOT_DEFERRABLE, 0));
        return new SystemRow(TRIGGER)
                .set("oid", trigger.oid())
                .set("tgrelid", table.oid())
                .set("tgparentid", trigger.parent())
                .set("tgname", trigger.name())
                .set("tgfoid", trigger.function())
                .set(
                        "tgtype",
                        (trigger.forEachRow() ? ROW_BIT : 0)
                                + trigger.moment().bit()
                                + trigger.events().stream().mapToInt(Event::bit).sum())
                .set("tgenabled", trigger.firing().code())
                .set("tgisinternal", trigger.isInternal())
                .set("tgconstrrelid", constraint.referenced())
                .set("tgconstraint", constraint.oid())
                .set("tgdeferrable", constraint.timing().isDeferrable())
                .set("tginitdeferred", constraint.timing() == Timing.INITIALLY_DEFERRED)
                .set("tgnargs", trigger.arguments().size())
                .set("tgattr", DefinitionRows.numbers(trigger.columns()))
                .set(
                        "tgargs",
                        trigger.arguments().stream()
                                .map(argument -> argument + '\0')
                                .collect(Collectors.joining()))
                .set(
                        "tgqual",
                        trigger.condition() == null ? null : trigger.condition().text())
                .set("tgoldtable", trigger.oldTable())
                .set("tgnewtable", trigger.newTable());
    }

    /// A table's triggers, in order of name.
    static List<TriggerDescriptor> read(int table, CatalogStore store, Snapshot snapshot) {
        return store.rows(TRIGGER, snapshot, "tgrelid", table).stream()
                .map(TriggerRows::read)
                .toList();
    }

    private static TriggerDescriptor read(SystemRow row) {
        int type = row.getInt("tgtype");
        int constraint = row.getInt("tgconstraint");
        return new TriggerDescriptor(
                row.getInt("oid"),
                row.getString("tgname"),
                row.getInt("tgfoid"),
                List.of(row.getString("tgargs").split("\0", -1)).subList(0, row.getInt("tgnargs")),
                Stream.of(Moment.values())
                        .filter(moment -> (type & moment.bit()) != 0)
                        .findFirst()
                        .orElse(Moment.AFTER),
                (type & ROW_BIT) != 0,
                Stream.of(Event.values())
                        .filter(event -> (type & event.bit()) != 0)
                        .collect(Collectors.toUnmodifiableSet()),
                DefinitionReader.columnIndexes(row, "tgattr"),
                row.get("tgqual") == null ? null : new StoredExpression(row.getString("tgqual")),
                Objects.toString(row.get("tgoldtable"), null),
                Objects.toString(row.get("tgnewtable"), null),
                constraint == 0
                        ? null
                        : new TriggerDescriptor.Constraint(
                                constraint,
                                Timing.of(row.getBoolean("tgdeferrable"), row.getBoolean("tginitdeferred")),
                                row.getInt("tgconstrrelid")),
                Stream.of(TriggerDescriptor.Firing.values())
                        .filter(firing -> firing.code() == row.getChar("tgenabled"))
                        .findFirst()
                        .orElseThrow(),
                row.getInt("tgparentid"));
    }
}
