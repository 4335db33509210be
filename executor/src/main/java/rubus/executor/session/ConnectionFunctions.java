package rubus.executor.session;

import static rubus.catalog.function.Volatility.STABLE;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.Volatility;
import rubus.catalog.generated.StorageCatalogs;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.type.network.Network;
import rubus.executor.command.removal.ObjectClasses;
import rubus.storage.vector.Bytes;

/// What a client can ask about its own connection.
final class ConnectionFunctions {
    private ConnectionFunctions() {}

    @ScalarFunction(name = "current_query", returns = "text", volatility = Volatility.VOLATILE)
    static Bytes currentQuery(FunctionContext context) {
        return SessionContext.of(context).handle().status().query();
    }

    @ScalarFunction(name = "inet_client_addr", returns = "inet", volatility = STABLE)
    static @Nullable Network clientAddress(FunctionContext context) {
        InetSocketAddress client = client(context);
        return client == null ? null : Network.ofHost(client.getAddress());
    }

    @ScalarFunction(name = "inet_client_port", returns = "int4", volatility = STABLE)
    static @Nullable Long clientPort(FunctionContext context) {
        InetSocketAddress client = client(context);
        return client == null ? null : Long.valueOf(client.getPort());
    }

    @ScalarFunction(name = "inet_server_port", returns = "int4", volatility = STABLE)
    static @Nullable Long serverPort(FunctionContext context) {
        return client(context) == null ? null : Long.valueOf(StorageCatalogs.portOf(context, context.segment()));
    }

    @ScalarFunction(name = "pg_client_encoding", returns = "name", volatility = STABLE)
    static String clientEncoding(FunctionContext context) {
        return context.settings().show(context.settings().named("client_encoding"));
    }

    @ScalarFunction(name = "getdatabaseencoding", returns = "name", volatility = STABLE)
    static String databaseEncoding(FunctionContext context) {
        return context.settings().show(context.settings().named("server_encoding"));
    }

    /// An object of `pg_depend`, as an error message would name it.
    @ScalarFunction(
            name = "pg_describe_object",
            arguments = {"oid", "oid", "int4"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String describe(FunctionContext context, int catalog, int oid, int column) {
        ObjectAddress.Kind kind = ObjectAddress.Kind.listedIn(catalog);
        if (kind == null) {
            return null;
        }
        ObjectAddress object = new ObjectAddress(kind, oid, column);
        return ObjectClasses.of(object, SessionContext.of(context)).describe(object);
    }

    private static @Nullable InetSocketAddress client(FunctionContext context) {
        return SessionContext.of(context).handle().identity().address();
    }
}
