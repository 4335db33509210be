package rubus.catalog.generated;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rubus.catalog.plugin.Resources;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Namespace;

/// Reads the built-in views that are written in SQL, from the resources of this package.
///
/// Each is `CREATE VIEW name OID n (column type, ...) AS query;`, in the schema that its directory is named after. The
/// query's columns are matched with the view's by name and cast to their types; those that it lacks are NULL. A view
/// without a query has no rows.
final class ViewScripts {
    private static final Pattern VIEW = Pattern.compile(
            "^CREATE VIEW (\\w+) OID (\\d+) \\(([^)]*)\\)(?: AS\\s(.*?))?;$", Pattern.MULTILINE | Pattern.DOTALL);

    private ViewScripts() {}

    static List<SystemRelation> all() {
        return Stream.concat(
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
    }

    private static Stream<SystemRelation> read(Namespace schema, String... scripts) {
        return Stream.of(scripts)
                .flatMap(script -> VIEW.matcher(text(schema.name() + "/" + script + ".sql"))
                        .results())
                .map(match -> view(match).in(schema));
    }

    private static SystemRelation view(MatchResult match) {
        SystemRelation view = SystemRelation.view(
                Integer.parseInt(match.group(2)), match.group(1), match.group(3), (_, _) -> Stream.empty());
        return match.group(4) == null ? view : view.definedBy(match.group(4));
    }

    private static String text(String resource) {
        return Resources.text(ViewScripts.class, resource);
    }
}
