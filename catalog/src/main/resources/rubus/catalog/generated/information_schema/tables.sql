-- Tables, views, sequences and their columns.

CREATE VIEW tables OID 13425 (
    table_catalog name, table_schema name, table_name name, table_type varchar, self_referencing_column_name name,
    reference_generation varchar, user_defined_type_catalog name, user_defined_type_schema name,
    user_defined_type_name name, is_insertable_into varchar, is_typed varchar, commit_action varchar
) AS
SELECT r.catalog AS table_catalog, r.schema AS table_schema, r.name AS table_name,
    CASE WHEN r.persistence = 't' THEN 'LOCAL TEMPORARY' WHEN r.kind = 'v' THEN 'VIEW' ELSE 'BASE TABLE' END
        AS table_type,
    CASE WHEN r.kind <> 'v' OR pg_relation_is_updatable(r.oid, false) & 8 = 8 THEN 'YES' ELSE 'NO' END
        AS is_insertable_into,
    'NO' AS is_typed
FROM information_schema._pg_relations r
WHERE r.kind IN ('r', 'p', 'v') AND r.is_accessible;

-- The columns of tables, views and composite types. Those of a domain have its base type and modifier.
CREATE VIEW _pg_columns OID 13194 (
    relation oid, catalog name, schema name, relation_name name, kind char, name name, number int2, type oid,
    base_type oid, is_domain bool, not_null bool, identity char, generated char, collation_id oid,
    expression text, acl aclitem[], is_owned bool, is_accessible bool, character_maximum_length int4,
    character_octet_length int4, numeric_precision int4, numeric_precision_radix int4, numeric_scale int4,
    datetime_precision int4, interval_type text
) AS
SELECT r.oid AS relation, r.catalog, r.schema, r.name AS relation_name, r.kind, a.attname AS name, a.attnum AS number,
    a.atttypid AS type, a.base_type, a.typtype = 'd' AS is_domain,
    information_schema._pg_char_max_length(a.base_type, a.typmod) AS character_maximum_length,
    information_schema._pg_char_octet_length(a.base_type, a.typmod) AS character_octet_length,
    information_schema._pg_numeric_precision(a.base_type, a.typmod) AS numeric_precision,
    information_schema._pg_numeric_precision_radix(a.base_type, a.typmod) AS numeric_precision_radix,
    information_schema._pg_numeric_scale(a.base_type, a.typmod) AS numeric_scale,
    information_schema._pg_datetime_precision(a.base_type, a.typmod) AS datetime_precision,
    information_schema._pg_interval_type(a.base_type, a.typmod) AS interval_type,
    a.attnotnull OR a.typnotnull AS not_null, a.attidentity AS identity, a.attgenerated AS generated,
    a.attcollation AS collation_id, pg_get_expr(d.adbin, d.adrelid) AS expression, a.attacl AS acl, r.is_owned,
    r.is_owned OR has_column_privilege(r.oid, a.attnum, 'SELECT, INSERT, UPDATE, REFERENCES') AS is_accessible
FROM information_schema._pg_relations r
    JOIN (
        SELECT a.*, t.typtype, t.typnotnull, CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END AS base_type,
            CASE t.typtype WHEN 'd' THEN t.typtypmod ELSE a.atttypmod END AS typmod
        FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
    ) a ON a.attrelid = r.oid
    LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE r.kind IN ('r', 'p', 'v', 'c') AND a.attnum > 0 AND NOT a.attisdropped;

CREATE VIEW columns OID 13295 (
    table_catalog name, table_schema name, table_name name, column_name name, ordinal_position int4,
    column_default varchar, is_nullable varchar, data_type varchar, character_maximum_length int4,
    character_octet_length int4, numeric_precision int4, numeric_precision_radix int4, numeric_scale int4,
    datetime_precision int4, interval_type varchar, interval_precision int4, character_set_catalog name,
    character_set_schema name, character_set_name name, collation_catalog name, collation_schema name,
    collation_name name, domain_catalog name, domain_schema name, domain_name name, udt_catalog name,
    udt_schema name, udt_name name, scope_catalog name, scope_schema name, scope_name name,
    maximum_cardinality int4, dtd_identifier name, is_self_referencing varchar, is_identity varchar,
    identity_generation varchar, identity_start varchar, identity_increment varchar, identity_maximum varchar,
    identity_minimum varchar, identity_cycle varchar, is_generated varchar, generation_expression varchar,
    is_updatable varchar
) AS
SELECT c.catalog AS table_catalog, c.schema AS table_schema, c.relation_name AS table_name, c.name AS column_name,
    c.number AS ordinal_position, CASE WHEN c.generated = '' THEN c.expression END AS column_default,
    CASE WHEN NOT c.not_null THEN 'YES' ELSE 'NO' END AS is_nullable, t.data_type,
    c.character_maximum_length, c.character_octet_length, c.numeric_precision, c.numeric_precision_radix,
    c.numeric_scale, c.datetime_precision, c.interval_type,
    l.catalog AS collation_catalog, l.schema AS collation_schema, l.name AS collation_name,
    d.catalog AS domain_catalog, d.schema AS domain_schema, d.name AS domain_name,
    t.catalog AS udt_catalog, t.schema AS udt_schema, t.name AS udt_name,
    c.number::text AS dtd_identifier, 'NO' AS is_self_referencing,
    CASE WHEN c.identity <> '' THEN 'YES' ELSE 'NO' END AS is_identity,
    CASE c.identity WHEN 'a' THEN 'ALWAYS' WHEN 'd' THEN 'BY DEFAULT' END AS identity_generation,
    s.seqstart AS identity_start, s.seqincrement AS identity_increment, s.seqmax AS identity_maximum,
    s.seqmin AS identity_minimum, CASE WHEN s.seqcycle THEN 'YES' ELSE 'NO' END AS identity_cycle,
    CASE WHEN c.generated = '' THEN 'NEVER' ELSE 'ALWAYS' END AS is_generated,
    CASE WHEN c.generated <> '' THEN c.expression END AS generation_expression,
    CASE WHEN c.kind <> 'v' OR pg_column_is_updatable(c.relation, c.number, false) THEN 'YES' ELSE 'NO' END
        AS is_updatable
FROM information_schema._pg_columns c
    JOIN information_schema._pg_types t ON t.oid = c.base_type
    LEFT JOIN information_schema._pg_types d ON d.oid = c.type AND d.kind = 'd'
    LEFT JOIN information_schema._pg_collations l ON l.oid = c.collation_id
    LEFT JOIN (
        pg_sequence s JOIN pg_depend o ON o.classid = 'pg_class'::regclass AND o.objid = s.seqrelid AND o.deptype = 'i'
    ) ON o.refobjid = c.relation AND o.refobjsubid = c.number
WHERE c.kind <> 'c' AND c.is_accessible;

CREATE VIEW column_udt_usage OID 13290 (
    udt_catalog name, udt_schema name, udt_name name, table_catalog name, table_schema name, table_name name,
    column_name name
) AS
SELECT t.catalog AS udt_catalog, t.schema AS udt_schema, t.name AS udt_name,
    c.catalog AS table_catalog, c.schema AS table_schema, c.relation_name AS table_name, c.name AS column_name
FROM information_schema._pg_columns c JOIN information_schema._pg_types t ON t.oid = c.base_type
WHERE c.kind <> 'c' AND pg_has_role(t.owner, 'USAGE');

CREATE VIEW column_domain_usage OID 13280 (
    domain_catalog name, domain_schema name, domain_name name, table_catalog name, table_schema name,
    table_name name, column_name name
) AS
SELECT t.catalog AS domain_catalog, t.schema AS domain_schema, t.name AS domain_name,
    c.catalog AS table_catalog, c.schema AS table_schema, c.relation_name AS table_name, c.name AS column_name
FROM information_schema._pg_columns c JOIN information_schema._pg_types t ON t.oid = c.type
WHERE c.kind <> 'c' AND c.is_domain AND pg_has_role(t.owner, 'USAGE');

CREATE VIEW column_column_usage OID 13275 (
    table_catalog name, table_schema name, table_name name, column_name name, dependent_column name
) AS
SELECT c.catalog AS table_catalog, c.schema AS table_schema, c.relation_name AS table_name, c.name AS column_name,
    g.attname AS dependent_column
FROM pg_attribute g
    JOIN pg_attrdef e ON e.adrelid = g.attrelid AND e.adnum = g.attnum
    JOIN pg_depend d ON d.classid = 'pg_attrdef'::regclass AND d.objid = e.oid AND d.refobjid = g.attrelid
    JOIN information_schema._pg_columns c ON c.relation = d.refobjid AND c.number = d.refobjsubid
WHERE g.attgenerated <> '' AND c.number <> g.attnum AND c.is_owned;

CREATE VIEW sequences OID 13386 (
    sequence_catalog name, sequence_schema name, sequence_name name, data_type varchar, numeric_precision int4,
    numeric_precision_radix int4, numeric_scale int4, start_value varchar, minimum_value varchar,
    maximum_value varchar, increment varchar, cycle_option varchar
) AS
SELECT r.catalog AS sequence_catalog, r.schema AS sequence_schema, r.name AS sequence_name,
    format_type(s.seqtypid, NULL) AS data_type,
    information_schema._pg_numeric_precision(s.seqtypid, -1) AS numeric_precision,
    2 AS numeric_precision_radix, 0 AS numeric_scale, s.seqstart AS start_value, s.seqmin AS minimum_value,
    s.seqmax AS maximum_value, s.seqincrement AS increment,
    CASE WHEN s.seqcycle THEN 'YES' ELSE 'NO' END AS cycle_option
FROM pg_sequence s JOIN information_schema._pg_relations r ON r.oid = s.seqrelid
WHERE CASE WHEN r.is_owned THEN true ELSE has_sequence_privilege(s.seqrelid, 'SELECT, UPDATE, USAGE') END
    AND NOT EXISTS (
        SELECT FROM pg_depend d WHERE d.classid = 'pg_class'::regclass AND d.objid = r.oid AND d.deptype = 'i');

-- The bits of pg_relation_is_updatable are 4 for UPDATE, 8 for INSERT and 16 for DELETE. Those of tgtype are 1 for a
-- row, 64 for INSTEAD OF, and 4, 8 and 16 for INSERT, DELETE and UPDATE.
CREATE VIEW views OID 13483 (
    table_catalog name, table_schema name, table_name name, view_definition varchar, check_option varchar,
    is_updatable varchar, is_insertable_into varchar, is_trigger_updatable varchar, is_trigger_deletable varchar,
    is_trigger_insertable_into varchar
) AS
SELECT r.catalog AS table_catalog, r.schema AS table_schema, r.name AS table_name,
    CASE WHEN r.is_owned THEN pg_get_viewdef(r.oid) END AS view_definition,
    CASE
        WHEN 'check_option=cascaded' = ANY (r.options) THEN 'CASCADED'
        WHEN 'check_option=local' = ANY (r.options) THEN 'LOCAL'
        ELSE 'NONE'
    END AS check_option,
    CASE WHEN pg_relation_is_updatable(r.oid, false) & 20 = 20 THEN 'YES' ELSE 'NO' END AS is_updatable,
    CASE WHEN pg_relation_is_updatable(r.oid, false) & 8 = 8 THEN 'YES' ELSE 'NO' END AS is_insertable_into,
    CASE WHEN t.events & 16 <> 0 THEN 'YES' ELSE 'NO' END AS is_trigger_updatable,
    CASE WHEN t.events & 8 <> 0 THEN 'YES' ELSE 'NO' END AS is_trigger_deletable,
    CASE WHEN t.events & 4 <> 0 THEN 'YES' ELSE 'NO' END AS is_trigger_insertable_into
FROM information_schema._pg_relations r
    LEFT JOIN (SELECT tgrelid, bit_or(tgtype) AS events FROM pg_trigger WHERE tgtype & 65 = 65 GROUP BY tgrelid) t
        ON t.tgrelid = r.oid
WHERE r.kind = 'v' AND r.is_accessible;

CREATE VIEW _pg_view_dependencies OID 13195 (
    catalog name, schema name, name name, class oid, object oid, number int4
) AS
SELECT v.catalog, v.schema, v.name, d.refclassid AS class, d.refobjid AS object, d.refobjsubid AS number
FROM information_schema._pg_relations v
    JOIN pg_rewrite w ON w.ev_class = v.oid
    JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = w.oid
WHERE v.kind = 'v' AND d.refobjid <> v.oid;

CREATE VIEW view_table_usage OID 13478 (
    view_catalog name, view_schema name, view_name name, table_catalog name, table_schema name, table_name name
) AS
SELECT DISTINCT d.catalog AS view_catalog, d.schema AS view_schema, d.name AS view_name,
    r.catalog AS table_catalog, r.schema AS table_schema, r.name AS table_name
FROM information_schema._pg_view_dependencies d JOIN information_schema._pg_relations r ON r.oid = d.object
WHERE d.class = 'pg_class'::regclass AND r.kind IN ('r', 'p', 'v') AND r.is_owned;

CREATE VIEW view_column_usage OID 13468 (
    view_catalog name, view_schema name, view_name name, table_catalog name, table_schema name, table_name name,
    column_name name
) AS
SELECT d.catalog AS view_catalog, d.schema AS view_schema, d.name AS view_name,
    c.catalog AS table_catalog, c.schema AS table_schema, c.relation_name AS table_name, c.name AS column_name
FROM information_schema._pg_view_dependencies d
    JOIN information_schema._pg_columns c ON c.relation = d.object AND c.number = d.number
WHERE d.class = 'pg_class'::regclass AND c.kind <> 'c' AND c.is_owned;

CREATE VIEW view_routine_usage OID 13473 (
    table_catalog name, table_schema name, table_name name, specific_catalog name, specific_schema name,
    specific_name name
) AS
SELECT d.catalog AS table_catalog, d.schema AS table_schema, d.name AS table_name,
    p.catalog AS specific_catalog, p.schema AS specific_schema, p.specific_name
FROM information_schema._pg_view_dependencies d JOIN information_schema._pg_routines p ON p.oid = d.object
WHERE d.class = 'pg_proc'::regclass AND p.is_owned;
