package rubus.catalog.generated;

import java.util.List;
import rubus.catalog.plugin.SystemRelation;

/// The catalogs of objects that cannot be created. Clients join against them all the same.
final class EmptyCatalogs {
    static final List<SystemRelation> ALL = List.of(
            SystemRelation.table(3466, "pg_event_trigger", """
                    oid oid, evtname name, evtevent name, evtowner oid, evtfoid oid, evtenabled char,
                    evttags text[]?"""),
            SystemRelation.table(2328, "pg_foreign_data_wrapper", """
                    oid oid, fdwname name, fdwowner oid, fdwhandler oid, fdwvalidator oid, fdwacl aclitem[]?,
                    fdwoptions text[]?"""),
            SystemRelation.table(1417, "pg_foreign_server", """
                    oid oid, srvname name, srvowner oid, srvfdw oid, srvtype text?, srvversion text?,
                    srvacl aclitem[]?, srvoptions text[]?"""),
            SystemRelation.table(3118, "pg_foreign_table", "ftrelid oid, ftserver oid, ftoptions text[]?"),
            SystemRelation.table(3256, "pg_policy", """
                    oid oid, polname name, polrelid oid, polcmd char, polpermissive bool, polroles oid[],
                    polqual pg_node_tree?, polwithcheck pg_node_tree?"""),
            SystemRelation.table(6104, "pg_publication", """
                    oid oid, pubname name, pubowner oid, puballtables bool, pubinsert bool, pubupdate bool,
                    pubdelete bool, pubtruncate bool, pubviaroot bool"""),
            SystemRelation.table(6237, "pg_publication_namespace", "oid oid, pnpubid oid, pnnspid oid"),
            SystemRelation.table(
                    6106,
                    "pg_publication_rel",
                    "oid oid, prpubid oid, prrelid oid, prqual pg_node_tree?, prattrs int2vector?"),
            SystemRelation.table(3541, "pg_range", """
                    rngtypid oid, rngsubtype oid, rngmultitypid oid, rngcollation oid, rngsubopc oid,
                    rngcanonical regproc, rngsubdiff regproc"""),
            SystemRelation.table(3381, "pg_statistic_ext", """
                    oid oid, stxrelid oid, stxname name, stxnamespace oid, stxowner oid, stxstattarget int4,
                    stxkeys int2vector, stxkind char[], stxexprs pg_node_tree?"""));

    private EmptyCatalogs() {}
}
