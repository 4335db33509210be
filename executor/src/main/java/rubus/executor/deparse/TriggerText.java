package rubus.executor.deparse;

import static rubus.catalog.function.Volatility.STABLE;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.Timing;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.catalog.system.Dependencies;
import rubus.catalog.type.Keywords;
import rubus.executor.function.catalog.FunctionNames;

/// The functions that tell about triggers.
public final class TriggerText {
    private TriggerText() {}

    @ScalarFunction(name = "pg_trigger_depth", returns = "int4", volatility = STABLE)
    static int depth(FunctionContext context) {
        return context.routines().triggerDepth();
    }

    @ScalarFunction(
            name = "pg_get_triggerdef",
            arguments = {"oid", "pretty bool = false"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String definition(FunctionContext context, int oid, boolean pretty) {
        Catalog catalog = context.catalog();
        TableDefinition table =
                catalog.definition(new Dependencies(context).holderOf(ObjectAddress.Kind.TRIGGER.address(oid)));
        TriggerDescriptor trigger = table == null ? null : table.trigger(oid);
        if (table == null || trigger == null) {
            return null;
        }
        TriggerDescriptor.Constraint constraint = trigger.constraint();
        StringBuilder text = new StringBuilder(constraint == null ? "CREATE TRIGGER " : "CREATE CONSTRAINT TRIGGER ")
                .append(Keywords.quoteIdentifier(trigger.name()));
        if (trigger.isInternal()) {
            return text.toString();
        }
        text.append(' ')
                .append(trigger.moment().sql())
                .append(' ')
                .append(events(trigger, table))
                .append(" ON ")
                .append(
                        pretty
                                ? catalog.displayName(table.relation())
                                : table.relation().qualifiedName());
        if (constraint != null) {
            Relation referenced = catalog.relation(constraint.referenced());
            text.append(referenced == null ? "" : " FROM " + catalog.displayName(referenced))
                    .append(constraint.timing().isDeferrable() ? " DEFERRABLE" : " NOT DEFERRABLE")
                    .append(
                            constraint.timing() == Timing.INITIALLY_DEFERRED
                                    ? " INITIALLY DEFERRED"
                                    : " INITIALLY IMMEDIATE");
        }
        String transitions = transition("OLD", trigger.oldTable()) + transition("NEW", trigger.newTable());
        text.append(transitions.isEmpty() ? "" : " REFERENCING" + transitions)
                .append(trigger.forEachRow() ? " FOR EACH ROW" : " FOR EACH STATEMENT");
        if (trigger.condition() != null) {
            text.append(" WHEN (")
                    .append(new StoredExpressions(context).showTriggerCondition(trigger.condition(), table, pretty))
                    .append(')');
        }
        String function = FunctionNames.byOid(context, trigger.function())
                .map(signature -> FunctionNames.signature(context, signature))
                .orElse("()");
        return text.append(" EXECUTE FUNCTION ")
                .append(function, 0, function.length() - 1)
                .append(trigger.arguments().stream()
                        .map(DefinitionText::literal)
                        .collect(Collectors.joining(", ")))
                .append(')')
                .toString();
    }

    private static String events(TriggerDescriptor trigger, TableDefinition table) {
        String columns = trigger.columns().stream()
                .map(column -> DefinitionText.column(table, column))
                .collect(Collectors.joining(", "));
        return trigger.events().stream()
                .sorted()
                .map(event -> event == Event.UPDATE && !columns.isEmpty() ? "UPDATE OF " + columns : event.name())
                .collect(Collectors.joining(" OR "));
    }

    private static String transition(String image, @Nullable String name) {
        return name == null ? "" : " " + image + " TABLE AS " + Keywords.quoteIdentifier(name);
    }
}
