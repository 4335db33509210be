-- Functions and procedures.

CREATE VIEW routines OID 13377 (
    specific_catalog name, specific_schema name, specific_name name, routine_catalog name, routine_schema name,
    routine_name name, routine_type varchar, module_catalog name, module_schema name, module_name name,
    udt_catalog name, udt_schema name, udt_name name, data_type varchar, character_maximum_length int4,
    character_octet_length int4, character_set_catalog name, character_set_schema name, character_set_name name,
    collation_catalog name, collation_schema name, collation_name name, numeric_precision int4,
    numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type varchar,
    interval_precision int4, type_udt_catalog name, type_udt_schema name, type_udt_name name, scope_catalog name,
    scope_schema name, scope_name name, maximum_cardinality int4, dtd_identifier name, routine_body varchar,
    routine_definition varchar, external_name varchar, external_language varchar, parameter_style varchar,
    is_deterministic varchar, sql_data_access varchar, is_null_call varchar, sql_path varchar,
    schema_level_routine varchar, max_dynamic_result_sets int4, is_user_defined_cast varchar,
    is_implicitly_invocable varchar, security_type varchar, to_sql_specific_catalog name,
    to_sql_specific_schema name, to_sql_specific_name name, as_locator varchar, created timestamptz,
    last_altered timestamptz, new_savepoint_level varchar, is_udt_dependent varchar,
    result_cast_from_data_type varchar, result_cast_as_locator varchar, result_cast_char_max_length int4,
    result_cast_char_octet_length int4, result_cast_char_set_catalog name, result_cast_char_set_schema name,
    result_cast_char_set_name name, result_cast_collation_catalog name, result_cast_collation_schema name,
    result_cast_collation_name name, result_cast_numeric_precision int4, result_cast_numeric_precision_radix int4,
    result_cast_numeric_scale int4, result_cast_datetime_precision int4, result_cast_interval_type varchar,
    result_cast_interval_precision int4, result_cast_type_udt_catalog name, result_cast_type_udt_schema name,
    result_cast_type_udt_name name, result_cast_scope_catalog name, result_cast_scope_schema name,
    result_cast_scope_name name, result_cast_maximum_cardinality int4, result_cast_dtd_identifier name
) AS
SELECT p.catalog AS specific_catalog, p.schema AS specific_schema, p.specific_name,
    p.catalog AS routine_catalog, p.schema AS routine_schema, p.name AS routine_name,
    CASE f.prokind WHEN 'f' THEN 'FUNCTION' WHEN 'p' THEN 'PROCEDURE' END AS routine_type, t.data_type,
    t.catalog AS type_udt_catalog, t.schema AS type_udt_schema, t.name AS type_udt_name,
    CASE WHEN f.prokind <> 'p' THEN '0' END AS dtd_identifier,
    CASE l.lanname WHEN 'sql' THEN 'SQL' ELSE 'EXTERNAL' END AS routine_body,
    CASE WHEN p.is_owned THEN f.prosrc END AS routine_definition, upper(l.lanname) AS external_language,
    'GENERAL' AS parameter_style, CASE WHEN f.provolatile = 'i' THEN 'YES' ELSE 'NO' END AS is_deterministic,
    'MODIFIES' AS sql_data_access,
    CASE WHEN f.prokind <> 'p' THEN CASE WHEN f.proisstrict THEN 'YES' ELSE 'NO' END END AS is_null_call,
    'YES' AS schema_level_routine, 0 AS max_dynamic_result_sets,
    CASE WHEN f.prosecdef THEN 'DEFINER' ELSE 'INVOKER' END AS security_type, 'NO' AS as_locator,
    'NO' AS is_udt_dependent
FROM information_schema._pg_routines p
    JOIN pg_proc f ON f.oid = p.oid
    JOIN pg_language l ON l.oid = f.prolang
    LEFT JOIN information_schema._pg_types t ON t.oid = f.prorettype AND f.prokind <> 'p'
WHERE p.is_accessible;

CREATE VIEW parameters OID 13334 (
    specific_catalog name, specific_schema name, specific_name name, ordinal_position int4, parameter_mode varchar,
    is_result varchar, as_locator varchar, parameter_name name, data_type varchar, character_maximum_length int4,
    character_octet_length int4, character_set_catalog name, character_set_schema name, character_set_name name,
    collation_catalog name, collation_schema name, collation_name name, numeric_precision int4,
    numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type varchar,
    interval_precision int4, udt_catalog name, udt_schema name, udt_name name, scope_catalog name,
    scope_schema name, scope_name name, maximum_cardinality int4, dtd_identifier name, parameter_default varchar
) AS
SELECT p.catalog AS specific_catalog, p.schema AS specific_schema, p.specific_name,
    a.place AS ordinal_position,
    CASE f.proargmodes[a.place] WHEN 'o' THEN 'OUT' WHEN 't' THEN 'OUT' WHEN 'b' THEN 'INOUT' ELSE 'IN' END
        AS parameter_mode,
    'NO' AS is_result, 'NO' AS as_locator, nullif(f.proargnames[a.place], '') AS parameter_name, t.data_type,
    t.catalog AS udt_catalog, t.schema AS udt_schema, t.name AS udt_name, a.place::text AS dtd_identifier,
    CASE WHEN p.is_owned THEN pg_get_function_arg_default(f.oid, a.place::int4) END AS parameter_default
FROM information_schema._pg_routines p
    JOIN pg_proc f ON f.oid = p.oid
    CROSS JOIN unnest(coalesce(f.proallargtypes, f.proargtypes::oid[])) WITH ORDINALITY a (type, place)
    JOIN information_schema._pg_types t ON t.oid = a.type
WHERE p.is_accessible;

CREATE VIEW _pg_routine_dependencies OID 13198 (
    catalog name, schema name, name name, specific_name name, class oid, object oid, number int4
) AS
SELECT p.catalog, p.schema, p.name, p.specific_name, d.refclassid AS class, d.refobjid AS object,
    d.refobjsubid AS number
FROM pg_depend d JOIN information_schema._pg_routines p ON p.oid = d.objid
WHERE d.classid = 'pg_proc'::regclass;

CREATE VIEW routine_table_usage OID 13372 (
    specific_catalog name, specific_schema name, specific_name name, routine_catalog name, routine_schema name,
    routine_name name, table_catalog name, table_schema name, table_name name
) AS
SELECT DISTINCT p.catalog AS specific_catalog, p.schema AS specific_schema, p.specific_name,
    p.catalog AS routine_catalog, p.schema AS routine_schema, p.name AS routine_name,
    r.catalog AS table_catalog, r.schema AS table_schema, r.name AS table_name
FROM information_schema._pg_routine_dependencies p JOIN information_schema._pg_relations r ON r.oid = p.object
WHERE p.class = 'pg_class'::regclass AND r.kind IN ('r', 'p', 'v') AND r.is_owned;

CREATE VIEW routine_column_usage OID 13348 (
    specific_catalog name, specific_schema name, specific_name name, routine_catalog name, routine_schema name,
    routine_name name, table_catalog name, table_schema name, table_name name, column_name name
) AS
SELECT p.catalog AS specific_catalog, p.schema AS specific_schema, p.specific_name,
    p.catalog AS routine_catalog, p.schema AS routine_schema, p.name AS routine_name,
    c.catalog AS table_catalog, c.schema AS table_schema, c.relation_name AS table_name, c.name AS column_name
FROM information_schema._pg_routine_dependencies p
    JOIN information_schema._pg_columns c ON c.relation = p.object AND c.number = p.number
WHERE p.class = 'pg_class'::regclass AND c.is_owned;

CREATE VIEW routine_sequence_usage OID 13367 (
    specific_catalog name, specific_schema name, specific_name name, routine_catalog name, routine_schema name,
    routine_name name, sequence_catalog name, sequence_schema name, sequence_name name
) AS
SELECT p.catalog AS specific_catalog, p.schema AS specific_schema, p.specific_name,
    p.catalog AS routine_catalog, p.schema AS routine_schema, p.name AS routine_name,
    r.catalog AS sequence_catalog, r.schema AS sequence_schema, r.name AS sequence_name
FROM information_schema._pg_routine_dependencies p JOIN information_schema._pg_relations r ON r.oid = p.object
WHERE p.class = 'pg_class'::regclass AND r.kind = 'S' AND r.is_owned;

CREATE VIEW routine_routine_usage OID 13362 (
    specific_catalog name, specific_schema name, specific_name name, routine_catalog name, routine_schema name,
    routine_name name
) AS
SELECT p.catalog AS specific_catalog, p.schema AS specific_schema, p.specific_name,
    u.catalog AS routine_catalog, u.schema AS routine_schema, u.specific_name AS routine_name
FROM information_schema._pg_routine_dependencies p JOIN information_schema._pg_routines u ON u.oid = p.object
WHERE p.class = 'pg_proc'::regclass AND u.is_owned;
