CREATE TABLE t (a int, b varchar(10), c numeric(6, 2), d interval hour to second(1));
CREATE INDEX i ON t (b DESC, a);
SELECT pg_index_column_has_property('i', n, p) FROM generate_series(1, 3) n, unnest('{asc,nulls_first,other}'::text[]) p ORDER BY n, p;
SELECT pg_index_has_property('i', 'backward_scan'), pg_index_has_property('t', 'index_scan'), pg_indexam_has_property(403, 'can_unique');
SELECT (information_schema._pg_expandarray(indkey)).*, information_schema._pg_index_position(indexrelid, 1::int2) FROM pg_index WHERE indrelid = 't'::regclass;
SELECT c.opcname, c.opcdefault, pg_opclass_is_visible(c.oid) FROM pg_index JOIN pg_opclass c ON c.oid = ANY (indclass) WHERE indexrelid = 'i'::regclass ORDER BY 1;
SELECT attname, information_schema._pg_char_max_length(atttypid, atttypmod), information_schema._pg_char_octet_length(atttypid, atttypmod),
    information_schema._pg_numeric_precision(atttypid, atttypmod), information_schema._pg_numeric_precision_radix(atttypid, atttypmod),
    information_schema._pg_numeric_scale(atttypid, atttypmod), information_schema._pg_datetime_precision(atttypid, atttypmod),
    information_schema._pg_interval_type(atttypid, atttypmod)
FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum > 0 ORDER BY attnum;
SELECT pg_describe_object('pg_class'::regclass, 't'::regclass, 2), pg_describe_object('pg_class'::regclass, 'i'::regclass, 0);
SELECT indexrelname FROM pg_stat_user_indexes WHERE relid = 't'::regclass;
SELECT numbackends > 0 FROM pg_stat_database WHERE datname = current_database();
SELECT catcode, count(*), count(*) FILTER (WHERE barelabel) FROM pg_get_keywords() GROUP BY 1 ORDER BY 1;
SELECT * FROM pg_options_to_table('{a=1,b,c=x=y}');
SELECT * FROM pg_timezone_names WHERE name = 'Asia/Tokyo';
SELECT nameconcatoid(repeat('x', 63)::name, 12345), oidvectortypes('23 1043');
SELECT pg_collation_is_visible(100), pg_collation_is_visible(1), pg_ts_dict_is_visible(1), pg_is_in_recovery(), pg_tablespace_location(1663);
SELECT bool_and(pg_operator_is_visible(oid)) FROM pg_operator WHERE oprname = '+';
SELECT current_query(), pg_client_encoding(), getdatabaseencoding(), inet_server_port() = current_setting('port')::int, inet_client_port() > 0;
SELECT typname, typinput, typoutput, typreceive, typsend FROM pg_type WHERE typname IN ('int4', '_text', 'date', 'json', 'xid8', 'regclass', 'record') ORDER BY 1;
SELECT ('abc'::name)[0], ('abc'::name)[3], ('abc'::name)[64], pg_char_to_encoding('utf-8'), pg_char_to_encoding('none');
CREATE EXTENSION IF NOT EXISTS plpgsql WITH SCHEMA pg_catalog;
SELECT * FROM pg_available_extensions WHERE name = 'plpgsql';
CREATE DOMAIN code AS varchar(5);
ALTER TABLE t ADD e code;
SELECT attname::information_schema.sql_identifier, format_type(information_schema._pg_truetypid(a, t), information_schema._pg_truetypmod(a.*, t.*))::information_schema.character_data
FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid WHERE attrelid = 't'::regclass AND attnum > 2 ORDER BY attnum;
SELECT '+(int4, int8)'::regoperator::text, 'pg_catalog.-(none, int2)'::regoperator::text, '+(int4,int4)'::regoperator::regoper::text, '||/'::regoper::text, to_regoper('+') IS NULL, to_regoperator('@@@@(int,int)') IS NULL;
SELECT '+'::regoper;
SELECT pg_tablespace_size('pg_default') >= pg_database_size(current_database()), pg_tablespace_size(1664) > 0, pg_tablespace_size(1663) > 0;
