-- What several views of the standard have in common.

CREATE VIEW _pg_relations OID 13190 (
    oid oid, catalog name, schema name, name name, kind char, persistence char, of_type oid, owner oid, acl aclitem[],
    options text[], is_owned bool, is_accessible bool
) AS
SELECT c.oid, current_database() AS catalog, n.nspname AS schema, c.relname AS name, c.relkind AS kind,
    c.relpersistence AS persistence, c.reloftype AS of_type, c.relowner AS owner, c.relacl AS acl,
    c.reloptions AS options, pg_has_role(c.relowner, 'USAGE') AS is_owned,
    pg_has_role(c.relowner, 'USAGE')
        OR has_table_privilege(c.oid, 'DELETE, TRUNCATE, TRIGGER')
        OR has_any_column_privilege(c.oid, 'SELECT, INSERT, UPDATE, REFERENCES') AS is_accessible
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE NOT pg_is_other_temp_schema(n.oid);

-- data_type is the standard's word for the type.
CREATE VIEW _pg_types OID 13191 (
    oid oid, catalog name, schema name, name name, data_type text, kind char, element oid, owner oid, acl aclitem[]
) AS
SELECT t.oid, current_database() AS catalog, n.nspname AS schema, t.typname AS name,
    CASE
        WHEN t.typelem <> 0 AND t.typlen < 0 THEN 'ARRAY'
        WHEN n.nspname = 'pg_catalog' THEN format_type(t.oid, NULL)
        ELSE 'USER-DEFINED'
    END AS data_type,
    t.typtype AS kind, t.typelem AS element, t.typowner AS owner, t.typacl AS acl
FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace;

CREATE VIEW _pg_routines OID 13192 (
    oid oid, catalog name, schema name, name name, specific_name name, is_owned bool, is_accessible bool
) AS
SELECT p.oid, current_database() AS catalog, n.nspname AS schema, p.proname AS name,
    nameconcatoid(p.proname, p.oid) AS specific_name, pg_has_role(p.proowner, 'USAGE') AS is_owned,
    pg_has_role(p.proowner, 'USAGE') OR has_function_privilege(p.oid, 'EXECUTE') AS is_accessible
FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace;

-- Only a collation that is not its type's own is ever named.
CREATE VIEW _pg_collations OID 13193 (oid oid, catalog name, schema name, name name) AS
SELECT c.oid, current_database() AS catalog, n.nspname AS schema, c.collname AS name
FROM pg_collation c JOIN pg_namespace n ON n.oid = c.collnamespace
WHERE c.collname <> 'default';

CREATE VIEW information_schema_catalog_name OID 13227 (
    catalog_name name
) AS
SELECT current_database() AS catalog_name;

CREATE VIEW schemata OID 13382 (
    catalog_name name, schema_name name, schema_owner name, default_character_set_catalog name,
    default_character_set_schema name, default_character_set_name name, sql_path varchar
) AS
SELECT current_database() AS catalog_name, nspname AS schema_name, pg_get_userbyid(nspowner) AS schema_owner
FROM pg_namespace
WHERE pg_has_role(nspowner, 'USAGE') OR has_schema_privilege(oid, 'CREATE, USAGE');

CREATE VIEW character_sets OID 13250 (
    character_set_catalog name, character_set_schema name, character_set_name name, character_repertoire name,
    form_of_use name, default_collate_catalog name, default_collate_schema name, default_collate_name name
) AS
SELECT 'UTF8' AS character_set_name, 'UCS' AS character_repertoire, 'UTF8' AS form_of_use;

CREATE VIEW collations OID 13265 (
    collation_catalog name, collation_schema name, collation_name name, pad_attribute varchar
) AS
SELECT current_database() AS collation_catalog, n.nspname AS collation_schema, c.collname AS collation_name,
    'NO PAD' AS pad_attribute
FROM pg_collation c JOIN pg_namespace n ON n.oid = c.collnamespace;

CREATE VIEW collation_character_set_applicability OID 13270 (
    collation_catalog name, collation_schema name, collation_name name, character_set_catalog name,
    character_set_schema name, character_set_name name
) AS
SELECT collation_catalog, collation_schema, collation_name, 'UTF8' AS character_set_name
FROM information_schema.collations;
