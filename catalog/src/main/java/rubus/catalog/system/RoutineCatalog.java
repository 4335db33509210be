package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Routine;
import rubus.catalog.function.RoutineFunctions;
import rubus.catalog.function.Volatility;
import rubus.catalog.generated.FunctionCatalogs;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.LongVector;

/// Reads and writes the rows of `pg_proc` that stand for users' functions and procedures, as of now.
///
/// `proargdefaults` is the defaults as stored expressions with commas between them, and `prosqlbody` is SQL text.
public final class RoutineCatalog {
    private static final SystemRelation PROC = FunctionCatalogs.PROC;

    private static final List<String> REPLACED_COLUMNS = PROC.columns().stream()
            .map(SystemRelation.Column::name)
            .filter(name -> !Set.of("oid", "proowner", "proacl").contains(name))
            .toList();

    private final FunctionContext session;
    private final SessionCatalog catalog;
    private final CatalogStore store;

    public RoutineCatalog(FunctionContext session) {
        this.session = session;
        this.catalog = SessionCatalog.of(session);
        this.store = catalog.shared().store();
    }

    /// Those of a name, in every schema.
    public List<Routine> named(String name) {
        return rows("proname", name).stream()
                .map(this::read)
                .flatMap(Optional::stream)
                .toList();
    }

    public @Nullable Routine byOid(int oid) {
        return rows("oid", oid).stream().findFirst().flatMap(this::read).orElse(null);
    }

    /// Waits for other transactions that create or rename a routine of this name, and keeps them out until this one
    /// ends.
    public void lockName(Namespace namespace, String name) {
        session.transaction().lock(NameLocks.tag(catalog, PROC, namespace.oid() + "." + name), LockMode.EXCLUSIVE);
    }

    public void add(Routine routine) {
        changed();
        store.insert(session.transaction(), List.of(row(routine)));
    }

    /// Replaces the routine that has the same OID. Its owner and privileges stay.
    public void replace(Routine routine) {
        changed();
        store.update(session.transaction(), row(routine), REPLACED_COLUMNS);
    }

    public void remove(int oid) {
        changed();
        store.delete(session.transaction(), new SystemRow(PROC).set("oid", oid));
    }

    private void changed() {
        catalog.edits().add(session.transaction(), Set.of(PROC.oid()));
    }

    private List<SystemRow> rows(String column, Object key) {
        try (Snapshot snapshot = session.transaction().latestSnapshot()) {
            return store.rows(PROC, snapshot, column, key);
        }
    }

    private static SystemRow row(Routine routine) {
        Routine.Traits traits = routine.traits();
        List<Routine.Argument> all = routine.arguments();
        List<StoredExpression> defaults = all.stream()
                .flatMap(each -> Stream.ofNullable(each.defaultValue()))
                .toList();
        boolean hasModes = all.stream().anyMatch(each -> each.mode() != Routine.Mode.IN);
        boolean hasNames = all.stream().anyMatch(each -> !each.name().isEmpty());
        return new SystemRow(PROC)
                .set("oid", routine.oid())
                .set("proname", routine.name())
                .set("pronamespace", routine.namespace().oid())
                .set("proowner", routine.owner())
                .set("prolang", routine.language().oid())
                .set("procost", traits.cost())
                .set("prorows", traits.rows())
                .set(
                        "provariadic",
                        routine.isVariadic()
                                ? requireNonNull(RoutineFunctions.variadicElement(
                                                routine.inputTypes().getLast()))
                                        .oid()
                                : 0)
                .set("prokind", routine.isProcedure() ? 'p' : 'f')
                .set("prosecdef", traits.runsAsOwner())
                .set("proleakproof", traits.isLeakproof())
                .set("proisstrict", traits.isStrict())
                .set("proretset", routine.returnsSet())
                .set("provolatile", traits.volatility().code())
                .set("proparallel", traits.parallel())
                .set("pronargs", routine.inputs().size())
                .set("pronargdefaults", defaults.size())
                .set("prorettype", routine.result().oid())
                .set(
                        "proargtypes",
                        routine.inputTypes().stream().map(DataType::oid).toList())
                .set(
                        "proallargtypes",
                        hasModes ? all.stream().map(each -> each.type().oid()).toList() : null)
                .set(
                        "proargmodes",
                        hasModes ? all.stream().map(each -> each.mode().code()).toList() : null)
                .set(
                        "proargnames",
                        hasNames ? all.stream().map(Routine.Argument::name).toList() : null)
                .set("proargdefaults", defaults.isEmpty() ? null : StoredExpression.join(defaults))
                .set("prosrc", routine.hasStandardBody() ? "" : routine.body())
                .set("prosqlbody", routine.hasStandardBody() ? routine.body() : null)
                .set("proconfig", traits.settings().isEmpty() ? null : DefinitionRows.settings(traits.settings()));
    }

    /// Empty if the routine has been dropped, together with its schema or a type, since its row was read.
    private Optional<Routine> read(SystemRow row) {
        Namespace namespace = catalog.namespace(row.getInt("pronamespace"));
        DataType result = catalog.type(row.getInt("prorettype"));
        List<Routine.Argument> arguments = arguments(row);
        if (namespace == null || result == null || arguments == null) {
            return Optional.empty();
        }
        boolean hasStandardBody = row.get("prosqlbody") != null;
        return Optional.of(new Routine(
                row.getInt("oid"),
                namespace,
                row.getString("proname"),
                row.getInt("proowner"),
                row.getChar("prokind") == 'p',
                arguments,
                result,
                row.getBoolean("proretset"),
                row.getInt("prolang") == Routine.Language.SQL.oid() ? Routine.Language.SQL : Routine.Language.PLPGSQL,
                row.getString(hasStandardBody ? "prosqlbody" : "prosrc"),
                hasStandardBody,
                traits(row)));
    }

    private @Nullable List<Routine.Argument> arguments(SystemRow row) {
        List<AnyValue> types =
                row.getArray(row.get("proallargtypes") == null ? "proargtypes" : "proallargtypes", Types.OID);
        List<AnyValue> modes = row.getArray("proargmodes", Types.CHAR);
        List<AnyValue> names = row.getArray("proargnames", Types.TEXT);
        List<StoredExpression> defaults = row.get("proargdefaults") == null
                ? new ArrayList<>()
                : new ArrayList<>(StoredExpression.split(row.getString("proargdefaults")));
        List<Routine.Argument> arguments = new ArrayList<>();
        for (int i = types.size() - 1; i >= 0; i--) {
            DataType type = catalog.type((int) number(types.get(i)));
            if (type == null) {
                return null;
            }
            long code = modes.isEmpty() ? Routine.Mode.IN.code() : number(modes.get(i));
            Routine.Mode mode = Stream.of(Routine.Mode.values())
                    .filter(each -> each.code() == code)
                    .findFirst()
                    .orElseThrow();
            arguments.add(new Routine.Argument(
                    names.isEmpty() ? "" : names.get(i).format(session),
                    mode,
                    type,
                    mode.isInput() && !defaults.isEmpty() ? defaults.removeLast() : null));
        }
        return List.copyOf(arguments.reversed());
    }

    private static Routine.Traits traits(SystemRow row) {

        return new Routine.Traits(
                Stream.of(Volatility.values())
                        .filter(each -> each.code() == row.getChar("provolatile"))
                        .findFirst()
                        .orElseThrow(),
                row.getBoolean("proisstrict"),
                row.getBoolean("prosecdef"),
                row.getBoolean("proleakproof"),
                row.getChar("proparallel"),
                row.getDouble("procost"),
                row.getDouble("prorows"),
                DefinitionReader.options(row, "proconfig"));
    }

    private static long number(AnyValue value) {
        return ((LongVector) value.vector()).get(value.row());
    }
}
