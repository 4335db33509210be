package rubus.executor.syntax.tree;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Timing;
import rubus.catalog.schema.TriggerDescriptor;

/// A statement that creates, changes or removes a trigger.
public sealed interface TriggerCommand {
    String name();

    QualifiedName table();

    /// `OLD TABLE AS name` or `NEW TABLE AS name`.
    record Transition(boolean isNew, String name) {}

    /// CREATE TRIGGER.
    ///
    /// @param columns those after UPDATE OF
    /// @param timing null unless it is a constraint trigger
    /// @param referenced the table after FROM
    record Create(
            boolean replaces,
            String name,
            QualifiedName table,
            TriggerDescriptor.Moment moment,
            Set<TriggerDescriptor.Event> events,
            List<Identifier> columns,
            @Nullable Timing timing,
            @Nullable QualifiedName referenced,
            List<Transition> transitions,
            boolean forEachRow,
            @Nullable ValueExpression condition,
            QualifiedName function,
            List<String> arguments)
            implements TriggerCommand {}

    record Rename(String name, QualifiedName table, String newName) implements TriggerCommand {}

    record Drop(String name, QualifiedName table, boolean ifExists, boolean cascade) implements TriggerCommand {}

    record Comment(
            String name, QualifiedName table, @Nullable String text) implements TriggerCommand {}

    default String tag() {
        return switch (this) {
            case Create _ -> "CREATE TRIGGER";
            case Rename _ -> "ALTER TRIGGER";
            case Drop _ -> "DROP TRIGGER";
            case Comment _ -> "COMMENT";
        };
    }
}
