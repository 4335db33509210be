package rubus.catalog.plugin;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/// The plug-ins of one server.
public record Plugins(List<Plugin> members) {
    /// The given plug-ins, and then those on the class path.
    public static Plugins load(Plugin... builtIn) {
        List<Plugin> members = new ArrayList<>(List.of(builtIn));
        ServiceLoader.load(Plugin.class).forEach(members::add);
        return new Plugins(List.copyOf(members));
    }

    /// All their declarations of one kind, as in `plugins.all(Plugin::types)`.
    public <T> List<T> all(java.util.function.Function<Plugin, List<T>> kind) {
        return members.stream().flatMap(plugin -> kind.apply(plugin).stream()).toList();
    }

    /// The plug-in of a class that is known to have been loaded.
    public <T extends Plugin> T member(Class<T> kind) {
        return members.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst()
                .orElseThrow();
    }
}
