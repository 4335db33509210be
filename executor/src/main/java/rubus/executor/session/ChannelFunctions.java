package rubus.executor.session;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.function.Volatility;
import rubus.executor.syntax.tree.ChannelCommand;

/// The functions that go with LISTEN and NOTIFY.
final class ChannelFunctions {
    private ChannelFunctions() {}

    @ScalarFunction(
            name = "pg_notify",
            arguments = {"text", "text"},
            returns = "void",
            volatility = Volatility.VOLATILE)
    static void send(FunctionContext context, @Nullable String channel, @Nullable String payload) {
        SessionContext.of(context)
                .channels()
                .run(
                        new ChannelCommand.Notify(Objects.toString(channel, ""), Objects.toString(payload, "")),
                        context.transaction());
    }

    @TableFunction(name = "pg_listening_channels", columns = "text", volatility = Volatility.STABLE)
    static Stream<String> subscribed(FunctionContext context) {
        return SessionContext.of(context).channels().subscribed().stream();
    }

    @ScalarFunction(name = "pg_notification_queue_usage", returns = "float8", volatility = Volatility.VOLATILE)
    static double usage(FunctionContext context) {
        return SessionContext.of(context).instance().channels().usage();
    }
}
