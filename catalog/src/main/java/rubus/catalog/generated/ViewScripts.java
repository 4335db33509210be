package rubus.catalog.generated;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rubus.catalog.plugin.Resources;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Namespace;

/// Reads the built-in views that are written in SQL, from the resources of this package.
///
/// Each is `CREATE VIEW name OID n (column type, ...) AS query;`, in the schema that its directory is named after. The
/// query's columns are matched with the view's by name and cast to their types; those that it lacks are NULL. A view
/// without a query has no rows. `(LIKE other)` stands for the columns of an earlier view in the same script.
final class ViewScripts {
    private static final Pattern VIEW = Pattern.compile(
            "^CREATE VIEW (\\w+) OID (\\d+) \\(([^)]*)\\)(?: AS\\s(.*?))?;$", Pattern.MULTILINE | Pattern.DOTALL);

    static final List<SystemRelation> ALL = Stream.concat(
                    read(Namespace.CATALOG, "objects", "statistics", "absent"),
                    read(
                            Namespace.INFORMATION_SCHEMA,
                            "foundations",
                            "tables",
                            "constraints",
                            "routines",
                            "types",
                            "privileges",
                            "absent"))
            .toList();

    private ViewScripts() {}

    private static Stream<SystemRelation> read(Namespace schema, String... scripts) {
        return Stream.of(scripts)
                .flatMap(script -> views(schema.name() + "/" + script + ".sql").stream())
                .map(view -> view.in(schema));
    }

    private static List<SystemRelation> views(String resource) {
        List<SystemRelation> views = new ArrayList<>();
        Map<String, String> likes = new HashMap<>();
        for (Matcher match = VIEW.matcher(Resources.text(ViewScripts.class, resource)); match.find(); ) {
            String columns = likes.getOrDefault(match.group(3), match.group(3));
            likes.put("LIKE " + match.group(1), columns);
            SystemRelation view = SystemRelation.view(
                    Integer.parseInt(match.group(2)), match.group(1), columns, (_, _) -> Stream.empty());
            views.add(match.group(4) == null ? view : view.definedBy(match.group(4)));
        }
        return views;
    }
}
