CREATE TYPE size AS ENUM ('s', 'l');
CREATE TABLE "Shirts" (id int, size size);
CREATE FUNCTION twice(n int) RETURNS int RETURN n * 2;
CREATE FUNCTION add_shirt(n int) RETURNS bigint BEGIN ATOMIC INSERT INTO "Shirts" VALUES (twice(length('😀é') + n), 'l'::size); WITH large AS (SELECT "Shirts".id FROM "Shirts" WHERE size = ANY (CAST('{l}' AS size[]))) SELECT count(*) FROM large, pg_am WHERE amname = 'heap'; END;

-- The body means the same under any search path, and what it names cannot go without it.
SET search_path = '';
SELECT test_standard_bodies.add_shirt(1);
SET search_path = test_standard_bodies;
SELECT id FROM "Shirts";
DROP FUNCTION twice;
DROP TABLE "Shirts";
DROP TABLE "Shirts" CASCADE;
DROP FUNCTION twice;
