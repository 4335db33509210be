package rubus.catalog.plugin;

import java.util.List;
import rubus.catalog.schema.Namespace;
import rubus.catalog.setting.Setting;
import rubus.catalog.type.DataType;
import rubus.storage.table.TableAccessMethod;

/// Additions to a server. An implementation that is listed in `META-INF/services` is found at start-up.
///
/// What a plug-in declares exists in every database and is not stored, so it needs no installing and no migration.
public interface Plugin {
    default List<TableAccessMethod> accessMethods() {
        return List.of();
    }

    default List<DataType> types() {
        return List.of();
    }

    /// Classes whose static methods are annotated as SQL functions.
    default List<Class<?>> functions() {
        return List.of();
    }

    default List<Setting<?>> settings() {
        return List.of();
    }

    /// Schemas for the plug-in's functions and relations.
    default List<Namespace> namespaces() {
        return List.of();
    }

    default List<SystemRelation> relations() {
        return List.of();
    }

    default List<Extension> extensions() {
        return List.of();
    }

    default List<ViewerPanel> viewerPanels() {
        return List.of();
    }
}
