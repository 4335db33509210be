package rubus.catalog.system;

import java.util.List;
import rubus.catalog.plugin.SystemRelation;

/// The declarations of the stored catalogs. Those of PostgreSQL have its columns and OIDs.
///
/// A table's first index is its key. A table that is added here is created in existing databases when they are opened.
final class CatalogTables {
    static final SystemRelation CLASS = SystemRelation.table(1259, "pg_class", """
                    oid oid, relname name, relnamespace oid, reltype oid, reloftype oid, relowner oid, relam oid,
                    relfilenode oid, reltablespace oid, relpages int4, reltuples float4, relallvisible int4,
                    reltoastrelid oid, relhasindex bool, relisshared bool, relpersistence char, relkind char,
                    relnatts int2, relchecks int2, relhasrules bool, relhastriggers bool, relhassubclass bool,
                    relrowsecurity bool, relforcerowsecurity bool, relispopulated bool, relreplident char,
                    relispartition bool, relrewrite oid, relfrozenxid xid, relminmxid xid, relacl aclitem[]?,
                    reloptions text[]?, relpartbound pg_node_tree?""")
            .withUniqueIndex(2662, "pg_class_oid_index", "oid")
            .withUniqueIndex(2663, "pg_class_relname_nsp_index", "relname", "relnamespace");

    static final SystemRelation ATTRIBUTE = SystemRelation.table(1249, "pg_attribute", """
                    attrelid oid, attname name, atttypid oid, attstattarget int4, attlen int2, attnum int2,
                    attndims int4, attcacheoff int4, atttypmod int4, attbyval bool, attalign char, attstorage char,
                    attcompression char, attnotnull bool, atthasdef bool, atthasmissing bool, attidentity char,
                    attgenerated char, attisdropped bool, attislocal bool, attinhcount int4, attcollation oid,
                    attacl aclitem[]?, attoptions text[]?, attfdwoptions text[]?, attmissingval anyarray?""")
            .withUniqueIndex(2659, "pg_attribute_relid_attnum_index", "attrelid", "attnum")
            .withToast(7010);

    /// `adbin` is a `StoredExpression`, where PostgreSQL has a parse tree.
    static final SystemRelation DEFAULT = SystemRelation.table(
                    2604, "pg_attrdef", "oid oid, adrelid oid, adnum int2, adbin pg_node_tree")
            .withUniqueIndex(2656, "pg_attrdef_adrelid_adnum_index", "adrelid", "adnum")
            .withUniqueIndex(2657, "pg_attrdef_oid_index", "oid")
            .withToast(2830);

    static final SystemRelation INDEX = SystemRelation.table(2610, "pg_index", """
                    indexrelid oid, indrelid oid, indnatts int2, indnkeyatts int2, indisunique bool,
                    indnullsnotdistinct bool, indisprimary bool, indisexclusion bool, indimmediate bool,
                    indisclustered bool, indisvalid bool, indcheckxmin bool, indisready bool, indislive bool,
                    indisreplident bool, indkey int2vector, indcollation oidvector, indclass oidvector,
                    indoption int2vector, indexprs pg_node_tree?, indpred pg_node_tree?""")
            .withUniqueIndex(2679, "pg_index_indexrelid_index", "indexrelid")
            .withIndex(2678, "pg_index_indrelid_index", "indrelid")
            .withToast(7012);

    static final SystemRelation CONSTRAINT = SystemRelation.table(2606, "pg_constraint", """
                    oid oid, conname name, connamespace oid, contype char, condeferrable bool, condeferred bool,
                    convalidated bool, conrelid oid, contypid oid, conindid oid, conparentid oid, confrelid oid,
                    confupdtype char, confdeltype char, confmatchtype char, conislocal bool, coninhcount int4,
                    connoinherit bool, conkey int2[]?, confkey int2[]?, conpfeqop oid[]?, conppeqop oid[]?,
                    conffeqop oid[]?, confdelsetcols int2[]?, conexclop oid[]?, conbin pg_node_tree?""")
            .withUniqueIndex(2667, "pg_constraint_oid_index", "oid")
            .withUniqueIndex(2665, "pg_constraint_conrelid_contypid_conname_index", "conrelid", "contypid", "conname")
            .withIndex(2664, "pg_constraint_conname_nsp_index", "conname", "connamespace")
            .withToast(2832);

    static final SystemRelation SEQUENCE = SystemRelation.table(2224, "pg_sequence", """
                    seqrelid oid, seqtypid oid, seqstart int8, seqincrement int8, seqmax int8, seqmin int8, seqcache int8,
                    seqcycle bool""")
            .withUniqueIndex(5002, "pg_sequence_seqrelid_index", "seqrelid");

    static final SystemRelation DEPENDENCY = SystemRelation.table(2608, "pg_depend", """
                    classid oid, objid oid, objsubid int4, refclassid oid, refobjid oid, refobjsubid int4, deptype char""")
            .withUniqueIndex(
                    2673,
                    "pg_depend_depender_index",
                    "classid",
                    "objid",
                    "objsubid",
                    "refclassid",
                    "refobjid",
                    "refobjsubid",
                    "deptype")
            .withIndex(2674, "pg_depend_reference_index", "refclassid", "refobjid", "refobjsubid")
            .generating((context, _) -> InstalledExtensions.members(context));

    static final SystemRelation COMMENT = SystemRelation.table(
                    2609, "pg_description", "objoid oid, classoid oid, objsubid int4, description text")
            .withUniqueIndex(2675, "pg_description_o_c_o_index", "objoid", "classoid", "objsubid")
            .withToast(2834);

    static final SystemRelation SHARED_COMMENT = SystemRelation.table(
                    2396, "pg_shdescription", "objoid oid, classoid oid, description text")
            .sharedByDatabases()
            .withUniqueIndex(2397, "pg_shdescription_o_c_index", "objoid", "classoid")
            .withToast(2846);

    /// The only rules are those that hold the queries of views.
    static final SystemRelation RULE = SystemRelation.table(2618, "pg_rewrite", """
            oid oid, rulename name, ev_class oid, ev_type char, ev_enabled char, is_instead bool,
            ev_qual pg_node_tree, ev_action pg_node_tree""")
            .withUniqueIndex(2692, "pg_rewrite_oid_index", "oid")
            .withUniqueIndex(2693, "pg_rewrite_rel_rulename_index", "ev_class", "rulename")
            .withToast(2838);

    static final SystemRelation NAMESPACE = SystemRelation.table(
                    2615, "pg_namespace", "oid oid, nspname name, nspowner oid, nspacl aclitem[]?")
            .withUniqueIndex(2685, "pg_namespace_oid_index", "oid")
            .withUniqueIndex(2684, "pg_namespace_nspname_index", "nspname");

    static final SystemRelation STATISTIC = SystemRelation.table(2619, "pg_statistic", """
                    starelid oid, staattnum int2, stainherit bool, stanullfrac float4, stawidth int4, stadistinct float4,
                    stakind1 int2, stakind2 int2, stakind3 int2, stakind4 int2, stakind5 int2,
                    staop1 oid, staop2 oid, staop3 oid, staop4 oid, staop5 oid,
                    stacoll1 oid, stacoll2 oid, stacoll3 oid, stacoll4 oid, stacoll5 oid,
                    stanumbers1 float4[]?, stanumbers2 float4[]?, stanumbers3 float4[]?, stanumbers4 float4[]?,
                    stanumbers5 float4[]?, stavalues1 anyarray?, stavalues2 anyarray?, stavalues3 anyarray?,
                    stavalues4 anyarray?, stavalues5 anyarray?""")
            .withUniqueIndex(2696, "pg_statistic_relid_att_inh_index", "starelid", "staattnum", "stainherit")
            .withToast(2840);

    static final SystemRelation EXTENSION =
            SystemRelation.table(3079, "pg_extension", """
                    oid oid, extname name, extowner oid, extnamespace oid, extrelocatable bool, extversion text,
                    extconfig oid[]?, extcondition text[]?""").withUniqueIndex(3081, "pg_extension_name_index", "extname");

    static final SystemRelation DISTRIBUTION = SystemRelation.table(
                    7000,
                    "gp_distribution_policy",
                    "localoid oid, policytype char, numsegments int4, distkey int2vector, distclass oidvector")
            .withUniqueIndex(7001, "gp_distribution_policy_localoid_index", "localoid");

    static final SystemRelation ENCODING = SystemRelation.table(
                    6231, "pg_attribute_encoding", "attrelid oid, attnum int2, filenum int2, attoptions text[]?")
            .withUniqueIndex(7098, "pg_attribute_encoding_attrelid_attnum_index", "attrelid", "attnum");

    /// The tables that have a `DISTRIBUTED` clause, whose policy the server must therefore leave alone.
    static final SystemRelation EXPLICIT_DISTRIBUTION = SystemRelation.table(
                    7002, "gp_explicit_distribution", "localoid oid")
            .withUniqueIndex(7003, "gp_explicit_distribution_localoid_index", "localoid");

    /// What `pg_class` would say on each segment of a cluster. A built-in relation has one row, for segment −1,
    /// whose `dbid` is 0 if it is shared.
    static final SystemRelation FIGURES = SystemRelation.table(7004, "gp_relation_figures", """
                    dbid oid, relid oid, segment int2, relpages int4, reltuples float4, relallvisible int4,
                    relfrozenxid xid""")
            .sharedByDatabases()
            .withUniqueIndex(7005, "gp_relation_figures_index", "dbid", "relid", "segment");

    static final SystemRelation DATABASE = SystemRelation.table(1262, "pg_database", """
                    oid oid, datname name, datdba oid, encoding int4, datlocprovider char, datistemplate bool,
                    datallowconn bool, datconnlimit int4, datfrozenxid xid, datminmxid xid, dattablespace oid,
                    datcollate text, datctype text, daticulocale text?, datcollversion text?, datacl aclitem[]?""")
            .sharedByDatabases()
            .withUniqueIndex(2672, "pg_database_oid_index", "oid")
            .withUniqueIndex(2671, "pg_database_datname_index", "datname");

    static final SystemRelation ROLE = SystemRelation.table(1260, "pg_authid", """
                    oid oid, rolname name, rolsuper bool, rolinherit bool, rolcreaterole bool, rolcreatedb bool,
                    rolcanlogin bool, rolreplication bool, rolbypassrls bool, rolconnlimit int4, rolpassword text?,
                    rolvaliduntil timestamptz?""")
            .sharedByDatabases()
            .withUniqueIndex(2677, "pg_authid_oid_index", "oid")
            .withUniqueIndex(2676, "pg_authid_rolname_index", "rolname");

    /// `FIGURES` comes first, because creating a table writes to it.
    static final List<SystemRelation> ALL = List.of(
            FIGURES,
            DATABASE,
            ROLE,
            AccessTables.MEMBERSHIP,
            AccessTables.SETTINGS,
            AccessTables.DEFAULT_PRIVILEGES,
            CLASS,
            ATTRIBUTE,
            DEFAULT,
            INDEX,
            CONSTRAINT,
            RULE,
            TriggerRows.TRIGGER,
            PartitionRows.INHERITANCE,
            PartitionRows.PARTITIONED,
            SEQUENCE,
            DEPENDENCY,
            COMMENT,
            SHARED_COMMENT,
            NAMESPACE,
            STATISTIC,
            EXTENSION,
            LargeObjects.METADATA,
            LargeObjects.PAGES,
            TypeRows.TYPE,
            TypeRows.ENUM,
            TypeRows.ENUM_RANK,
            ENCODING,
            DISTRIBUTION,
            EXPLICIT_DISTRIBUTION);

    private CatalogTables() {}
}
