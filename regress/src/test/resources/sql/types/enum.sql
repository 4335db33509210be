CREATE TYPE mood AS ENUM ('sad', 'ok', 'happy');
CREATE TYPE mood AS ENUM ();
CREATE TABLE mood (n int);
CREATE TYPE nothing AS ENUM ();
CREATE TYPE long_label AS ENUM ('0123456789012345678901234567890123456789012345678901234567890123');
CREATE TABLE people (id int, m mood DEFAULT 'ok', history mood[]);
CREATE INDEX ON people (m);
INSERT INTO people VALUES (1, 'happy', '{sad,ok}'), (2, 'sad', ARRAY['happy'::mood, NULL]), (3, DEFAULT, NULL), (4, NULL, '{}');
COPY people FROM STDIN;
5	ok	{ok}
\.
INSERT INTO people VALUES (6, 'glad');
INSERT INTO people VALUES (6, 'ok'::text);
SELECT * FROM people ORDER BY m, id;
SELECT min(m), max(m), count(DISTINCT m), array_agg(m ORDER BY m DESC) FROM people;
SELECT id FROM people WHERE m > 'sad' AND m IN ('ok', 'sad') OR m = ANY (history) ORDER BY id;
SELECT m::text || '!', upper(m::text), m::text::mood, greatest(m, 'ok'), CASE m WHEN 'ok' THEN 'sad' ELSE m END, to_jsonb(history), ROW(m, history) FROM people ORDER BY id;
SELECT m = 'ok'::text FROM people;
SELECT m::int FROM people;
SELECT 'ok'::mood = NULL::nothing;
SELECT enum_first(NULL::mood), enum_last('ok'::mood), enum_range(NULL::mood), enum_range('ok'::mood, NULL), enum_range('happy'::mood, 'sad'), enum_range(NULL::nothing);
SELECT enum_first(NULL::nothing);
SELECT DISTINCT ROW(m, history) FROM people ORDER BY 1;

ALTER TYPE mood ADD VALUE 'meh' BEFORE 'ok';
ALTER TYPE mood ADD VALUE 'awful' BEFORE 'sad';
ALTER TYPE mood ADD VALUE 'fine' AFTER 'ok';
ALTER TYPE mood ADD VALUE 'elated';
ALTER TYPE mood ADD VALUE 'ok';
ALTER TYPE mood ADD VALUE IF NOT EXISTS 'ok';
ALTER TYPE mood ADD VALUE 'x' AFTER 'y';
ALTER TYPE people ADD VALUE 'x';
BEGIN; ALTER TYPE mood ADD VALUE 'gone'; ALTER TYPE mood RENAME TO feeling; ROLLBACK;
SELECT 'gone'::mood;
ALTER TYPE mood RENAME VALUE 'ok' TO 'so so';
ALTER TYPE mood RENAME VALUE 'sad' TO 'blue';
ALTER TYPE mood RENAME VALUE 'blue' TO 'meh';
SELECT enumlabel, enumsortorder FROM pg_enum WHERE enumtypid = 'mood'::regtype ORDER BY enumsortorder;
INSERT INTO people VALUES (6, 'meh'), (7, 'awful'), (8, DEFAULT), (9, 'fine');
SET enable_seqscan = off;
SELECT id, m, history FROM people WHERE m BETWEEN 'blue' AND 'fine' ORDER BY m, id;
ANALYZE people;
SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = 'people'::regclass;
SELECT typname, typtype, typcategory, typinput, format_type(oid, NULL), typelem::regtype, pg_type_is_visible(oid) FROM pg_type WHERE oid IN ('mood'::regtype, 'mood[]'::regtype) ORDER BY 1;

-- An array type makes way for a type that wants its name.
CREATE TYPE _mood AS ENUM ('a');
SELECT '{a}'::_mood[], '{meh}'::mood[];
ALTER TYPE nothing RENAME TO "No Thing";
SELECT NULL::"No Thing"[]::text, pg_typeof(NULL::"No Thing"[]);
COMMENT ON TYPE mood IS 'how one feels';
SELECT obj_description('mood'::regtype, 'pg_type');
DROP TYPE mood[];
DROP TYPE people;
DROP TYPE mood;
DROP TYPE IF EXISTS absent, "No Thing";
DROP TYPE mood CASCADE;
SELECT * FROM people ORDER BY id LIMIT 1;
SELECT 'mood'::regtype;

-- What is stored of an expression follows a label to its new name.
CREATE TYPE size AS ENUM ('s', 'm');
CREATE TABLE shirts (id int, z size CHECK (z <> 's'));
CREATE VIEW medium AS SELECT id FROM shirts WHERE z = 'm';
ALTER TYPE size RENAME VALUE 's' TO 'small';
ALTER TYPE size RENAME VALUE 'm' TO 's';
INSERT INTO shirts VALUES (1, 'small');
INSERT INTO shirts VALUES (2, 's');
SELECT * FROM medium;
