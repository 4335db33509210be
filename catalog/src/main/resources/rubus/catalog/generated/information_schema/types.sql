-- Domains, composite types and the elements of arrays.

CREATE VIEW domains OID 13320 (
    domain_catalog name, domain_schema name, domain_name name, data_type varchar, character_maximum_length int4,
    character_octet_length int4, character_set_catalog name, character_set_schema name, character_set_name name,
    collation_catalog name, collation_schema name, collation_name name, numeric_precision int4,
    numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type varchar,
    interval_precision int4, domain_default varchar, udt_catalog name, udt_schema name, udt_name name,
    scope_catalog name, scope_schema name, scope_name name, maximum_cardinality int4, dtd_identifier name
) AS
SELECT d.catalog AS domain_catalog, d.schema AS domain_schema, d.name AS domain_name, b.data_type,
    information_schema._pg_char_max_length(t.typbasetype, t.typtypmod) AS character_maximum_length,
    information_schema._pg_char_octet_length(t.typbasetype, t.typtypmod) AS character_octet_length,
    information_schema._pg_numeric_precision(t.typbasetype, t.typtypmod) AS numeric_precision,
    information_schema._pg_numeric_precision_radix(t.typbasetype, t.typtypmod) AS numeric_precision_radix,
    information_schema._pg_numeric_scale(t.typbasetype, t.typtypmod) AS numeric_scale,
    information_schema._pg_datetime_precision(t.typbasetype, t.typtypmod) AS datetime_precision,
    information_schema._pg_interval_type(t.typbasetype, t.typtypmod) AS interval_type,
    l.catalog AS collation_catalog, l.schema AS collation_schema, l.name AS collation_name,
    t.typdefault AS domain_default, b.catalog AS udt_catalog, b.schema AS udt_schema, b.name AS udt_name,
    '1' AS dtd_identifier
FROM pg_type t
    JOIN information_schema._pg_types d ON d.oid = t.oid
    JOIN information_schema._pg_types b ON b.oid = t.typbasetype
    LEFT JOIN information_schema._pg_collations l ON l.oid = t.typcollation
WHERE t.typtype = 'd' AND (pg_has_role(t.typowner, 'USAGE') OR has_type_privilege(t.oid, 'USAGE'));

CREATE VIEW domain_constraints OID 13310 (
    constraint_catalog name, constraint_schema name, constraint_name name, domain_catalog name, domain_schema name,
    domain_name name, is_deferrable varchar, initially_deferred varchar
) AS
SELECT d.catalog AS constraint_catalog, d.schema AS constraint_schema, c.conname AS constraint_name,
    d.catalog AS domain_catalog, d.schema AS domain_schema, d.name AS domain_name,
    'NO' AS is_deferrable, 'NO' AS initially_deferred
FROM pg_constraint c JOIN information_schema._pg_types d ON d.oid = c.contypid
WHERE pg_has_role(d.owner, 'USAGE') OR has_type_privilege(d.oid, 'USAGE');

CREATE VIEW domain_udt_usage OID 13315 (
    udt_catalog name, udt_schema name, udt_name name, domain_catalog name, domain_schema name, domain_name name
) AS
SELECT b.catalog AS udt_catalog, b.schema AS udt_schema, b.name AS udt_name,
    d.catalog AS domain_catalog, d.schema AS domain_schema, d.name AS domain_name
FROM pg_type t
    JOIN information_schema._pg_types d ON d.oid = t.oid
    JOIN information_schema._pg_types b ON b.oid = t.typbasetype
WHERE t.typtype = 'd' AND pg_has_role(b.owner, 'USAGE');

CREATE VIEW user_defined_types OID 13463 (
    user_defined_type_catalog name, user_defined_type_schema name, user_defined_type_name name,
    user_defined_type_category varchar, is_instantiable varchar, is_final varchar, ordering_form varchar,
    ordering_category varchar, ordering_routine_catalog name, ordering_routine_schema name,
    ordering_routine_name name, reference_type varchar, data_type varchar, character_maximum_length int4,
    character_octet_length int4, character_set_catalog name, character_set_schema name, character_set_name name,
    collation_catalog name, collation_schema name, collation_name name, numeric_precision int4,
    numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type varchar,
    interval_precision int4, source_dtd_identifier name, ref_dtd_identifier name
) AS
SELECT r.catalog AS user_defined_type_catalog, r.schema AS user_defined_type_schema, r.name AS user_defined_type_name,
    'STRUCTURED' AS user_defined_type_category, 'YES' AS is_instantiable
FROM information_schema._pg_relations r
WHERE r.kind = 'c';

CREATE VIEW attributes OID 13245 (
    udt_catalog name, udt_schema name, udt_name name, attribute_name name, ordinal_position int4,
    attribute_default varchar, is_nullable varchar, data_type varchar, character_maximum_length int4,
    character_octet_length int4, character_set_catalog name, character_set_schema name, character_set_name name,
    collation_catalog name, collation_schema name, collation_name name, numeric_precision int4,
    numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type varchar,
    interval_precision int4, attribute_udt_catalog name, attribute_udt_schema name, attribute_udt_name name,
    scope_catalog name, scope_schema name, scope_name name, maximum_cardinality int4, dtd_identifier name,
    is_derived_reference_attribute varchar
) AS
SELECT c.catalog AS udt_catalog, c.schema AS udt_schema, c.relation_name AS udt_name, c.name AS attribute_name,
    c.number AS ordinal_position, CASE WHEN NOT c.not_null THEN 'YES' ELSE 'NO' END AS is_nullable, t.data_type,
    c.character_maximum_length, c.character_octet_length, c.numeric_precision, c.numeric_precision_radix,
    c.numeric_scale, c.datetime_precision, c.interval_type,
    l.catalog AS collation_catalog, l.schema AS collation_schema, l.name AS collation_name,
    t.catalog AS attribute_udt_catalog, t.schema AS attribute_udt_schema, t.name AS attribute_udt_name,
    c.number::text AS dtd_identifier, 'NO' AS is_derived_reference_attribute
FROM information_schema._pg_columns c
    JOIN information_schema._pg_types t ON t.oid = c.type
    LEFT JOIN information_schema._pg_collations l ON l.oid = c.collation_id
WHERE c.kind = 'c';

-- Every place where something has a type.
CREATE VIEW _pg_descriptors OID 13199 (
    catalog name, schema name, name name, kind varchar, identifier name, udt_schema name, udt_name name
) AS
SELECT table_catalog AS catalog, table_schema AS schema, table_name AS name, 'TABLE' AS kind,
    dtd_identifier AS identifier, udt_schema, udt_name
FROM information_schema.columns
UNION ALL
SELECT udt_catalog, udt_schema, udt_name, 'USER-DEFINED TYPE', dtd_identifier, attribute_udt_schema, attribute_udt_name
FROM information_schema.attributes
UNION ALL
SELECT domain_catalog, domain_schema, domain_name, 'DOMAIN', dtd_identifier, udt_schema, udt_name
FROM information_schema.domains
UNION ALL
SELECT specific_catalog, specific_schema, specific_name, 'ROUTINE', dtd_identifier, udt_schema, udt_name
FROM information_schema.parameters
UNION ALL
SELECT specific_catalog, specific_schema, specific_name, 'ROUTINE', dtd_identifier, type_udt_schema, type_udt_name
FROM information_schema.routines;

CREATE VIEW data_type_privileges OID 13488 (
    object_catalog name, object_schema name, object_name name, object_type varchar, dtd_identifier name
) AS
SELECT d.catalog AS object_catalog, d.schema AS object_schema, d.name AS object_name, d.kind AS object_type,
    d.identifier AS dtd_identifier
FROM information_schema._pg_descriptors d;

CREATE VIEW element_types OID 13493 (
    object_catalog name, object_schema name, object_name name, object_type varchar, collection_type_identifier name,
    data_type varchar, character_maximum_length int4, character_octet_length int4, character_set_catalog name,
    character_set_schema name, character_set_name name, collation_catalog name, collation_schema name,
    collation_name name, numeric_precision int4, numeric_precision_radix int4, numeric_scale int4,
    datetime_precision int4, interval_type varchar, interval_precision int4, domain_default varchar,
    udt_catalog name, udt_schema name, udt_name name, scope_catalog name, scope_schema name, scope_name name,
    maximum_cardinality int4, dtd_identifier name
) AS
SELECT d.catalog AS object_catalog, d.schema AS object_schema, d.name AS object_name, d.kind AS object_type,
    d.identifier AS collection_type_identifier, e.data_type,
    e.catalog AS udt_catalog, e.schema AS udt_schema, e.name AS udt_name, 'a' || d.identifier AS dtd_identifier
FROM information_schema._pg_descriptors d
    JOIN information_schema._pg_types a ON a.schema = d.udt_schema AND a.name = d.udt_name
    JOIN information_schema._pg_types e ON e.oid = a.element
WHERE a.data_type = 'ARRAY';
