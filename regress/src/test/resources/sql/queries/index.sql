CREATE TABLE readings (id int PRIMARY KEY, sensor int, taken int, label text);
INSERT INTO readings SELECT g, nullif(g % 50, 0), g / 50, md5(g::text) FROM generate_series(1, 20000) g;
CREATE INDEX by_sensor ON readings (sensor, taken DESC);
CREATE INDEX by_label ON readings (label);
ANALYZE readings;
SET enable_seqscan = off;

SELECT sensor, taken FROM readings WHERE id = 777;
SELECT count(*), min(id), max(id) FROM readings WHERE id > 100 AND id <= 9000 AND 5000 > id;
SELECT id FROM readings WHERE id IN (3, 3, 19999, -1, NULL) ORDER BY id;
SELECT id FROM readings WHERE id = 5000000000 OR id = NULL;
SELECT id FROM readings WHERE id > 19998.5 ORDER BY id;
SELECT id FROM readings WHERE id < 3 AND id > 7;
SELECT id FROM readings ORDER BY id DESC LIMIT 2;
SELECT taken FROM readings WHERE sensor = 7 AND taken BETWEEN 10 AND 13 ORDER BY taken DESC;
SELECT count(*) FROM readings WHERE sensor IS NULL;
SELECT count(*) FROM readings WHERE sensor > 48;
SELECT id FROM readings WHERE label = md5('42');
SELECT count(*) FROM readings WHERE label LIKE 'ab%';

-- The indexes follow changes, rollbacks and vacuum.
UPDATE readings SET sensor = 1000, id = -id WHERE id <= 3;
DELETE FROM readings WHERE id BETWEEN 10 AND 15000;
BEGIN;
UPDATE readings SET sensor = 1000 WHERE id > 19000;
ROLLBACK;
VACUUM readings;
SELECT id FROM readings WHERE sensor = 1000 ORDER BY id;
SELECT count(*) FROM readings WHERE id < 15005;
REINDEX TABLE readings;
SELECT count(*) FROM readings WHERE sensor = 7;

CREATE INDEX by_label ON readings (id);
CREATE INDEX ON readings (absent);
DROP INDEX readings_pkey;
DROP INDEX by_label;
DROP INDEX by_label;
