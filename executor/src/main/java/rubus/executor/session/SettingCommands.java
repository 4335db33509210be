package rubus.executor.session;

import static rubus.catalog.setting.ClientSettings.ROLE;
import static rubus.catalog.setting.ClientSettings.SESSION_AUTHORIZATION;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.Settings;
import rubus.catalog.system.Sequences;
import rubus.executor.command.common.SettingTexts;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Plans;
import rubus.executor.session.statement.Result;
import rubus.executor.syntax.tree.ChannelCommand;
import rubus.executor.syntax.tree.SettingCommand;
import rubus.executor.syntax.tree.SettingCommand.Discarded;
import rubus.executor.syntax.tree.SettingCommand.Value;

/// SET, RESET, SHOW and DISCARD.
record SettingCommands(SessionContext context, Settings settings, Plans plans) {
    Result run(SettingCommand command) {
        return switch (command) {
            case SettingCommand.Set(String name, List<Value> values, boolean local) ->
                set(name, setting -> values.isEmpty() ? null : SettingTexts.of(setting, values), local);
            case SettingCommand.SetCurrent(String name, boolean local) -> set(name, settings::show, local);
            case SettingCommand.Reset reset -> reset(reset.name());
            case SettingCommand.Show show -> Result.rows("SHOW", columns(show), rows(show.name()));
            case SettingCommand.Discard(Discarded what) -> discard(what);
        };
    }

    List<OutputColumn> columns(SettingCommand.Show show) {
        Stream<String> names = show.name() == null
                ? Stream.of("name", "setting", "description")
                : Stream.of(settings.named(show.name()).name());
        return names.map(OutputColumn::text).toList();
    }

    private List<?> rows(@Nullable String name) {
        if (name != null) {
            return List.of(settings.examine(name));
        }
        return settings.readable().stream()
                .map(setting -> new Object[] {setting.name(), settings.show(setting), setting.description()})
                .toList();
    }

    /// @param textOf gives null for the default
    private Result set(String name, Function<Setting<?>, @Nullable String> textOf, boolean local) {
        if (local) {
            context.warnOutsideBlock("SET LOCAL");
        }
        Setting<?> setting = settings.assignable(name);
        String text = textOf.apply(setting);
        if (text == null) {
            settings.reset(setting, local);
        } else {
            settings.set(setting, text, local);
        }
        return Result.done("SET");
    }

    private Result reset(@Nullable String name) {
        if (name == null) {
            settings.resetAll();
        } else {
            settings.reset(settings.assignable(name), false);
        }
        return Result.done("RESET");
    }

    private Result discard(Discarded what) {
        if (what == Discarded.ALL) {
            context.requireOutsideBlock("DISCARD ALL");
            context.portals().closeSince(0);
            context.statements().removeAllNamed();
            context.channels().run(new ChannelCommand.Unlisten(null), context.transaction());
            settings.reset(SESSION_AUTHORIZATION, false);
            settings.reset(ROLE, false);
            settings.resetAll();
            context.handle().backend().unlockAllForSession();
        }
        if (what == Discarded.ALL || what == Discarded.PLANS) {
            plans.forget();
        }
        if (what == Discarded.ALL || what == Discarded.SEQUENCES) {
            Sequences.of(context).discard();
        }
        if (what == Discarded.ALL || what == Discarded.TEMP) {
            context.temporaries().discard();
        }
        return Result.done("DISCARD " + what);
    }
}
