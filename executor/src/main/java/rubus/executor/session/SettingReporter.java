package rubus.executor.session;

import java.util.List;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.Settings;

/// Tells the client the values of the settings that it keeps track of, whenever they differ from what it last heard.
final class SettingReporter {
    private final Settings settings;
    private final Frontend frontend;
    private final List<Setting<?>> reported;
    private final String[] told;
    private long toldVersion = -1;

    SettingReporter(Settings settings, Frontend frontend) {
        this.settings = settings;
        this.frontend = frontend;
        this.reported = settings.having(Setting.Trait.REPORTED);
        this.told = new String[reported.size()];
    }

    void reportChanges() {
        if (toldVersion == settings.version()) {
            return;
        }
        toldVersion = settings.version();
        for (int i = 0; i < told.length; i++) {
            String value = settings.show(reported.get(i));
            if (!value.equals(told[i])) {
                told[i] = value;
                frontend.settingChanged(reported.get(i).name(), value);
            }
        }
    }
}
