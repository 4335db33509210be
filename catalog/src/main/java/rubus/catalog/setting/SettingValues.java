package rubus.catalog.setting;

/// The values that hold somewhere: for the whole server, or in one session.
public interface SettingValues {
    /// Cheap enough to call for every statement or batch.
    <T> T get(Setting<T> setting);

    /// The value as `SHOW` prints it.
    default <T> String show(Setting<T> setting) {
        return setting.type().show(get(setting));
    }
}
