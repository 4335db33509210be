-- Joins on inequalities alone. The first two have nearly a billion pairs each.
CREATE TABLE points AS SELECT g AS id, CASE WHEN g % 17 > 0 THEN g * 7919 % 1000 - 200 END AS x
FROM generate_series(1, 600) g;
CREATE TABLE spans AS SELECT g AS id, CASE WHEN g % 11 > 0 THEN (g * 37 % 90 - 10) * 10 END::bigint AS low,
    CASE WHEN g % 13 > 0 THEN (g * 37 % 90 - 10) * 10 + g % 9 * 4 - 4 END AS high
FROM generate_series(1, 60) g;
ANALYZE points;
ANALYZE spans;
SELECT count(*), sum(p - s) FROM generate_series(1, 40000) p JOIN generate_series(1, 40000, 2) s ON p >= s AND p < s + 3;
SELECT count(*), sum(p - s) FROM generate_series(1, 20000) p JOIN generate_series(1, 40000) s ON p BETWEEN s - 1 AND s;
SELECT count(*), sum(p.id * s.id) FROM points p JOIN spans s ON x BETWEEN low AND high;
SELECT count(*), sum(p.id * s.id) FROM points p JOIN spans s ON low < x AND high > x AND p.id % 2 = 0;
SELECT count(*), count(p.id), count(s.id) FROM points p LEFT JOIN spans s ON x BETWEEN low AND high;
SELECT count(*), count(p.id), count(s.id) FROM points p RIGHT JOIN spans s ON x BETWEEN low AND high;
SELECT count(*), sum(id) FROM points WHERE EXISTS (SELECT FROM spans WHERE x BETWEEN low AND high);
SELECT count(*), sum(id) FROM spans WHERE NOT EXISTS (SELECT FROM points WHERE x BETWEEN low AND high);
SELECT count(*), sum(a.id * b.id) FROM spans a JOIN spans b ON a.low <= b.high AND b.low <= a.high;
SELECT count(*), sum(p.id * s.id) FROM points p JOIN spans s ON x < low;
SELECT count(*), sum(p.id * s.id) FROM points p JOIN spans s ON x >= high;
SELECT count(*) FROM points JOIN spans ON x / 3.0 BETWEEN low / 3.0 AND high / 3.0;
SELECT count(*) FROM points JOIN spans ON -x::float8 <= low::float8 AND -x::float8 >= low::float8 - 5;
SELECT count(*) FROM points JOIN spans ON 'prefix ' || x BETWEEN 'prefix ' || low AND 'prefix ' || high;
SELECT count(*) FROM points JOIN spans ON date '2000-01-01' + x <= timestamp '2000-01-01' + low * interval '1 day';
SELECT g, (SELECT count(*) FROM points JOIN spans ON x BETWEEN low AND low + g) FROM generate_series(0, 20, 10) g ORDER BY g;
-- A value that cannot be computed does no harm in a pair that an earlier condition has ruled out.
SELECT count(*) FROM points p JOIN spans s ON p.id * (s.id - 5) <> 0 AND x < 1000 / (s.id - 5);
SELECT count(*) FROM points p JOIN spans s ON s.id * (p.id - 5) <> 0 AND low < 1000 / (p.id - 5);
