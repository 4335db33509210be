package rubus.server.viewer;

import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.executor.session.Instance;
import rubus.server.local.LocalSession;
import rubus.storage.error.SqlException;

/// The queries that the viewer's page may ask for by name.
final class ViewerQueries {
    private static final Pattern NAMED_QUERY =
            Pattern.compile("(?ms)^-- name: (?<name>\\S+)\\R(?<text>.*?)(?=^-- name: |\\z)");

    /// The search path keeps a user's function from standing in for a built-in one.
    private static final Map<String, String> SETTINGS = Map.of(
            "application_name",
            "storage viewer",
            "default_transaction_read_only",
            "on",
            "default_transaction_isolation",
            "read committed",
            "search_path",
            "pg_catalog",
            "statement_timeout",
            "10s",
            "lock_timeout",
            "2s",
            "bytea_output",
            "hex",
            "role",
            "none");

    private final Instance instance;
    private final Map<String, String> byName = new HashMap<>();

    ViewerQueries(Instance instance, Stream<String> scripts) {
        this.instance = instance;
        scripts.flatMap(script -> NAMED_QUERY.matcher(script).results())
                .forEach(query -> byName.put(query.group("name"), query.group("text")));
    }

    /// Runs a query, and returns `{"rows": [...]}` or `{"error": "..."}`.
    ///
    /// @param request the `database`, the `segment` if only one is to be seen, and a `p` for each parameter
    String run(String name, Map<String, List<String>> request) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            try {
                write(rows(name, request), json);
            } catch (SqlException e) {
                json.writeStringField("error", e.getMessage());
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private List<Map<String, @Nullable String>> rows(String name, Map<String, List<String>> request) {
        String query = byName.get(name);
        String segment = request.getOrDefault("segment", List.of("-1")).getFirst();
        if (query == null
                || !segment.matches("-1|\\d{1,3}")
                || Integer.parseInt(segment) >= instance.engine().segmentCount()) {
            throw new SqlException(UNDEFINED_OBJECT, "there is no such query or segment");
        }
        try (LocalSession session = new LocalSession(
                instance,
                request.getOrDefault("database", List.of("postgres")).getFirst(),
                Integer.parseInt(segment),
                SETTINGS)) {
            return session.query(query, request.getOrDefault("p", List.of()));
        }
    }

    private static void write(List<Map<String, @Nullable String>> rows, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("rows");
        for (Map<String, @Nullable String> row : rows) {
            json.writeStartObject();
            for (Map.Entry<String, @Nullable String> value : row.entrySet()) {
                json.writeStringField(value.getKey(), value.getValue());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
