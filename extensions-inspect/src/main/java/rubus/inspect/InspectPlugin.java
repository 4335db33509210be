package rubus.inspect;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.plugin.Extension;
import rubus.catalog.plugin.Plugin;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.ViewerPanel;
import rubus.catalog.schema.Namespace;
import rubus.inspect.freespace.FreeSpaceFunctions;
import rubus.inspect.page.BTreePageFunctions;
import rubus.inspect.page.HeapPageFunctions;
import rubus.inspect.page.RawPageFunctions;
import rubus.inspect.toolkit.Toolkit;
import rubus.inspect.visibility.VisibilityFunctions;

/// Adds `pageinspect`, `pg_visibility`, `pg_freespacemap` and `gp_toolkit` to a server.
public final class InspectPlugin implements Plugin {
    @Override
    public List<Class<?>> functions() {
        Stream<Class<?>> pages = Stream.of(
                RawPageFunctions.class,
                HeapPageFunctions.class,
                BTreePageFunctions.class,
                VisibilityFunctions.class,
                FreeSpaceFunctions.class);
        return Stream.concat(pages, Toolkit.FUNCTIONS.stream()).toList();
    }

    @Override
    public List<Namespace> namespaces() {
        return List.of(Toolkit.SCHEMA);
    }

    @Override
    public List<SystemRelation> relations() {
        return Toolkit.views();
    }

    @Override
    public List<Extension> extensions() {
        return List.of(
                new Extension("pageinspect", "1.11", "inspect the contents of database pages at a low level"),
                new Extension("pg_visibility", "1.2", "examine the visibility map (VM) and page-level visibility info"),
                new Extension("pg_freespacemap", "1.2", "examine the free space map (FSM)"),
                new Extension(
                        "gp_toolkit",
                        "1.0",
                        "examine the files, sizes, bloat and skew of tables",
                        new Extension.Installation(Toolkit.EXTENSION_OID, Toolkit.SCHEMA)));
    }

    @Override
    public List<ViewerPanel> viewerPanels() {
        return List.of(
                new ViewerPanel(InspectPlugin.class, "heap"), new ViewerPanel(InspectPlugin.class, "append-optimized"));
    }
}
