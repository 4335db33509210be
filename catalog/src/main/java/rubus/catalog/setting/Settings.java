package rubus.catalog.setting;

import static rubus.catalog.setting.TransactionSettings.DEFAULT_TRANSACTION_DEFERRABLE;
import static rubus.catalog.setting.TransactionSettings.DEFAULT_TRANSACTION_ISOLATION;
import static rubus.catalog.setting.TransactionSettings.DEFAULT_TRANSACTION_READ_ONLY;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_DEFERRABLE;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_ISOLATION;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_READ_ONLY;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.Assignment.Source;
import rubus.catalog.setting.Setting.Context;
import rubus.catalog.setting.Setting.Trait;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// One session's settings. Only the session's thread changes them; its parallel workers may read them.
///
/// Each change is noted in an undo log, which [#commit] or [#rollback] settles when the transaction ends.
public final class Settings implements SettingValues {
    /// Checks a change against what the declaration cannot know: the catalog and the state of the transaction.
    public interface Guard {
        /// Throws if the setting may not take the value now.
        void check(Assignment<?> change);

        /// Hears of a change that has been made.
        default void changed(Setting<?> setting, boolean local) {}

        /// Whether the current role may see the [confidential][Trait#CONFIDENTIAL] settings.
        default boolean readsAllSettings() {
            return true;
        }

        /// Whether the current role may change the settings that are for superusers.
        default boolean isSuperuser() {
            return true;
        }
    }

    private static final class Slot<T> {
        /// What `RESET` goes back to.
        Assignment<T> initial;
        /// What will hold after a commit.
        Assignment<T> lasting;
        /// What holds now.
        Assignment<T> current;

        Slot(Assignment<T> initial) {
            this.initial = initial;
            this.lasting = initial;
            this.current = initial;
        }

        void start(Assignment<T> assignment) {
            initial = assignment;
            lasting = assignment;
            current = assignment;
        }
    }

    private record Undo<T>(Slot<T> slot, Assignment<T> lasting, Assignment<T> current) {
        void restore() {
            slot.lasting = lasting;
            slot.current = current;
        }

        void dropLocalValue() {
            slot.current = slot.lasting;
        }
    }

    private final ServerSettings server;
    private final Guard guard;
    private final IdentityHashMap<Setting<?>, Slot<?>> slots = new IdentityHashMap<>();
    private final Map<String, Setting<?>> custom = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Undo<?>> undoLog = new ArrayList<>();
    private long version;

    public Settings(ServerSettings server, Guard guard) {
        this.server = server;
        this.guard = guard;
        for (Setting<?> setting : server.all()) {
            slots.put(setting, new Slot<>(server.assignment(setting)));
        }
        prepareNextTransaction();
    }

    @Override
    public <T> T get(Setting<T> setting) {
        return slot(setting).current.value();
    }

    public <T> Assignment<T> assignment(Setting<T> setting) {
        return slot(setting).current;
    }

    /// The value that `RESET` would give.
    public <T> T resetValue(Setting<T> setting) {
        return slot(setting).initial.value();
    }

    /// A number that changes whenever any value may have, so that what is derived from the values can be kept.
    public long version() {
        return version;
    }

    /// The settings that the server knows, in order of name.
    public List<Setting<?>> all() {
        return server.all();
    }

    /// Those of them that the current role may see.
    public List<Setting<?>> readable() {
        return all().stream().filter(this::isReadable).toList();
    }

    /// The value of a setting as text, for a user who asks for it by name.
    public String examine(String name) {
        Setting<?> setting = named(name);
        if (!isReadable(setting)) {
            throw new SqlException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "must be superuser or have privileges of pg_read_all_settings to examine \"" + name + '"');
        }
        return show(setting);
    }

    private boolean isReadable(Setting<?> setting) {
        return !setting.is(Trait.CONFIDENTIAL) || guard.readsAllSettings();
    }

    public List<Setting<?>> having(Trait trait) {
        return all().stream().filter(setting -> setting.is(trait)).toList();
    }

    /// The setting called `name`, in any letter case.
    public @Nullable Setting<?> find(String name) {
        Setting<?> setting = server.find(name);
        return setting != null ? setting : custom.get(name);
    }

    /// Like [#find], but an unknown name is an error.
    public Setting<?> named(String name) {
        Setting<?> setting = find(name);
        if (setting == null) {
            throw ServerSettings.unrecognized(name);
        }
        return setting;
    }

    /// Like [#named], but an unknown name with a dot declares a setting of the application's own.
    public Setting<?> assignable(String name) {
        Setting<?> setting = find(name);
        if (setting == null) {
            setting = ServerSettings.custom(name);
            custom.put(name, setting);
            slots.put(setting, new Slot<>(Assignment.ofDefault(setting)));
        }
        return setting;
    }

    /// Gives a setting its first value. `RESET` comes back to it.
    public <T> void start(Setting<T> setting, String text, Source source) {
        if (source == Source.CLIENT
                ? setting.context() != Context.CONNECTION
                : setting.context() != Context.SUPERUSER) {
            requireChangeable(setting);
        }
        Assignment<T> assignment = assignment(setting).changedTo(text, source);
        guard.check(assignment);
        slot(setting).start(assignment);
        prepareNextTransaction();
    }

    /// Gives a first value to a setting that only reports a fact.
    public <T> void startWith(Setting<T> setting, T value) {
        slot(setting).start(new Assignment<>(setting, value, Source.OVERRIDE));
        version++;
    }

    /// Changes a setting, unchecked, because of a change of another.
    public <T> void derive(Setting<T> setting, T value, boolean local) {
        assign(new Assignment<>(setting, value, Source.OVERRIDE), local);
    }

    /// Fails as `SET`, or without a text `RESET`, would fail in any session of this role. It changes nothing.
    public void validate(Setting<?> setting, @Nullable String text) {
        requireChangeable(setting);
        if (text != null) {
            assignment(setting).changedTo(text, Source.SESSION);
        }
    }

    /// `SET`, or with `local`, `SET LOCAL`.
    public <T> void set(Setting<T> setting, String text, boolean local) {
        requireChangeable(setting);
        Assignment<T> assignment = assignment(setting).changedTo(text, Source.SESSION);
        setting.checkAgainst(assignment.value(), this);
        change(assignment, local);
    }

    /// `RESET`, or with `local`, `SET LOCAL ... TO DEFAULT`.
    public <T> void reset(Setting<T> setting, boolean local) {
        requireChangeable(setting);
        change(slot(setting).initial, local);
    }

    /// Gives settings other values for the time of a routine's call, and returns what ends that. A plain SET of one
    /// of them in the meantime outlasts it; SET LOCAL does not.
    public Runnable override(Map<String, String> values) {
        int mark = mark();
        List<Undo<?>> before = new ArrayList<>();
        values.forEach((name, text) -> {
            set(assignable(name), text, true);
            before.add(undoLog.getLast());
        });
        return () -> {
            if (undoLog.size() == mark + before.size()) {
                rollbackTo(mark);
            } else {
                before.reversed().forEach(this::endOverride);
            }
        };
    }

    @SuppressWarnings("ReferenceEquality") // A SET of the same value is still a SET.
    private <T> void endOverride(Undo<T> before) {
        Slot<T> slot = before.slot;
        undoLog.add(new Undo<>(slot, slot.lasting, slot.current));
        slot.current = slot.lasting == before.lasting ? before.current : slot.lasting;
        version++;
    }

    public void resetAll() {
        slots.forEach((setting, slot) -> {
            if (slot.current.source() == Source.SESSION || slot.lasting.source() == Source.SESSION) {
                if (!setting.is(Trait.SURVIVES_RESET_ALL) && !setting.is(Trait.PER_TRANSACTION)) {
                    change(slot.initial, false);
                }
            }
        });
    }

    /// A point in the transaction that [#rollbackTo] can return to.
    public int mark() {
        return undoLog.size();
    }

    public void rollbackTo(int mark) {
        while (undoLog.size() > mark) {
            undoLog.removeLast().restore();
            version++;
        }
    }

    /// Ends the transaction, undoing its changes.
    public void rollback() {
        if (!undoLog.isEmpty()) {
            rollbackTo(0);
            prepareNextTransaction();
        }
    }

    /// Ends the transaction, keeping its changes except the local ones.
    public void commit() {
        if (!undoLog.isEmpty()) {
            undoLog.forEach(Undo::dropLocalValue);
            undoLog.clear();
            prepareNextTransaction();
        }
    }

    private <T> void change(Assignment<T> assignment, boolean local) {
        guard.check(assignment);
        assign(assignment, local);
        guard.changed(assignment.setting(), local);
    }

    private <T> void assign(Assignment<T> assignment, boolean local) {
        Slot<T> slot = slot(assignment.setting());
        undoLog.add(new Undo<>(slot, slot.lasting, slot.current));
        slot.current = assignment;
        if (!local) {
            slot.lasting = assignment;
        }
        version++;
    }

    private void prepareNextTransaction() {
        follow(TRANSACTION_ISOLATION, DEFAULT_TRANSACTION_ISOLATION);
        follow(TRANSACTION_READ_ONLY, DEFAULT_TRANSACTION_READ_ONLY);
        follow(TRANSACTION_DEFERRABLE, DEFAULT_TRANSACTION_DEFERRABLE);
        version++;
    }

    private <T> void follow(Setting<T> setting, Setting<T> leader) {
        slot(setting).start(new Assignment<>(setting, get(leader), Source.OVERRIDE));
    }

    private void requireChangeable(Setting<?> setting) {
        if (setting.context() == Context.SUPERUSER && !guard.isSuperuser()) {
            throw new SqlException(
                    SqlState.INSUFFICIENT_PRIVILEGE, "permission denied to set parameter \"" + setting.name() + "\"");
        }
        if (setting.context() != Context.USER && setting.context() != Context.SUPERUSER) {
            throw setting.cannotChange();
        }
    }

    @SuppressWarnings("unchecked") // Each slot is filed under its own setting.
    private <T> Slot<T> slot(Setting<T> setting) {
        Slot<T> slot = (Slot<T>) slots.get(setting);
        if (slot == null) {
            throw new IllegalArgumentException(setting + " is not among the server's settings");
        }
        return slot;
    }
}
