package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.IMMUTABLE;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.generated.StorageCatalogs;
import rubus.catalog.system.NamespaceEditor;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.error.SqlException;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;

/// Functions through which clients learn what the server has.
public final class ServerInformation {
    record Keyword(String word, char category, boolean isBareLabel, String description, String labelDescription) {}

    record Option(String name, @Nullable String value) {}

    record Zone(String name, String abbreviation, Interval offset, boolean isSummerTime) {}

    private ServerInformation() {}

    @TableFunction(
            name = "pg_get_keywords",
            columns = {"word text", "catcode char", "barelabel bool", "catdesc text", "baredesc text"},
            volatility = STABLE)
    static Stream<Keyword> keywords() {
        return Keywords.all().stream().map(word -> {
            Keywords.Category category = Keywords.category(word);
            boolean bare = Keywords.isBareLabel(word);
            return new Keyword(
                    word, category.code(), bare, category.description(), bare ? "can be bare label" : "requires AS");
        });
    }

    @TableFunction(
            name = "pg_options_to_table",
            arguments = "options_array text[]",
            columns = {"option_name text", "option_value text"},
            volatility = IMMUTABLE)
    static Stream<Option> options(ArrayValue settings) {
        BytesVector elements = (BytesVector) settings.elements();
        return IntStream.range(0, settings.size())
                .filter(row -> !elements.isNull(row))
                .mapToObj(row -> elements.getString(row).split("=", 2))
                .map(parts -> new Option(parts[0], parts.length > 1 ? parts[1] : null));
    }

    @TableFunction(
            name = "pg_available_extensions",
            columns = {"name name", "default_version text", "comment text"},
            volatility = STABLE)
    static Stream<String[]> extensions(FunctionContext context) {
        return new NamespaceEditor(context).availableExtensions().stream().map(extension ->
                new String[] {extension.name(), extension.version(), extension.comment()});
    }

    @TableFunction(
            name = "pg_timezone_names",
            columns = {"name text", "abbrev text", "utc_offset interval", "is_dst bool"},
            volatility = STABLE)
    static Stream<Zone> zones(FunctionContext context) {
        Instant now = context.transactionStart();
        return ZoneId.getAvailableZoneIds().stream().sorted().map(name -> {
            ZoneId zone = ZoneId.of(name);
            long offset =
                    TimeUnit.SECONDS.toMicros(zone.getRules().getOffset(now).getTotalSeconds());
            return new Zone(
                    name,
                    TimeZones.abbreviation(Timestamps.of(now), zone),
                    new Interval(0, 0, offset),
                    zone.getRules().isDaylightSavings(now));
        });
    }

    /// A server takes no connections until it has recovered, and there are no standbys.
    @ScalarFunction(name = "pg_is_in_recovery", returns = "bool", volatility = STABLE)
    static boolean isInRecovery() {
        return false;
    }

    /// Both tablespaces lie in the data directory, for which the answer is empty.
    @ScalarFunction(name = "pg_tablespace_location", arguments = "oid", returns = "text", volatility = STABLE)
    static String tablespaceLocation(int oid) {
        if (oid != 0 && oid != StorageCatalogs.DEFAULT_TABLESPACE && oid != StorageCatalogs.GLOBAL_TABLESPACE) {
            throw new SqlException(
                    UNDEFINED_OBJECT, "tablespace with OID " + Integer.toUnsignedString(oid) + " does not exist");
        }
        return "";
    }

    @ScalarFunction(name = "oidvectortypes", arguments = "oidvector", returns = "text", volatility = STABLE)
    static String typeNames(FunctionContext context, ArrayValue oids) {
        LongVector elements = (LongVector) oids.elements();
        return IntStream.range(0, oids.size())
                .mapToObj(row -> DefinitionFunctions.formatType(context, (int) elements.get(row), null))
                .collect(Collectors.joining(", "));
    }
}
