package rubus.executor.command.removal;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.system.Dependencies;
import rubus.executor.command.common.CommandContext;

/// The rule of each view, which stands for its query in `pg_depend`.
record RuleObjects(CommandContext context) implements ObjectClass {
    @Override
    public int holder(ObjectAddress rule) {
        return new Dependencies(context).holderOf(rule);
    }

    @Override
    public @Nullable String describe(ObjectAddress rule) {
        Relation view = context.catalog().relation(holder(rule));
        return view == null
                ? null
                : "rule " + ViewQuery.RULE_NAME + " on " + view.kind().noun() + " "
                        + context.catalog().displayName(view);
    }

    /// A rule is a part of its view's definition, which is dropped next.
    @Override
    public void remove(ObjectAddress rule) {}
}
