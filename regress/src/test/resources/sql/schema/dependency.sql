CREATE TYPE mood AS ENUM ('sad', 'glad');
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE FUNCTION twice(int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 2 * $1';
CREATE FUNCTION total(VARIADIC int[]) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT $1[1] + $1[2]';
CREATE TABLE diary (id int DEFAULT twice(2) CHECK (total(id, 1) < 100), feeling text DEFAULT 'glad'::mood,
    doubled int GENERATED ALWAYS AS (twice(id)) STORED, CHECK (id::positive IS NOT NULL), CHECK (feeling::mood = ANY ('{sad,glad}'::mood[])));
CREATE INDEX ON diary (twice(id));
CREATE VIEW days AS SELECT twice(id), 'sad'::mood AS worst FROM diary;
CREATE SCHEMA dependency_moved;
ALTER FUNCTION twice RENAME TO double_of;
ALTER FUNCTION double_of SET SCHEMA dependency_moved;
ALTER TYPE mood RENAME TO temper;
ALTER TYPE temper RENAME VALUE 'glad' TO 'happy';
ALTER TYPE temper SET SCHEMA dependency_moved;
ALTER SCHEMA dependency_moved RENAME TO dependency_renamed;
INSERT INTO diary DEFAULT VALUES RETURNING *;
INSERT INTO diary VALUES (-1);
SELECT * FROM days;
SELECT id FROM diary WHERE dependency_renamed.double_of(id) = 8;
SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = 'diary'::regclass ORDER BY adnum;
SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'diary'::regclass ORDER BY conname;
SELECT pg_get_indexdef('diary_twice_idx'::regclass, 0, true), pg_get_viewdef('days');
ALTER TABLE diary ALTER id TYPE bigint;
DROP FUNCTION total;
DROP DOMAIN positive CASCADE;
DROP SCHEMA dependency_renamed;
DROP SCHEMA dependency_renamed CASCADE;
INSERT INTO diary DEFAULT VALUES RETURNING *;

CREATE DOMAIN money2 AS numeric(10, 2);
CREATE FUNCTION taxed(numeric, rate numeric DEFAULT 2) RETURNS numeric IMMUTABLE LANGUAGE sql AS 'SELECT $1 * rate';
CREATE TABLE bills (net money2 DEFAULT 1 CHECK (taxed(net) > net), tags text[] CHECK (cardinality(tags) < 2),
    day text CHECK (day::date > '2000-01-01'), CHECK (sqrt(net::float8) >= 0), CHECK ((day || '')::date IS NOT NULL));
SELECT pg_get_constraintdef(oid), pg_get_constraintdef(oid, true) FROM pg_constraint WHERE conrelid = 'bills'::regclass ORDER BY conname;
SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = 'bills'::regclass;
CREATE FUNCTION cardinality(text[]) RETURNS int LANGUAGE sql AS 'SELECT 0';
CREATE TEMP TABLE date (id int);
INSERT INTO bills (tags, day) VALUES ('{a}', '2020-01-01');
INSERT INTO bills (tags, day) VALUES ('{a,b}', '2020-01-01');

CREATE SCHEMA dependency_whole CREATE VIEW seen AS SELECT id FROM kept CREATE INDEX ON kept (id) CREATE TABLE kept (id int DEFAULT nextval('ids')) CREATE SEQUENCE ids;
DROP SCHEMA dependency_whole CASCADE;
