-- Sorts, joins and aggregates give the same answers when their rows do not fit in memory.
CREATE TABLE facts (id int, kind int, label text, amount numeric);
INSERT INTO facts SELECT g, CASE WHEN g % 97 <> 0 THEN g % 20000 END, 'label ' || g % 30000, g % 1000 / 4.0
FROM generate_series(1, 60000) g;
CREATE TABLE kinds (kind int, name text);
INSERT INTO kinds SELECT g * 2, repeat('n', 40) || g FROM generate_series(1, 15000) g;
INSERT INTO kinds VALUES (NULL, 'none'), (2, 'twin');
ANALYZE facts;
ANALYZE kinds;
SET work_mem = '64kB';
SELECT count(*), sum(n), min(total), max(total) FROM (SELECT label, count(*) n, sum(amount) total FROM facts GROUP BY label) g;
SELECT count(*), sum(n) FROM (SELECT kind, id % 3, count(DISTINCT amount) n FROM facts GROUP BY 1, 2) g;
SELECT count(DISTINCT label), md5(string_agg(label, ',' ORDER BY amount DESC, id)) FROM facts;
SELECT id FROM facts ORDER BY label DESC, id OFFSET 59997;
SELECT count(*), sum(length(name)) FROM facts JOIN kinds USING (kind);
SELECT count(*), count(name) FROM facts LEFT JOIN kinds ON facts.kind = kinds.kind AND length(name) + id % 2 > 44;
SELECT count(*), count(id), count(name) FROM facts FULL JOIN kinds USING (kind);
SELECT count(*), count(id) FROM kinds LEFT JOIN facts USING (kind);
SELECT count(*) FROM kinds WHERE EXISTS (SELECT FROM facts WHERE facts.kind = kinds.kind AND label < name);
SELECT count(*) FROM kinds WHERE NOT EXISTS (SELECT FROM facts WHERE facts.kind = kinds.kind);
SELECT count(*) FROM (SELECT kind FROM facts EXCEPT ALL SELECT kind FROM kinds) rest;
SELECT count(*) FROM (SELECT label FROM facts INTERSECT SELECT 'label ' || kind FROM kinds) common;
-- Splitting by key cannot help when every row has the same one.
SELECT count(*) FROM (SELECT id % 1 AS same, label FROM facts WHERE id <= 20000) a
FULL JOIN (SELECT id % 1 AS same FROM facts WHERE id <= 2) b USING (same);
