package rubus.pax;

import java.util.List;
import rubus.catalog.plugin.Plugin;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.ViewerPanel;
import rubus.catalog.schema.Namespace;
import rubus.catalog.setting.ServerSettings;
import rubus.catalog.setting.Setting;
import rubus.catalog.type.DataType;
import rubus.pax.options.PaxSettings;
import rubus.storage.table.TableAccessMethod;

/// What PAX adds to a server.
public final class PaxPlugin implements Plugin {
    @Override
    public List<TableAccessMethod> accessMethods() {
        return List.of(new PaxAccessMethod());
    }

    @Override
    public List<DataType> types() {
        return List.of(StatisticsType.INSTANCE);
    }

    @Override
    public List<Class<?>> functions() {
        return List.of(PaxCatalogs.class);
    }

    @Override
    public List<Setting<?>> settings() {
        return ServerSettings.declaredIn(PaxSettings.class);
    }

    @Override
    public List<Namespace> namespaces() {
        return List.of(PaxCatalogs.SCHEMA);
    }

    @Override
    public List<SystemRelation> relations() {
        return List.of(PaxCatalogs.TABLES, PaxCatalogs.FAST_SEQUENCE);
    }

    @Override
    public List<ViewerPanel> viewerPanels() {
        return List.of(new ViewerPanel(PaxPlugin.class, "pax"));
    }
}
