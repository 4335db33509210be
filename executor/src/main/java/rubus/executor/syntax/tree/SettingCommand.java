package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// SET, RESET, SHOW and DISCARD.
///
/// Special spellings arrive under the name of their setting: `timezone`, `search_path` (SET SCHEMA), `client_encoding`
/// (SET NAMES), `role`, `session_authorization`, `xmloption` and `transaction_isolation`.
public sealed interface SettingCommand extends Statement {
    /// SET.
    ///
    /// @param values empty for DEFAULT
    record Set(String name, List<Value> values, boolean local) implements SettingCommand {}

    /// `SET name FROM CURRENT`.
    record SetCurrent(String name, boolean local) implements SettingCommand {}

    /// One item of what a setting is set to.
    ///
    /// @param number whether it was written as a number, which a list setting does not quote
    record Value(String text, boolean number) {}

    /// RESET.
    ///
    /// @param name null for ALL
    record Reset(@Nullable String name) implements SettingCommand {}

    /// SHOW.
    ///
    /// @param name null for ALL
    record Show(@Nullable String name) implements SettingCommand {}

    record Discard(Discarded what) implements SettingCommand {}

    enum Discarded {
        ALL,
        PLANS,
        SEQUENCES,
        TEMP
    }
}
