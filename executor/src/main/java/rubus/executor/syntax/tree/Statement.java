package rubus.executor.syntax.tree;

/// One SQL statement, by family.
public sealed interface Statement
        permits Plannable,
                Definition,
                AccessControl,
                TransactionControl,
                SettingCommand,
                PortalCommand,
                ChannelCommand,
                Maintenance,
                Copy,
                Invocation,
                Explain {}
