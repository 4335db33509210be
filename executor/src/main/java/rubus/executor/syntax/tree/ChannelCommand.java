package rubus.executor.syntax.tree;

import org.jspecify.annotations.Nullable;

/// LISTEN, UNLISTEN or NOTIFY.
public sealed interface ChannelCommand extends Statement {
    record Listen(String channel) implements ChannelCommand {}

    /// UNLISTEN, of all channels if it names none.
    record Unlisten(@Nullable String channel) implements ChannelCommand {}

    record Notify(String channel, String payload) implements ChannelCommand {}
}
