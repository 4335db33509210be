package rubus.executor.command.relation;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_OBJECT_DEFINITION;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.HashSet;
import java.util.Set;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.catalog.schema.TriggerDescriptor.Moment;
import rubus.executor.syntax.tree.TriggerCommand;
import rubus.storage.error.SqlException;

/// Which triggers a relation may have.
final class TriggerRules {
    private TriggerRules() {}

    static void check(TriggerCommand.Create trigger, Relation relation) {
        checkKind(trigger, relation);
        if (trigger.forEachRow() && trigger.events().contains(Event.TRUNCATE)) {
            throw unsupported("TRUNCATE FOR EACH ROW triggers are not supported");
        }
        if (trigger.moment() == Moment.INSTEAD_OF
                && (!trigger.forEachRow()
                        || trigger.condition() != null
                        || !trigger.columns().isEmpty())) {
            throw unsupported("INSTEAD OF triggers "
                    + (!trigger.forEachRow()
                            ? "must be FOR EACH ROW"
                            : "cannot have " + (trigger.condition() != null ? "WHEN conditions" : "column lists")));
        }
        if (!trigger.transitions().isEmpty()) {
            checkTransitions(trigger, relation);
        }
    }

    private static void checkKind(TriggerCommand.Create trigger, Relation relation) {
        boolean isInstead = trigger.moment() == Moment.INSTEAD_OF;
        if (relation.kind() == RelationKind.VIEW) {
            if (trigger.forEachRow() && !isInstead) {
                throw wrongKind(relation, "Views cannot have row-level BEFORE or AFTER triggers.");
            }
            if (trigger.events().contains(Event.TRUNCATE)) {
                throw wrongKind(relation, "Views cannot have TRUNCATE triggers.");
            }
        } else if (relation.kind() != RelationKind.TABLE) {
            throw new SqlException(WRONG_OBJECT_TYPE, "relation \"" + relation.name() + "\" cannot have triggers")
                    .detail(relation.kind().notSupportedDetail());
        } else if (isInstead) {
            throw wrongKind(relation, "Tables cannot have INSTEAD OF triggers.");
        }
    }

    private static void checkTransitions(TriggerCommand.Create trigger, Relation relation) {
        if (relation.kind() == RelationKind.VIEW) {
            throw wrongKind(relation, "Triggers on views cannot have transition tables.");
        }
        if (trigger.moment() != Moment.AFTER) {
            throw invalid("transition table name can only be specified for an AFTER trigger");
        }
        if (trigger.events().contains(Event.TRUNCATE)) {
            throw unsupported("TRUNCATE triggers with transition tables are not supported");
        }
        if (trigger.events().size() > 1 || !trigger.columns().isEmpty()) {
            throw unsupported("transition tables cannot be specified for triggers with "
                    + (trigger.events().size() > 1 ? "more than one event" : "column lists"));
        }
        Set<Boolean> images = new HashSet<>();
        Set<String> names = new HashSet<>();
        for (TriggerCommand.Transition table : trigger.transitions()) {
            String clause = table.isNew() ? "NEW TABLE" : "OLD TABLE";
            if (trigger.events().contains(table.isNew() ? Event.DELETE : Event.INSERT)) {
                throw invalid(clause + " can only be specified for " + (table.isNew() ? "an INSERT" : "a DELETE")
                        + " or UPDATE trigger");
            }
            if (!images.add(table.isNew())) {
                throw invalid(clause + " cannot be specified multiple times");
            }
            if (!names.add(table.name())) {
                throw invalid("OLD TABLE name and NEW TABLE name cannot be the same");
            }
        }
    }

    private static SqlException wrongKind(Relation relation, String detail) {
        return new SqlException(
                        WRONG_OBJECT_TYPE,
                        "\"" + relation.name() + "\" is " + relation.kind().withArticle())
                .detail(detail);
    }

    private static SqlException unsupported(String message) {
        return new SqlException(FEATURE_NOT_SUPPORTED, message);
    }

    private static SqlException invalid(String message) {
        return new SqlException(INVALID_OBJECT_DEFINITION, message);
    }
}
