-- Constraints and triggers.

-- The standard counts NOT NULL as a CHECK constraint, which needs a name.
CREATE VIEW _pg_not_null_constraints OID 13196 (relation oid, name text, column_name name) AS
SELECT a.attrelid AS relation, concat_ws('_', c.relnamespace, c.oid, a.attnum, 'not_null') AS name,
    a.attname AS column_name
FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
WHERE c.relkind IN ('r', 'p') AND a.attnum > 0 AND a.attnotnull AND NOT a.attisdropped;

CREATE VIEW table_constraints OID 13411 (
    constraint_catalog name, constraint_schema name, constraint_name name, table_catalog name, table_schema name,
    table_name name, constraint_type varchar, is_deferrable varchar, initially_deferred varchar, enforced varchar,
    nulls_distinct varchar
) AS
SELECT r.catalog AS constraint_catalog, r.schema AS constraint_schema, c.name AS constraint_name,
    r.catalog AS table_catalog, r.schema AS table_schema, r.name AS table_name,
    CASE c.kind WHEN 'p' THEN 'PRIMARY KEY' WHEN 'u' THEN 'UNIQUE' WHEN 'f' THEN 'FOREIGN KEY' ELSE 'CHECK' END
        AS constraint_type,
    CASE WHEN c.can_wait THEN 'YES' ELSE 'NO' END AS is_deferrable,
    CASE WHEN c.waits THEN 'YES' ELSE 'NO' END AS initially_deferred, 'YES' AS enforced,
    CASE WHEN c.kind = 'u' THEN CASE WHEN NOT i.indnullsnotdistinct THEN 'YES' ELSE 'NO' END END AS nulls_distinct
FROM (
    SELECT conrelid, conname::text, contype, condeferrable, condeferred, conindid
    FROM pg_constraint WHERE contype IN ('p', 'u', 'f', 'c')
    UNION ALL
    SELECT relation, name, 'c', false, false, 0::oid FROM information_schema._pg_not_null_constraints
) c (relation, name, kind, can_wait, waits, index)
    JOIN information_schema._pg_relations r ON r.oid = c.relation
    LEFT JOIN pg_index i ON i.indexrelid = c.index
WHERE r.is_owned
    OR has_table_privilege(r.oid, 'DELETE, TRUNCATE, TRIGGER')
    OR has_any_column_privilege(r.oid, 'INSERT, UPDATE, REFERENCES');

CREATE VIEW check_constraints OID 13260 (
    constraint_catalog name, constraint_schema name, constraint_name name, check_clause varchar
) AS
SELECT current_database() AS constraint_catalog, n.nspname AS constraint_schema, c.conname::text AS constraint_name,
    substr(pg_get_constraintdef(c.oid), length('CHECK ') + 1) AS check_clause
FROM pg_constraint c
    JOIN pg_namespace n ON n.oid = c.connamespace
    LEFT JOIN pg_class r ON r.oid = c.conrelid
    LEFT JOIN pg_type t ON t.oid = c.contypid
WHERE c.contype = 'c' AND pg_has_role(coalesce(r.relowner, t.typowner), 'USAGE')
UNION
SELECT r.catalog, r.schema, c.name, c.column_name || ' IS NOT NULL'
FROM information_schema._pg_not_null_constraints c JOIN information_schema._pg_relations r ON r.oid = c.relation
WHERE r.is_owned;

CREATE VIEW key_column_usage OID 13329 (
    constraint_catalog name, constraint_schema name, constraint_name name, table_catalog name, table_schema name,
    table_name name, column_name name, ordinal_position int4, position_in_unique_constraint int4
) AS
SELECT r.catalog AS constraint_catalog, r.schema AS constraint_schema, c.conname AS constraint_name,
    r.catalog AS table_catalog, r.schema AS table_schema, r.name AS table_name,
    a.attname AS column_name, k.place AS ordinal_position,
    CASE c.contype WHEN 'f' THEN information_schema._pg_index_position(c.conindid, c.confkey[k.place]) END
        AS position_in_unique_constraint
FROM information_schema._pg_relations r
    JOIN pg_constraint c ON c.conrelid = r.oid
    CROSS JOIN unnest(c.conkey) WITH ORDINALITY k (number, place)
    JOIN pg_attribute a ON a.attrelid = r.oid AND a.attnum = k.number
WHERE c.contype IN ('p', 'u', 'f')
    AND (r.is_owned OR has_column_privilege(r.oid, a.attnum, 'SELECT, INSERT, UPDATE, REFERENCES'));

CREATE VIEW referential_constraints OID 13339 (
    constraint_catalog name, constraint_schema name, constraint_name name, unique_constraint_catalog name,
    unique_constraint_schema name, unique_constraint_name name, match_option varchar, update_rule varchar,
    delete_rule varchar
) AS
SELECT r.catalog AS constraint_catalog, r.schema AS constraint_schema, c.conname AS constraint_name,
    CASE WHEN k.oid IS NOT NULL THEN r.catalog END AS unique_constraint_catalog,
    n.nspname AS unique_constraint_schema, k.conname AS unique_constraint_name,
    CASE c.confmatchtype WHEN 'f' THEN 'FULL' ELSE 'NONE' END AS match_option,
    CASE c.confupdtype
        WHEN 'c' THEN 'CASCADE' WHEN 'n' THEN 'SET NULL' WHEN 'd' THEN 'SET DEFAULT' WHEN 'r' THEN 'RESTRICT'
        ELSE 'NO ACTION'
    END AS update_rule,
    CASE c.confdeltype
        WHEN 'c' THEN 'CASCADE' WHEN 'n' THEN 'SET NULL' WHEN 'd' THEN 'SET DEFAULT' WHEN 'r' THEN 'RESTRICT'
        ELSE 'NO ACTION'
    END AS delete_rule
FROM information_schema._pg_relations r
    JOIN pg_constraint c ON c.conrelid = r.oid
    LEFT JOIN pg_constraint k ON k.conindid = c.conindid AND k.contype IN ('p', 'u')
    LEFT JOIN pg_namespace n ON n.oid = k.connamespace
WHERE c.contype = 'f'
    AND (r.is_owned
        OR has_table_privilege(r.oid, 'DELETE, TRUNCATE, TRIGGER')
        OR has_any_column_privilege(r.oid, 'INSERT, UPDATE, REFERENCES'));

-- A foreign key uses the table that it refers to.
CREATE VIEW _pg_constraint_uses OID 13197 (
    catalog name, schema name, name name, kind char, relation oid, numbers int2[]
) AS
SELECT current_database() AS catalog, n.nspname AS schema, c.conname AS name, c.contype AS kind,
    CASE c.contype WHEN 'f' THEN c.confrelid ELSE c.conrelid END AS relation,
    CASE c.contype WHEN 'f' THEN c.confkey ELSE c.conkey END AS numbers
FROM pg_constraint c JOIN pg_namespace n ON n.oid = c.connamespace
WHERE c.contype IN ('p', 'u', 'f', 'c');

CREATE VIEW constraint_column_usage OID 13300 (
    table_catalog name, table_schema name, table_name name, column_name name, constraint_catalog name,
    constraint_schema name, constraint_name name
) AS
SELECT r.catalog AS table_catalog, r.schema AS table_schema, r.name AS table_name, a.attname AS column_name,
    c.catalog AS constraint_catalog, c.schema AS constraint_schema, c.name AS constraint_name
FROM information_schema._pg_constraint_uses c
    JOIN information_schema._pg_relations r ON r.oid = c.relation
    JOIN pg_attribute a ON a.attrelid = r.oid AND a.attnum = ANY (c.numbers)
WHERE r.is_owned;

CREATE VIEW constraint_table_usage OID 13305 (
    table_catalog name, table_schema name, table_name name, constraint_catalog name, constraint_schema name,
    constraint_name name
) AS
SELECT r.catalog AS table_catalog, r.schema AS table_schema, r.name AS table_name,
    c.catalog AS constraint_catalog, c.schema AS constraint_schema, c.name AS constraint_name
FROM information_schema._pg_constraint_uses c JOIN information_schema._pg_relations r ON r.oid = c.relation
WHERE c.kind <> 'c' AND r.is_owned;

CREATE VIEW check_constraint_routine_usage OID 13255 (
    constraint_catalog name, constraint_schema name, constraint_name name, specific_catalog name,
    specific_schema name, specific_name name
) AS
SELECT DISTINCT p.catalog AS constraint_catalog, n.nspname AS constraint_schema, c.conname AS constraint_name,
    p.catalog AS specific_catalog, p.schema AS specific_schema, p.specific_name
FROM pg_constraint c
    JOIN pg_namespace n ON n.oid = c.connamespace
    JOIN pg_depend d ON d.classid = 'pg_constraint'::regclass AND d.objid = c.oid AND d.refclassid = 'pg_proc'::regclass
    JOIN information_schema._pg_routines p ON p.oid = d.refobjid
WHERE c.contype = 'c' AND p.is_owned;

-- The bits of tgtype are 1 for a row, 2 for BEFORE and 64 for INSTEAD OF. Triggers fire in the order of their names.
CREATE VIEW triggers OID 13440 (
    trigger_catalog name, trigger_schema name, trigger_name name, event_manipulation varchar,
    event_object_catalog name, event_object_schema name, event_object_table name, action_order int4,
    action_condition varchar, action_statement varchar, action_orientation varchar, action_timing varchar,
    action_reference_old_table name, action_reference_new_table name, action_reference_old_row name,
    action_reference_new_row name, created timestamptz
) AS
SELECT r.catalog AS trigger_catalog, r.schema AS trigger_schema, t.tgname AS trigger_name,
    e.name AS event_manipulation, r.catalog AS event_object_catalog, r.schema AS event_object_schema,
    r.name AS event_object_table,
    (SELECT count(*) FROM pg_trigger o
        WHERE o.tgrelid = t.tgrelid AND o.tgname <= t.tgname AND NOT o.tgisinternal
            AND o.tgtype & (67 | e.bit) = t.tgtype & (67 | e.bit)) AS action_order,
    CASE WHEN r.is_owned THEN substring(pg_get_triggerdef(t.oid) FROM ' WHEN \((.+)\) EXECUTE FUNCTION ') END
        AS action_condition,
    substring(pg_get_triggerdef(t.oid) FROM ' (EXECUTE FUNCTION .*)$') AS action_statement,
    CASE WHEN t.tgtype & 1 = 1 THEN 'ROW' ELSE 'STATEMENT' END AS action_orientation,
    CASE t.tgtype & 66 WHEN 2 THEN 'BEFORE' WHEN 64 THEN 'INSTEAD OF' ELSE 'AFTER' END AS action_timing,
    t.tgoldtable AS action_reference_old_table, t.tgnewtable AS action_reference_new_table
FROM pg_trigger t
    JOIN information_schema._pg_relations r ON r.oid = t.tgrelid
    JOIN (VALUES (4, 'INSERT'), (8, 'DELETE'), (16, 'UPDATE')) e (bit, name) ON t.tgtype & e.bit <> 0
WHERE NOT t.tgisinternal
    AND (r.is_owned
        OR has_table_privilege(r.oid, 'DELETE, TRUNCATE, TRIGGER')
        OR has_any_column_privilege(r.oid, 'INSERT, UPDATE, REFERENCES'));

CREATE VIEW triggered_update_columns OID 13435 (
    trigger_catalog name, trigger_schema name, trigger_name name, event_object_catalog name,
    event_object_schema name, event_object_table name, event_object_column name
) AS
SELECT r.catalog AS trigger_catalog, r.schema AS trigger_schema, t.tgname AS trigger_name,
    r.catalog AS event_object_catalog, r.schema AS event_object_schema, r.name AS event_object_table,
    a.attname AS event_object_column
FROM pg_trigger t
    JOIN information_schema._pg_relations r ON r.oid = t.tgrelid
    JOIN pg_attribute a ON a.attrelid = r.oid AND a.attnum = ANY (t.tgattr)
WHERE NOT t.tgisinternal AND (r.is_owned OR has_column_privilege(r.oid, a.attnum, 'INSERT, UPDATE, REFERENCES'));
