package rubus.catalog.system;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.Extension;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Role;

/// The catalog rows of the extensions that come installed.
final class InstalledExtensions {
    /// The `deptype` of a member of an extension.
    private static final char MEMBER = 'e';

    private InstalledExtensions() {}

    /// Their rows in `pg_extension` and `pg_description`.
    static List<SystemRow> firstRows(BuiltIns builtIns) {
        List<SystemRow> rows = new ArrayList<>();
        for (Extension extension : builtIns.extensions()) {
            Extension.Installation place = extension.installation();
            if (place != null) {
                rows.add(NamespaceEditor.row(place.oid(), extension, place.schema(), Role.BOOTSTRAP_OID));
                rows.add(Comments.row(ObjectAddress.Kind.EXTENSION.address(place.oid()), extension.comment()));
            }
        }
        return rows;
    }

    /// The rows of `pg_depend` for their members.
    static Stream<@Nullable Object[]> members(FunctionContext context) {
        BuiltIns builtIns = SessionCatalog.of(context).shared().builtIns();
        return builtIns.extensions().stream()
                .flatMap(extension -> Stream.ofNullable(extension.installation()))
                .filter(place -> !place.schema().equals(Namespace.CATALOG))
                .flatMap(place -> objectsIn(place.schema(), builtIns, context)
                        .map(member -> DependencyRows.of(
                                        member,
                                        ObjectAddress.Kind.EXTENSION.address(place.oid()),
                                        Dependency.Strength.NORMAL)
                                .set("deptype", MEMBER)
                                .values()));
    }

    private static Stream<ObjectAddress> objectsIn(Namespace schema, BuiltIns builtIns, FunctionContext context) {
        Stream<ObjectAddress> relations = builtIns.relations().stream()
                .filter(relation -> relation.namespace().equals(schema))
                .map(relation -> ObjectAddress.ofRelation(relation.oid()));
        Stream<ObjectAddress> functions = context.functions().all().stream()
                .map(Function::signature)
                .filter(function -> function.schema().equals(schema.name()))
                .map(function -> ObjectAddress.Kind.ROUTINE.address(function.oid()));
        return Stream.of(Stream.of(ObjectAddress.Kind.SCHEMA.address(schema.oid())), relations, functions)
                .flatMap(objects -> objects);
    }
}
