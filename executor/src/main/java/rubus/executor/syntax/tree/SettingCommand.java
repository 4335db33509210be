package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// SET, RESET, SHOW and DISCARD.
///
/// Special spellings arrive under the name of their setting: `timezone`, `search_path` (SET SCHEMA), `client_encoding`
/// (SET NAMES), `role`, `session_authorization`, `xmloption` and `transaction_isolation`.
public sealed interface SettingCommand extends Statement {
    /// @param values empty for DEFAULT
    record Set(String name, List<Value> values, boolean local) implements SettingCommand {}

    /// @param number whether it was written as a number, which a list setting does not quote
    record Value(String text, boolean number) {}

    /// @param name null for ALL
    record Reset(@Nullable String name) implements SettingCommand {}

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
