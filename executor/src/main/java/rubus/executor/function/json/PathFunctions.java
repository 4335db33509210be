package rubus.executor.function.json;

import static rubus.catalog.function.Volatility.IMMUTABLE;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.Jsonb;
import rubus.storage.error.SqlException;

/// The functions and operators that run an SQL/JSON path. Each has a twin, ending in `_tz`, that may use the session's
/// time zone to compare. A silent call ends quietly at an error about the data.
public final class PathFunctions {
    private static final String TARGET = "target jsonb";
    private static final String PATH = "path jsonpath";
    private static final String VARIABLES = "vars jsonb = {}";
    private static final String SILENT = "silent bool = false";
    private static final Jsonb NO_VARIABLES = Jsonb.ofMembers(Stream.empty());

    private PathFunctions() {}

    @TableFunction(
            name = "jsonb_path_query",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            columns = "jsonb",
            volatility = IMMUTABLE)
    static List<Jsonb> query(
            Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return collect(new PathEvaluator(path, target, variables, false, context), silent);
    }

    @TableFunction(
            name = "jsonb_path_query_tz",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            columns = "jsonb",
            volatility = STABLE)
    static List<Jsonb> queryInZone(
            Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return collect(new PathEvaluator(path, target, variables, true, context), silent);
    }

    @ScalarFunction(
            name = "jsonb_path_query_array",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            returns = "jsonb")
    static Jsonb array(Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return Jsonb.ofElements(query(target, path, variables, silent, context).stream());
    }

    @ScalarFunction(
            name = "jsonb_path_query_array_tz",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            returns = "jsonb",
            volatility = STABLE)
    static Jsonb arrayInZone(
            Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return Jsonb.ofElements(queryInZone(target, path, variables, silent, context).stream());
    }

    @ScalarFunction(
            name = "jsonb_path_query_first",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            returns = "jsonb")
    static @Nullable Jsonb first(
            Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return query(target, path, variables, silent, context).stream()
                .findFirst()
                .orElse(null);
    }

    @ScalarFunction(
            name = "jsonb_path_query_first_tz",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            returns = "jsonb",
            volatility = STABLE)
    static @Nullable Jsonb firstInZone(
            Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return queryInZone(target, path, variables, silent, context).stream()
                .findFirst()
                .orElse(null);
    }

    @ScalarFunction(
            name = "jsonb_path_exists",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            returns = "bool")
    static @Nullable Boolean exists(
            Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return hasItems(new PathEvaluator(path, target, variables, false, context), silent);
    }

    @ScalarFunction(
            name = "jsonb_path_exists_tz",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            returns = "bool",
            volatility = STABLE)
    static @Nullable Boolean existsInZone(
            Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return hasItems(new PathEvaluator(path, target, variables, true, context), silent);
    }

    @ScalarFunction(
            name = "jsonb_path_exists_opr",
            operator = "@?",
            arguments = {"jsonb", "jsonpath"},
            returns = "bool")
    static @Nullable Boolean existsSilently(Jsonb target, CompiledPath path, FunctionContext context) {
        return exists(target, path, NO_VARIABLES, true, context);
    }

    @ScalarFunction(
            name = "jsonb_path_match",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            returns = "bool")
    static @Nullable Boolean match(
            Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return truthOf(query(target, path, variables, silent, context), silent);
    }

    @ScalarFunction(
            name = "jsonb_path_match_tz",
            arguments = {TARGET, PATH, VARIABLES, SILENT},
            returns = "bool",
            volatility = STABLE)
    static @Nullable Boolean matchInZone(
            Jsonb target, CompiledPath path, Jsonb variables, boolean silent, FunctionContext context) {
        return truthOf(queryInZone(target, path, variables, silent, context), silent);
    }

    @ScalarFunction(
            name = "jsonb_path_match_opr",
            operator = "@@",
            arguments = {"jsonb", "jsonpath"},
            returns = "bool")
    static @Nullable Boolean matchSilently(Jsonb target, CompiledPath path, FunctionContext context) {
        return match(target, path, NO_VARIABLES, true, context);
    }

    private static List<Jsonb> collect(PathEvaluator evaluator, boolean silent) {
        List<Jsonb> items = new ArrayList<>();
        try {
            evaluator.run(item -> items.add(item.json()));
        } catch (SqlException e) {
            rethrowUnless(silent, e);
        }
        return items;
    }

    private static @Nullable Boolean hasItems(PathEvaluator evaluator, boolean silent) {
        try {
            return evaluator.exists();
        } catch (SqlException e) {
            rethrowUnless(silent, e);
            return null;
        }
    }

    private static @Nullable Boolean truthOf(List<Jsonb> items, boolean silent) {
        JsonKind kind = items.size() == 1 ? items.getFirst().kind() : null;
        if (kind != JsonKind.BOOLEAN && kind != JsonKind.NULL && !silent) {
            throw new SqlException(SINGLETON_SQL_JSON_ITEM_REQUIRED, "single boolean result is expected");
        }
        return kind == JsonKind.BOOLEAN ? (Boolean) items.getFirst().isTrue() : null;
    }

    private static void rethrowUnless(boolean silent, SqlException error) {
        if (!silent || !PathEvaluator.isAboutData(error)) {
            throw error;
        }
    }
}
