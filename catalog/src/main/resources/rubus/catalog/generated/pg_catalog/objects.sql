-- The views that present objects by name.

CREATE VIEW pg_tables OID 12033 (
    schemaname name, tablename name, tableowner name, tablespace name, hasindexes bool, hasrules bool,
    hastriggers bool, rowsecurity bool
) AS
SELECT n.nspname AS schemaname, c.relname AS tablename, pg_get_userbyid(c.relowner) AS tableowner,
    CASE WHEN c.relisshared THEN 'pg_global' END AS tablespace, c.relhasindex AS hasindexes, c.relhasrules AS hasrules,
    c.relhastriggers AS hastriggers, c.relrowsecurity AS rowsecurity
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p');

CREATE VIEW pg_views OID 12028 (
    schemaname name, viewname name, viewowner name, definition text
) AS
SELECT n.nspname AS schemaname, c.relname AS viewname, pg_get_userbyid(c.relowner) AS viewowner,
    pg_get_viewdef(c.oid) AS definition
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind = 'v';

CREATE VIEW pg_matviews OID 12038 (
    schemaname name, matviewname name, matviewowner name, tablespace name, hasindexes bool, ispopulated bool,
    definition text
) AS
SELECT n.nspname AS schemaname, c.relname AS matviewname, pg_get_userbyid(c.relowner) AS matviewowner,
    c.relhasindex AS hasindexes, c.relispopulated AS ispopulated, pg_get_viewdef(c.oid) AS definition
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind = 'm';

CREATE VIEW pg_indexes OID 12043 (
    schemaname name, tablename name, indexname name, tablespace name, indexdef text
) AS
SELECT n.nspname AS schemaname, t.relname AS tablename, i.relname AS indexname, pg_get_indexdef(i.oid) AS indexdef
FROM pg_index x
    JOIN pg_class t ON t.oid = x.indrelid
    JOIN pg_class i ON i.oid = x.indexrelid
    JOIN pg_namespace n ON n.oid = t.relnamespace
WHERE t.relkind IN ('r', 'p', 'm');

CREATE VIEW pg_sequences OID 12048 (
    schemaname name, sequencename name, sequenceowner name, data_type regtype, start_value int8, min_value int8,
    max_value int8, increment_by int8, cycle bool, cache_size int8, last_value int8
) AS
SELECT n.nspname AS schemaname, c.relname AS sequencename, pg_get_userbyid(c.relowner) AS sequenceowner,
    s.seqtypid AS data_type, s.seqstart AS start_value, s.seqmin AS min_value, s.seqmax AS max_value,
    s.seqincrement AS increment_by, s.seqcycle AS cycle, s.seqcache AS cache_size,
    CASE WHEN has_sequence_privilege(s.seqrelid, 'SELECT, USAGE') THEN pg_sequence_last_value(s.seqrelid) END
        AS last_value
FROM pg_sequence s JOIN pg_class c ON c.oid = s.seqrelid JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE NOT pg_is_other_temp_schema(n.oid);

CREATE VIEW pg_available_extensions OID 12081 (
    name name, default_version text, installed_version text, comment text
) AS
SELECT a.name, a.default_version, e.extversion AS installed_version, a.comment
FROM pg_available_extensions() a LEFT JOIN pg_extension e ON e.extname = a.name;

CREATE VIEW pg_available_extension_versions OID 12085 (
    name name, version text, installed bool, superuser bool, trusted bool, relocatable bool, schema name,
    requires name[], comment text
) AS
SELECT name, default_version AS version, installed_version IS NOT NULL AS installed, true AS superuser,
    false AS trusted, false AS relocatable, comment
FROM pg_available_extensions;

CREATE VIEW pg_timezone_names OID 12126 (
    name text, abbrev text, utc_offset interval, is_dst bool
) AS
SELECT * FROM pg_timezone_names();
