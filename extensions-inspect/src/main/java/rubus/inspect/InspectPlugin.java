package rubus.inspect;

import java.util.List;
import rubus.catalog.plugin.Extension;
import rubus.catalog.plugin.Plugin;
import rubus.inspect.freespace.FreeSpaceFunctions;
import rubus.inspect.page.BTreePageFunctions;
import rubus.inspect.page.HeapPageFunctions;
import rubus.inspect.page.RawPageFunctions;
import rubus.inspect.visibility.VisibilityFunctions;

/// Adds `pageinspect`, `pg_visibility` and `pg_freespacemap` to a server.
public final class InspectPlugin implements Plugin {
    @Override
    public List<Class<?>> functions() {
        return List.of(
                RawPageFunctions.class,
                HeapPageFunctions.class,
                BTreePageFunctions.class,
                VisibilityFunctions.class,
                FreeSpaceFunctions.class);
    }

    @Override
    public List<Extension> extensions() {
        return List.of(
                new Extension("pageinspect", "1.11", "inspect the contents of database pages at a low level"),
                new Extension("pg_visibility", "1.2", "examine the visibility map (VM) and page-level visibility info"),
                new Extension("pg_freespacemap", "1.2", "examine the free space map (FSM)"));
    }
}
