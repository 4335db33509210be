-- Large aggregations run on several threads, with joins below them, and stop at the first error.
CREATE TABLE facts (id int, kind int, label text, amount numeric);
INSERT INTO facts SELECT g, CASE WHEN g % 97 <> 0 THEN g % 500 END, 'label ' || g % 70000, g % 1000 / 4.0
FROM generate_series(1, 200000) g;
CREATE TABLE kinds (kind int, name text);
INSERT INTO kinds SELECT g * 2, 'kind ' || g % 3 FROM generate_series(1, 200) g;
ANALYZE facts;
ANALYZE kinds;
SET max_parallel_workers_per_gather = 2;
SELECT count(*), count(kind), sum(id), min(label), max(amount), avg(amount) FROM facts;
SELECT count(*), sum(id) FROM facts WHERE id < 0;
SELECT name, count(*), sum(amount) FROM facts LEFT JOIN kinds USING (kind) GROUP BY name ORDER BY name;
SELECT count(*) FROM facts WHERE kind IN (SELECT kind FROM kinds WHERE name = 'kind 1');
SELECT count(*) FROM facts JOIN kinds USING (kind) WHERE name = 'missing';
SELECT g, (SELECT count(*) FROM facts WHERE kind = g) FROM generate_series(1, 3) g ORDER BY g;
SELECT sum(1 / (id - 150000)) FROM facts;
SELECT name, count(*), sum(id) FROM (
    SELECT name, id FROM facts FULL JOIN kinds USING (kind)
    UNION ALL SELECT 'odd', id FROM facts WHERE id % 2 = 1
    UNION ALL (SELECT name, kind FROM kinds UNION ALL SELECT name, -id FROM facts JOIN kinds USING (kind))) u
GROUP BY name ORDER BY name;
SELECT count(*) FROM (SELECT id FROM facts UNION ALL SELECT kind FROM facts) u RIGHT JOIN kinds ON id = kind - 100;
SELECT count(*) FROM (SELECT label FROM facts EXCEPT SELECT label FROM facts WHERE kind < 100) u;
SELECT g, (SELECT count(*) FROM (SELECT id FROM facts UNION SELECT -id FROM facts) u WHERE id % 7 = g)
FROM generate_series(1, 2) g ORDER BY g;
SELECT sum(n) FROM (SELECT id n FROM facts UNION ALL SELECT 1 / (id - 150000) FROM facts) u;
BEGIN;
DELETE FROM facts WHERE id % 2 = 0;
UPDATE facts SET amount = 0 WHERE id % 3 = 0;
SELECT count(*), sum(amount) FROM facts;
ROLLBACK;
SET work_mem = '64kB';
SELECT count(*), sum(n), max(n) FROM (SELECT label, count(*) n FROM facts GROUP BY label) g;
SELECT count(*) FROM facts a JOIN facts b ON a.id = b.id + 1;
