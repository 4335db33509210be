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
                    stxkeys int2vector, stxkind char[], stxexprs pg_node_tree?"""),
            SystemRelation.table(2600, "pg_aggregate", """
                    aggfnoid regproc, aggkind char, aggnumdirectargs int2, aggtransfn regproc, aggfinalfn regproc,
                    aggcombinefn regproc, aggserialfn regproc, aggdeserialfn regproc, aggmtransfn regproc,
                    aggminvtransfn regproc, aggmfinalfn regproc, aggfinalextra bool, aggmfinalextra bool,
                    aggfinalmodify char, aggmfinalmodify char, aggsortop oid, aggtranstype oid, aggtransspace int4,
                    aggmtranstype oid, aggmtransspace int4, agginitval text?, aggminitval text?"""),
            SystemRelation.table(2602, "pg_amop", """
                    oid oid, amopfamily oid, amoplefttype oid, amoprighttype oid, amopstrategy int2,
                    amoppurpose char, amopopr oid, amopmethod oid, amopsortfamily oid"""),
            SystemRelation.table(2603, "pg_amproc", """
                    oid oid, amprocfamily oid, amproclefttype oid, amprocrighttype oid, amprocnum int2,
                    amproc regproc"""),
            SystemRelation.table(2607, "pg_conversion", """
                    oid oid, conname name, connamespace oid, conowner oid, conforencoding int4,
                    contoencoding int4, conproc regproc, condefault bool"""),
            SystemRelation.table(3394, "pg_init_privs", """
                    objoid oid, classoid oid, objsubid int4, privtype char, initprivs aclitem[]"""),
            SystemRelation.table(6243, "pg_parameter_acl", "oid oid, parname text, paracl aclitem[]?")
                    .sharedByDatabases(),
            SystemRelation.table(6000, "pg_replication_origin", "roident oid, roname text")
                    .sharedByDatabases(),
            SystemRelation.table(
                    3596, "pg_seclabel", "objoid oid, classoid oid, objsubid int4, provider text, label text"),
            SystemRelation.table(3592, "pg_shseclabel", "objoid oid, classoid oid, provider text, label text")
                    .sharedByDatabases(),
            SystemRelation.table(6100, "pg_subscription", """
                    oid oid, subdbid oid, subskiplsn pg_lsn, subname name, subowner oid, subenabled bool,
                    subbinary bool, substream bool, subtwophasestate char, subdisableonerr bool,
                    subconninfo text, subslotname name?, subsynccommit text, subpublications text[]""").sharedByDatabases(),
            SystemRelation.table(
                    6102, "pg_subscription_rel", "srsubid oid, srrelid oid, srsubstate char, srsublsn pg_lsn?"),
            SystemRelation.table(
                    3576, "pg_transform", "oid oid, trftype oid, trflang oid, trffromsql regproc, trftosql regproc"),
            SystemRelation.table(
                    3602, "pg_ts_config", "oid oid, cfgname name, cfgnamespace oid, cfgowner oid, cfgparser oid"),
            SystemRelation.table(3603, "pg_ts_config_map", "mapcfg oid, maptokentype int4, mapseqno int4, mapdict oid"),
            SystemRelation.table(3600, "pg_ts_dict", """
                    oid oid, dictname name, dictnamespace oid, dictowner oid, dicttemplate oid,
                    dictinitoption text?"""),
            SystemRelation.table(3601, "pg_ts_parser", """
                    oid oid, prsname name, prsnamespace oid, prsstart regproc, prstoken regproc, prsend regproc,
                    prsheadline regproc, prslextype regproc"""),
            SystemRelation.table(3764, "pg_ts_template", """
                    oid oid, tmplname name, tmplnamespace oid, tmplinit regproc, tmpllexize regproc"""),
            SystemRelation.table(1418, "pg_user_mapping", "oid oid, umuser oid, umserver oid, umoptions text[]?"));

    private EmptyCatalogs() {}
}
