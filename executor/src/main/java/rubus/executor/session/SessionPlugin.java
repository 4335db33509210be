package rubus.executor.session;

import java.util.List;
import rubus.catalog.plugin.Plugin;
import rubus.catalog.plugin.SystemRelation;

/// The functions and views through which SQL sees sessions and their settings.
final class SessionPlugin implements Plugin {
    @Override
    public List<Class<?>> functions() {
        return List.of(SessionFunctions.class);
    }

    @Override
    public List<SystemRelation> relations() {
        return List.of(
                SessionViews.SETTINGS, SessionViews.ACTIVITY, SessionViews.CURSORS, SessionViews.PREPARED_STATEMENTS);
    }
}
