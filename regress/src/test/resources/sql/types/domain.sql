CREATE DOMAIN positive AS int CHECK (VALUE > 0) DEFAULT 1;
CREATE DOMAIN small positive CONSTRAINT below_ten CHECK (VALUE < 10) NOT NULL;
CREATE DOMAIN code AS varchar(3) CHECK (VALUE ~ '^[a-z]*$') CHECK (VALUE IN ('a', 'abc', 'xyz'));
CREATE DOMAIN pair AS int[] CHECK (cardinality(VALUE) = 2 AND 0 < ALL (VALUE));
CREATE DOMAIN bad AS int CHECK (other > 0);
CREATE DOMAIN bad AS int CHECK (VALUE);
CREATE DOMAIN bad AS int PRIMARY KEY;
CREATE DOMAIN bad AS int NULL NOT NULL;
CREATE DOMAIN bad AS record;
CREATE DOMAIN bad AS int DEFAULT 'x';
SELECT 5::positive, pg_typeof(5::small), pg_typeof(5::small + 1), NULL::positive, 'abcd'::code, 2.6::positive, '7'::text::small, '{1,2}'::small[], ARRAY[1.2]::positive[];
SELECT 0::positive;
SELECT 0::small;
SELECT 10::small;
SELECT NULL::small;
SELECT '{1,NULL}'::small[];
SELECT ARRAY[1, 0]::positive[];
SELECT pg_typeof(coalesce(1::small, 2::small)), pg_typeof(coalesce(1::small, 2::positive)), pg_typeof(coalesce(1::small, NULL)), pg_typeof(ARRAY[1::small]), 'a'::code || 'b', length('abc'::code), 'a'::code = 'a', to_json(1::small);

CREATE TABLE items (id positive PRIMARY KEY, s small, c code, p pair);
INSERT INTO items (id, c, p) VALUES (1, 'abc', '{1,2}');
INSERT INTO items VALUES (2, 2, 'abcd');
INSERT INTO items VALUES (2, NULL);
INSERT INTO items SELECT n, n FROM generate_series(2, 10) n;
INSERT INTO items SELECT n, n FROM generate_series(2, 4) n;
COPY items (id, s) FROM STDIN;
5	\N
\.
COPY items (id, c) FROM STDIN;
5	b
\.
UPDATE items SET s = s - 1;
UPDATE items SET p[2] = 0 WHERE id = 1;
UPDATE items SET p[2] = 7 WHERE id = 1 RETURNING p, p[1], 7 = ANY (p), array_length(p, 1), p || 3;
SELECT * FROM items WHERE id IN (1, 3) OR c LIKE 'x%' ORDER BY id;
SELECT sum(s), max(id), string_agg(c, ',') FROM items;
SELECT a.id, b.s FROM items a LEFT JOIN items b ON b.id = a.s + 2 ORDER BY 1;
PREPARE typed(small) AS SELECT $1;
EXECUTE typed(11);
ALTER TABLE items ADD COLUMN added positive;
SELECT DISTINCT added FROM items;
CREATE DOMAIN required AS int NOT NULL;
ALTER TABLE items ADD COLUMN refused required;

ALTER DOMAIN positive ADD CHECK (VALUE < 4);
ALTER DOMAIN positive ADD CONSTRAINT tiny CHECK (VALUE < 4) NOT VALID;
ALTER DOMAIN positive ADD CONSTRAINT tiny CHECK (true);
INSERT INTO items VALUES (5);
ALTER DOMAIN positive VALIDATE CONSTRAINT tiny;
SELECT contypid::regtype::text, conname, convalidated, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = current_schema::regnamespace AND contypid <> 0 ORDER BY 1, 2;
ALTER DOMAIN positive RENAME CONSTRAINT tiny TO wee;
COMMENT ON CONSTRAINT wee ON DOMAIN positive IS 'soon gone';
ALTER DOMAIN positive DROP CONSTRAINT wee;
ALTER DOMAIN positive DROP CONSTRAINT wee;
ALTER DOMAIN positive DROP CONSTRAINT IF EXISTS wee;
ALTER DOMAIN code SET NOT NULL;
ALTER DOMAIN small DROP NOT NULL;
ALTER DOMAIN small DROP DEFAULT;
ALTER DOMAIN code SET DEFAULT 'xyz';
INSERT INTO items VALUES (5) RETURNING *;
CREATE TABLE lists (id int, l small[]);
ALTER DOMAIN small ADD CHECK (VALUE <> 9);
ALTER DOMAIN items SET NOT NULL;
SELECT typname, typtype, typcategory, typbasetype::regtype, typtypmod, typnotnull, typdefault FROM pg_type WHERE typnamespace = current_schema::regnamespace AND typtype = 'd' ORDER BY 1;
DROP DOMAIN small;
DROP DOMAIN items;
DROP DOMAIN small, pair CASCADE;
SELECT * FROM items ORDER BY id;

-- A new column's NULL has to pass its domain only if there are rows.
CREATE DOMAIN required AS int NOT NULL;
CREATE DOMAIN also_required AS required;
CREATE TABLE latecomers (id int);
ALTER TABLE latecomers ADD COLUMN early also_required;
INSERT INTO latecomers VALUES (1, 2);
ALTER TABLE latecomers ADD COLUMN late required;
ALTER TABLE latecomers ADD COLUMN late required DEFAULT 3;
SELECT * FROM latecomers;

-- A constraint takes its comment with it.
ALTER DOMAIN required ADD CONSTRAINT positive CHECK (VALUE > 0);
COMMENT ON CONSTRAINT positive ON DOMAIN required IS 'soon to be dropped';
ALTER DOMAIN required DROP CONSTRAINT positive;
SELECT count(*) FROM pg_description WHERE description = 'soon to be dropped';
