-- A command that adds many index entries may add them late, but never too late for a reader.
SET enable_seqscan = off;
CREATE TABLE entries (id int, tag int, word text);
CREATE INDEX ON entries (tag);
CREATE INDEX ON entries (word) WHERE id % 2 = 0;
BEGIN;
INSERT INTO entries SELECT i, i * 7 % 100, md5(i::text) FROM generate_series(1, 3000) i;
SELECT count(*), sum(id) FROM entries WHERE tag = 7;
SAVEPOINT before;
INSERT INTO entries SELECT i, 7, (1 / (i - 6000))::text FROM generate_series(3001, 6000) i;
ROLLBACK TO before;
INSERT INTO entries SELECT i, 107, 'late' FROM generate_series(3001, 4000) i;
COMMIT;
SELECT tag, count(*), sum(id) FROM entries WHERE tag IN (7, 107) GROUP BY tag ORDER BY tag;
SELECT count(*) FROM entries WHERE word = 'late' AND id % 2 = 0;
UPDATE entries SET tag = tag + 1 WHERE tag < 50;
SELECT count(*), sum(id) FROM entries WHERE tag = 50;
-- A failed command leaves nothing behind for the rows that take its places.
INSERT INTO entries SELECT i, 200, (1 / (i - 9000))::text FROM generate_series(5001, 9000) i;
VACUUM entries;
INSERT INTO entries SELECT i, 201, 'again' FROM generate_series(5001, 9000) i;
SELECT tag, count(*) FROM entries WHERE tag >= 200 GROUP BY tag;
-- A volatile function sees the rows that its own statement has written so far.
CREATE FUNCTION tagged(wanted int) RETURNS bigint VOLATILE LANGUAGE sql AS 'SELECT count(*) FROM entries WHERE tag = wanted';
INSERT INTO entries SELECT i, 300, CASE WHEN i % 500 = 0 THEN tagged(300)::text END FROM generate_series(1, 1000) i;
SELECT id, word FROM entries WHERE tag = 300 AND word IS NOT NULL ORDER BY id;
-- So does a trigger that runs after it.
CREATE FUNCTION report() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE NOTICE '%', tagged(400); RETURN NULL; END $$;
CREATE TRIGGER report AFTER INSERT ON entries EXECUTE FUNCTION report();
INSERT INTO entries SELECT i, 400 FROM generate_series(1, 1000) i;
-- And the action of a foreign key.
CREATE TABLE nodes (id int PRIMARY KEY, parent int REFERENCES nodes ON UPDATE CASCADE, weight int);
CREATE INDEX ON nodes (parent);
CREATE INDEX ON nodes (weight);
INSERT INTO nodes SELECT i, i / 2, 0 FROM generate_series(0, 2000) i;
UPDATE nodes SET id = id + 10000, weight = 1;
SELECT count(*), min(parent), max(parent) FROM nodes WHERE weight = 1;
