package rubus.executor.session;

import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.setting.Assignment;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.SettingType;
import rubus.catalog.setting.Settings;
import rubus.catalog.system.Access;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.datetime.Timestamps;
import rubus.catalog.type.network.Network;
import rubus.executor.session.activity.SessionHandle;
import rubus.executor.session.statement.Portal;
import rubus.executor.session.statement.PreparedStatement;
import rubus.storage.lock.LockTag;
import rubus.storage.transaction.Xid;

/// The views of sessions and of what they hold.
final class SessionViews {
    static final SystemRelation SETTINGS = SystemRelation.view(
            12104,
            "pg_settings",
            """
            name text, setting text, unit text, category text, short_desc text, extra_desc text, context text,
            vartype text, source text, min_val text, max_val text, enumvals text[], boot_val text, reset_val text,
            sourcefile text, sourceline int4, pending_restart bool""",
            (context, _) ->
                    context.settings().readable().stream().map(setting -> setting(context.settings(), setting)));

    static final SystemRelation ACTIVITY = SystemRelation.view(
            12222,
            "pg_stat_activity",
            """
            datid oid, datname name, pid int4, leader_pid int4, usesysid oid, usename name, application_name text,
            client_addr inet, client_hostname text, client_port int4, backend_start timestamptz,
            xact_start timestamptz, query_start timestamptz, state_change timestamptz, wait_event_type text,
            wait_event text, state text, backend_xid xid, backend_xmin xid, query_id int8, query text,
            backend_type text""",
            (context, _) -> SessionContext.of(context).instance().sessions().all().stream()
                    .map(session -> activity(session, Access.of(context))));

    static final SystemRelation TLS = SystemRelation.view(
            12249,
            "pg_stat_ssl",
            "pid int4, ssl bool, version text, cipher text, bits int4, client_dn text, client_serial numeric, issuer_dn text",
            (context, _) -> SessionContext.of(context).instance().sessions().all().stream()
                    .filter(session -> !session.identity().background() && isVisible(session, Access.of(context)))
                    .map(SessionViews::tls));

    static final SystemRelation CURSORS = SystemRelation.view(
            12077,
            "pg_cursors",
            "name text, statement text, is_holdable bool, is_binary bool, is_scrollable bool, creation_time timestamptz",
            (context, _) -> cursors(context));

    static final SystemRelation PREPARED_STATEMENTS = SystemRelation.view(
            12095,
            "pg_prepared_statements",
            "name text, statement text, prepare_time timestamptz, parameter_types regtype[], from_sql bool",
            (context, _) -> Map.copyOf(SessionContext.of(context).statements().named()).entrySet().stream()
                    .map(entry -> preparedStatement(entry.getKey(), entry.getValue())));

    /// How much of a statement `pg_stat_activity` shows.
    private static final int QUERY_BYTES = 1023;

    private record Wait(@Nullable String type, @Nullable String event) {}

    private SessionViews() {}

    private static <T> @Nullable Object[] setting(Settings settings, Setting<T> setting) {
        SettingType<T> type = setting.type();
        SettingType.Domain domain = type.domain();
        Assignment<T> current = settings.assignment(setting);
        return new @Nullable Object[] {
            setting.name(),
            type.showWithoutUnit(current.value()),
            domain.unit(),
            null,
            setting.description(),
            null,
            setting.context().label(),
            domain.kind(),
            current.source().label(),
            domain.minimum(),
            domain.maximum(),
            domain.choices().isEmpty() ? null : domain.choices(),
            type.showWithoutUnit(setting.defaultValue()),
            type.showWithoutUnit(settings.resetValue(setting)),
            null,
            null,
            false
        };
    }

    /// Of another role's session, one sees only who is connected to what.
    private static @Nullable Object[] activity(SessionHandle session, Access access) {
        @Nullable Object[] row = activity(session);
        if (!isVisible(session, access)) {
            Arrays.fill(row, ACTIVITY.indexOf("client_addr"), ACTIVITY.indexOf("backend_xid"), null);
            row[ACTIVITY.indexOf("query")] = "<insufficient privilege>";
            row[ACTIVITY.indexOf("backend_type")] = null;
        }
        return row;
    }

    private static @Nullable Object[] activity(SessionHandle session) {
        SessionHandle.Identity identity = session.identity();
        SessionHandle.Status status = session.status();
        InetSocketAddress address = identity.address();
        Wait wait = waitOf(session, status);
        return new @Nullable Object[] {
            identity.database().oid(),
            identity.database().name(),
            session.backend().pid(),
            null,
            identity.role().oid(),
            identity.role().name(),
            session.applicationName(),
            address == null ? null : Network.ofHost(address.getAddress()),
            null,
            address == null ? -1 : address.getPort(),
            timestamp(session.started()),
            timestamp(session.transactionStart()),
            timestamp(status.queryStart()),
            timestamp(status.since()),
            wait.type,
            wait.event,
            status.state().label(),
            xid(session.backend().xid()),
            xid(session.backend().xmin()),
            null,
            Utf8.clip(status.query(), QUERY_BYTES),
            identity.background() ? "autovacuum worker" : "client backend"
        };
    }

    static boolean isVisible(SessionHandle session, Access access) {
        return access.inherits(session.identity().role().oid()) || access.inherits(PredefinedRole.READ_ALL_STATS);
    }

    private static @Nullable Object[] tls(SessionHandle session) {
        SSLSession tls = session.identity().tls();
        return tls == null
                ? new @Nullable Object[] {session.backend().pid(), false, null, null, null, null, null, null}
                : new @Nullable Object[] {
                    session.backend().pid(),
                    true,
                    tls.getProtocol(),
                    tls.getCipherSuite(),
                    tls.getCipherSuite().contains("_128_") ? 128 : 256,
                    null,
                    null,
                    null
                };
    }

    private static Wait waitOf(SessionHandle session, SessionHandle.Status status) {
        LockTag lock = session.backend().awaitedLock();
        if (lock != null) {
            return new Wait("Lock", lock.type());
        }
        if (session.isSleeping()) {
            return new Wait("Timeout", "PgSleep");
        }
        return status.state() == SessionHandle.State.ACTIVE ? new Wait(null, null) : new Wait("Client", "ClientRead");
    }

    private static Stream<Object[]> cursors(FunctionContext context) {
        return SessionContext.of(context).portals().all().stream()
                .map(Portal::description)
                .filter(portal -> !portal.name().isEmpty())
                .map(portal -> new Object[] {
                    portal.name(),
                    portal.text(),
                    portal.holdable(),
                    portal.formats().isBinary(0),
                    portal.scrollable(),
                    Timestamps.of(portal.created())
                })
                .toList()
                .stream();
    }

    private static Object[] preparedStatement(String name, PreparedStatement statement) {
        var types = statement.parameterTypes().stream()
                .map(type -> type.type().oid())
                .toList();
        return new Object[] {name, statement.text(), Timestamps.of(statement.created()), types, statement.fromSql()};
    }

    private static @Nullable Long timestamp(@Nullable Instant instant) {
        return instant == null ? null : Timestamps.of(instant);
    }

    private static @Nullable Integer xid(long xid) {
        return xid == Xid.INVALID ? null : (int) xid;
    }
}
