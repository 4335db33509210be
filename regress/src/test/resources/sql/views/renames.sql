CREATE SCHEMA test_renames_other;
CREATE TYPE mood AS ENUM ('sad', 'glad');
CREATE TYPE pair AS (x int, y int);
CREATE SEQUENCE counter;
CREATE FUNCTION bump(n int, by int DEFAULT 1) RETURNS int LANGUAGE sql AS 'SELECT n + by';
CREATE TABLE a (id int, m mood, p pair, dropped int, note text);
CREATE TABLE b (id int, other text);
INSERT INTO a VALUES (1, 'glad', (1, 2), 0, 'one'), (2, 'sad', (3, 4), 0, 'two');
ALTER TABLE a ADD CONSTRAINT ordered CHECK ((p).x < (p).y);
CREATE TABLE shape (gone int, used int, spare int);
CREATE VIEW sized AS SELECT ('(1,2,3)'::text::shape).used IS NULL AS missing;
INSERT INTO b VALUES (1, 'uno'), (3, 'tres');

CREATE VIEW typed AS SELECT bump(id), bump(by => 5, n => id) AS named, (p).y, 'counter'::regclass::text AS name, m::text FROM a WHERE m > 'sad';
CREATE VIEW merged AS SELECT id, note, other FROM a FULL JOIN b USING (id);
CREATE VIEW aliased AS SELECT j.other, j.note FROM (a JOIN b USING (id)) j;
CREATE VIEW whole AS SELECT to_jsonb(b) AS doc, b AS itself FROM b;
CREATE VIEW shadowed AS WITH c AS (SELECT 7 AS id) SELECT b.id, c.id AS seven FROM b, c;

ALTER TYPE mood RENAME TO feeling;
ALTER TYPE feeling RENAME VALUE 'sad' TO 'glum';
ALTER TYPE pair RENAME ATTRIBUTE y TO z;
ALTER FUNCTION bump RENAME TO raise_by;
ALTER FUNCTION raise_by SET SCHEMA test_renames_other;
ALTER SEQUENCE counter RENAME TO tally;
ALTER TABLE a DROP COLUMN dropped;
ALTER TABLE a RENAME id TO key;
ALTER TABLE a ADD COLUMN other int;
ALTER TABLE b ADD COLUMN note int;
ALTER TABLE b RENAME other TO word;
ALTER TABLE b RENAME TO c;
ALTER TABLE a SET SCHEMA test_renames_other;
SELECT * FROM typed;
SELECT * FROM merged ORDER BY id;
SELECT * FROM aliased;
SELECT doc, itself::text FROM whole ORDER BY 2;
SELECT * FROM shadowed ORDER BY 1;

-- What is printed now makes the same views.
DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY '{typed,merged,aliased,whole,shadowed}'::text[] LOOP
        EXECUTE format('CREATE OR REPLACE VIEW %I AS %s', name, pg_get_viewdef(name));
    END LOOP;
END $$;
SELECT * FROM typed;
SELECT * FROM merged ORDER BY id;
SELECT * FROM aliased;
SELECT doc, itself::text FROM whole ORDER BY 2;
SELECT * FROM shadowed ORDER BY 1;

SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conname = 'ordered' AND conrelid = 'test_renames_other.a'::regclass;
INSERT INTO test_renames_other.a (p) VALUES ((2, 1));
ALTER TABLE shape DROP COLUMN used;
ALTER TABLE c ALTER id TYPE bigint;
DROP FUNCTION test_renames_other.raise_by;
DROP SEQUENCE tally;
ALTER VIEW merged SET SCHEMA test_renames_other;
DROP SCHEMA test_renames_other CASCADE;
