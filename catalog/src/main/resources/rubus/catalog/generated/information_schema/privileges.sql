-- Roles, and the privileges that the current user has given or been given.

CREATE VIEW enabled_roles OID 13325 (
    role_name name
) AS
SELECT rolname AS role_name FROM pg_roles WHERE pg_has_role(oid, 'USAGE');

CREATE VIEW applicable_roles OID 13236 (
    grantee name, role_name name, is_grantable varchar
) AS
SELECT pg_get_userbyid(member) AS grantee, pg_get_userbyid(roleid) AS role_name,
    CASE WHEN admin_option THEN 'YES' ELSE 'NO' END AS is_grantable
FROM (
    SELECT member, roleid, admin_option FROM pg_auth_members
    UNION
    SELECT d.datdba, r.oid, false FROM pg_database d, pg_roles r
    WHERE d.datname = current_database() AND r.rolname = 'pg_database_owner'
) m
WHERE pg_has_role(member, 'USAGE');

CREATE VIEW administrable_role_authorizations OID 13241 (LIKE applicable_roles) AS
SELECT * FROM information_schema.applicable_roles WHERE is_grantable = 'YES';

-- One row for each privilege on each object; kind is the letter that acldefault takes, or c for a column.
CREATE VIEW _pg_grants OID 13200 (
    kind char, object oid, number int2, grantor name, grantee name, privilege_type varchar, is_grantable varchar
) AS
SELECT o.kind, o.object, o.number, pg_get_userbyid(g.grantor) AS grantor,
    CASE g.grantee WHEN 0 THEN 'PUBLIC' ELSE pg_get_userbyid(g.grantee) END AS grantee, g.privilege_type,
    CASE WHEN g.is_grantable THEN 'YES' WHEN g.grantee = 0 THEN 'NO'
        WHEN pg_has_role(g.grantee, o.owner, 'USAGE') THEN 'YES' ELSE 'NO' END AS is_grantable
FROM (
    SELECT 'r'::"char", oid, 0::int2, relowner, relacl FROM pg_class WHERE relkind IN ('r', 'p', 'v')
    UNION ALL SELECT 's', oid, 0::int2, relowner, relacl FROM pg_class WHERE relkind = 'S' AND relacl IS NOT NULL
    UNION ALL SELECT 'f', oid, 0::int2, proowner, proacl FROM pg_proc
    UNION ALL SELECT 'T', oid, 0::int2, typowner, typacl FROM pg_type WHERE typtype IN ('c', 'd')
    UNION ALL SELECT 'c', c.oid, a.attnum, c.relowner, a.attacl
        FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid WHERE a.attacl IS NOT NULL
) o (kind, object, number, owner, acl)
    CROSS JOIN aclexplode(coalesce(o.acl, acldefault(o.kind, o.owner))) g
WHERE CASE g.grantee WHEN 0 THEN true ELSE pg_has_role(g.grantee, 'USAGE') OR pg_has_role(g.grantor, 'USAGE') END;

CREATE VIEW table_privileges OID 13416 (
    grantor name, grantee name, table_catalog name, table_schema name, table_name name, privilege_type varchar,
    is_grantable varchar, with_hierarchy varchar
) AS
SELECT g.grantor, g.grantee, r.catalog AS table_catalog, r.schema AS table_schema, r.name AS table_name,
    g.privilege_type, g.is_grantable, CASE WHEN g.privilege_type = 'SELECT' THEN 'YES' ELSE 'NO' END AS with_hierarchy
FROM information_schema._pg_grants g JOIN information_schema._pg_relations r ON r.oid = g.object
WHERE g.kind = 'r';

CREATE VIEW column_privileges OID 13285 (
    grantor name, grantee name, table_catalog name, table_schema name, table_name name, column_name name,
    privilege_type varchar, is_grantable varchar
) AS
SELECT DISTINCT g.grantor, g.grantee, c.catalog AS table_catalog, c.schema AS table_schema,
    c.relation_name AS table_name, c.name AS column_name, g.privilege_type, g.is_grantable
FROM information_schema._pg_grants g JOIN information_schema._pg_columns c ON c.relation = g.object
WHERE g.kind IN ('r', 'c') AND g.number IN (0, c.number)
    AND g.privilege_type IN ('SELECT', 'INSERT', 'UPDATE', 'REFERENCES');

CREATE VIEW routine_privileges OID 13353 (
    grantor name, grantee name, specific_catalog name, specific_schema name, specific_name name,
    routine_catalog name, routine_schema name, routine_name name, privilege_type varchar, is_grantable varchar
) AS
SELECT g.grantor, g.grantee, p.catalog AS specific_catalog, p.schema AS specific_schema, p.specific_name,
    p.catalog AS routine_catalog, p.schema AS routine_schema, p.name AS routine_name, g.privilege_type, g.is_grantable
FROM information_schema._pg_grants g JOIN information_schema._pg_routines p ON p.oid = g.object
WHERE g.kind = 'f';

CREATE VIEW udt_privileges OID 13445 (
    grantor name, grantee name, udt_catalog name, udt_schema name, udt_name name, privilege_type varchar,
    is_grantable varchar
) AS
SELECT g.grantor, g.grantee, t.catalog AS udt_catalog, t.schema AS udt_schema, t.name AS udt_name,
    'TYPE USAGE' AS privilege_type, g.is_grantable
FROM information_schema._pg_grants g JOIN information_schema._pg_types t ON t.oid = g.object
WHERE g.kind = 'T' AND t.kind = 'c';

CREATE VIEW usage_privileges OID 13454 (
    grantor name, grantee name, object_catalog name, object_schema name, object_name name, object_type varchar,
    privilege_type varchar, is_grantable varchar
) AS
SELECT g.grantor, g.grantee, t.catalog AS object_catalog, t.schema AS object_schema, t.name AS object_name,
    'DOMAIN' AS object_type, g.privilege_type, g.is_grantable
FROM information_schema._pg_grants g JOIN information_schema._pg_types t ON t.oid = g.object
WHERE g.kind = 'T' AND t.kind = 'd'
UNION ALL
SELECT g.grantor, g.grantee, r.catalog, r.schema, r.name, 'SEQUENCE', g.privilege_type, g.is_grantable
FROM information_schema._pg_grants g JOIN information_schema._pg_relations r ON r.oid = g.object
WHERE g.kind = 's' AND g.privilege_type = 'USAGE'
UNION ALL
SELECT pg_get_userbyid(c.collowner), 'PUBLIC', current_database(), n.nspname, c.collname, 'COLLATION', 'USAGE', 'NO'
FROM pg_collation c JOIN pg_namespace n ON n.oid = c.collnamespace;

CREATE VIEW role_table_grants OID 13421 (LIKE table_privileges) AS
SELECT * FROM information_schema.table_privileges
WHERE ARRAY[grantor, grantee] && ARRAY(SELECT role_name FROM information_schema.enabled_roles);

CREATE VIEW role_column_grants OID 13344 (LIKE column_privileges) AS
SELECT * FROM information_schema.column_privileges
WHERE ARRAY[grantor, grantee] && ARRAY(SELECT role_name FROM information_schema.enabled_roles);

CREATE VIEW role_routine_grants OID 13358 (LIKE routine_privileges) AS
SELECT * FROM information_schema.routine_privileges
WHERE ARRAY[grantor, grantee] && ARRAY(SELECT role_name FROM information_schema.enabled_roles);

CREATE VIEW role_udt_grants OID 13450 (LIKE udt_privileges) AS
SELECT * FROM information_schema.udt_privileges
WHERE ARRAY[grantor, grantee] && ARRAY(SELECT role_name FROM information_schema.enabled_roles);

CREATE VIEW role_usage_grants OID 13459 (LIKE usage_privileges) AS
SELECT * FROM information_schema.usage_privileges
WHERE ARRAY[grantor, grantee] && ARRAY(SELECT role_name FROM information_schema.enabled_roles);
