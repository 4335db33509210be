package rubus.catalog.plugin;

/// A plug-in's part of the storage viewer: the resources `viewer/NAME.js` and `viewer/NAME.sql` beside a class.
///
/// The script calls `viewer.panel` for the access methods that it can draw. The SQL file has the only queries that it
/// can run, each after a line `-- name: NAME`.
public record ViewerPanel(Class<?> owner, String name) {
    public String script() {
        return Resources.text(owner, "viewer/" + name + ".js");
    }

    public String queries() {
        return Resources.text(owner, "viewer/" + name + ".sql");
    }
}
