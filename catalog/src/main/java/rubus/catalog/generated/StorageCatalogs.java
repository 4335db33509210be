package rubus.catalog.generated;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Role;
import rubus.catalog.setting.ConnectionSettings;
import rubus.storage.file.RelationFile;

/// The catalogs of access methods, tablespaces and segments.
public final class StorageCatalogs {
    public static final int DEFAULT_TABLESPACE = 1663;
    public static final int GLOBAL_TABLESPACE = 1664;

    private static final String HOST = "localhost";

    static final List<SystemRelation> ALL = List.of(
            SystemRelation.table(2601, "pg_am", "oid oid, amname name, amhandler regproc, amtype char")
                    .generating((context, _) -> accessMethods(context)),
            SystemRelation.table(
                            1213,
                            "pg_tablespace",
                            "oid oid, spcname name, spcowner oid, spcacl aclitem[]?, spcoptions text[]?")
                    .sharedByDatabases()
                    .generating((_, _) -> Stream.of(
                            tablespace(DEFAULT_TABLESPACE, "pg_default"), tablespace(GLOBAL_TABLESPACE, "pg_global"))),
            SystemRelation.table(7026, "gp_segment_configuration", """
                            dbid int2, content int2, role char, preferred_role char, mode char, status char, port int4,
                            hostname text, address text, datadir text, warehouseid oid""")
                    .sharedByDatabases()
                    .generating((context, _) -> IntStream.range(
                                    RelationFile.COORDINATOR, context.engine().segmentCount())
                            .mapToObj(segment -> segment(context, segment))));

    private record AccessMethod(int oid, String name, int handler, char type) {}

    private StorageCatalogs() {}

    /// The port of a segment, or of the coordinator.
    public static int portOf(FunctionContext context, int segment) {
        return ConnectionSettings.portOf(context.settings().get(ConnectionSettings.PORT), segment);
    }

    private static Stream<AccessMethod> accessMethods(FunctionContext context) {
        AccessMethod btree = new AccessMethod(
                IndexDescriptor.ACCESS_METHOD_OID,
                IndexDescriptor.ACCESS_METHOD,
                SupportFunction.BTREE_HANDLER.oid(),
                'i');
        return Stream.concat(
                context.catalog().accessMethods().stream()
                        .map(method -> new AccessMethod(
                                method.oid(),
                                method.name(),
                                SupportFunction.handler(method).oid(),
                                't')),
                Stream.of(btree));
    }

    private static @Nullable Object[] tablespace(int oid, String name) {
        return new @Nullable Object[] {oid, name, Role.BOOTSTRAP_OID, null, null};
    }

    /// Every segment is a primary that is up and has no mirror to be in step with.
    private static Object[] segment(FunctionContext context, int segment) {

        Path directory = context.engine().directory().toAbsolutePath();
        if (segment != RelationFile.COORDINATOR) {

            directory = directory.resolve("segments/" + segment);
        }
        int dbid = segment - RelationFile.COORDINATOR + 1;
        return new Object[] {
            dbid, segment, 'p', 'p', 'n', 'u', portOf(context, segment), HOST, HOST, directory.toString(), 0
        };
    }
}
