package rubus.executor.session;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.plugin.Plugin;
import rubus.catalog.plugin.SystemRelation;
import rubus.executor.access.AccessViews;
import rubus.executor.deparse.ExpressionFunctions;
import rubus.executor.deparse.PartitionText;
import rubus.executor.deparse.RoutineText;
import rubus.executor.deparse.TriggerText;
import rubus.executor.function.transaction.TransactionViews;

/// The functions and views through which SQL sees sessions and their settings.
final class SessionPlugin implements Plugin {
    @Override
    public List<Class<?>> functions() {
        return List.of(
                SessionFunctions.class,
                ConnectionFunctions.class,
                ChannelFunctions.class,
                CursorFunctions.class,
                ExpressionFunctions.class,
                PartitionText.class,
                RoutineText.class,
                TriggerText.class);
    }

    @Override
    public List<SystemRelation> relations() {
        return Stream.of(
                        AccessViews.ALL.stream(),
                        ProgressViews.ALL.stream(),
                        Stream.of(
                                SessionViews.SETTINGS,
                                SessionViews.ACTIVITY,
                                SessionViews.TLS,
                                SessionViews.CURSORS,
                                SessionViews.PREPARED_STATEMENTS),
                        TransactionViews.ALL.stream())
                .flatMap(views -> views)
                .toList();
    }
}
