-- The ways of working that are taken only once there are many rows.
CREATE TABLE t AS
SELECT i AS id, i % 1000 AS k, date '2020-01-01' + i % 700 AS day, nullif(i % 11, 0) * 0.25 AS price,
    (ARRAY['ash', 'Beech', 'cedar', NULL, 'érable'])[1 + i % 5] AS tree, md5(i::text) AS note
FROM generate_series(1, 120000) AS i;

-- Expressions of one column are computed once for each value.
SELECT extract(year FROM day) AS year, extract(dow FROM day) < 2 AS early, count(*) FROM t GROUP BY 1, 2 ORDER BY 1, 2;
SELECT CASE WHEN price < 1 THEN 'low' WHEN price < 2 THEN 'fair' END AS class, count(*) FROM t GROUP BY 1 ORDER BY 1;
SELECT upper(coalesce(tree, 'none')) AS name, sum(length(to_char(day, 'FMMonth'))) FROM t GROUP BY 1 ORDER BY 1;
SELECT sum(length(id::text)), sum(length((id / 9)::text)), count(*) FILTER (WHERE k IN (1, 5, 999)) FROM t;
SELECT n::text AS shown, count(*) FROM (SELECT CASE WHEN id < 50000 THEN 1.0 ELSE 1.00 END AS n FROM t OFFSET 0) AS s
GROUP BY 1 ORDER BY 1;
SELECT z::text AS shown, count(*) FROM (SELECT (id % 2 * 2 - 1) * 0::float8 AS z FROM t OFFSET 0) AS s GROUP BY 1 ORDER BY 1;
SELECT g, (SELECT sum(length(repeat('x', k % g))) FROM t) FROM generate_series(2, 4) AS g ORDER BY g;
SELECT sum(CASE WHEN id % 1000 <> 0 THEN round(100.0 / k) END) FROM t;
SELECT count(*) FROM t WHERE nullif(k, 0) > 0 AND round(100.0 / k) > 1;
SELECT sum(round(100.0 / (k - 500))) FROM t;

-- Later keys that the earlier ones determine: always, until some row, and only as equal values.
SELECT count(*), sum(n * n) FROM (SELECT k, k::text, k * 0.5, nullif(k % 3, 0), count(*) AS n FROM t GROUP BY 1, 2, 3, 4) AS s;
SELECT count(*), sum(n * n) FROM (SELECT id / 3, id = 100000, tree IS NULL, count(*) AS n FROM t GROUP BY 1, 2, 3) AS s;
SELECT count(*) FROM (SELECT k, round(k, id % 3), (id % 3 - 1) * 0::float8, rpad('a', 1 + id % 3)::bpchar FROM t GROUP BY 1, 2, 3, 4) AS s;
SELECT count(*) FROM t AS a JOIN (SELECT DISTINCT k::bigint, (k % 5)::float8 AS f, round(k % 2, 2) AS n FROM t) AS b
    ON a.k = b.k AND a.id % 7 = b.f AND (a.id % 3)::numeric = b.n;

-- Keys in rising order: with gaps, with repeats, until one is out of order, NULL or far away.
SELECT count(*), sum(a.id) FROM t AS a JOIN (SELECT id * 3 - 500 AS key FROM t WHERE k % 7 = 0) AS b ON a.id - 9000 = b.key;
SELECT count(DISTINCT id / 5), count(DISTINCT CASE WHEN id = 99000 THEN 3 ELSE id * 2 END), count(DISTINCT id::bigint * id),
    count(DISTINCT CASE WHEN id < 50000 THEN -9223372036854775807 + id ELSE 9223372036854775807 - id END)
FROM t;
SELECT count(*), count(key) FROM (SELECT DISTINCT nullif(id, 70000) AS key FROM t) AS s;
SELECT tree, count(DISTINCT k), sum(DISTINCT price) FILTER (WHERE k < 5), count(DISTINCT left(note, 3)) FROM t GROUP BY 1 ORDER BY tree COLLATE "C";

-- Numerics of several scales, and quotients of every length.
SELECT k % 3 AS part, sum(CASE WHEN id % 3 = 1 THEN price ELSE 0 END), sum(coalesce(price, 1) * greatest(k, 2.5)),
    count(*) FILTER (WHERE k * 0.001 > price), count(*) FILTER (WHERE id * 1e14 <= k * 0.000001)
FROM t GROUP BY 1 ORDER BY 1;
SELECT md5(string_agg(concat_ws(' ', a / b, b / a, round(a, -(id % 6))), ',' ORDER BY id)) FROM (
    SELECT id, (('x' || left(note, 16))::bit(64)::bigint >> (id % 61) | 1) * ('1e-' || id % 7)::numeric AS a,
        (('x' || right(note, 16))::bit(64)::bigint >> (id % 59) | 1) * ('1e-' || id % 23)::numeric AS b
    FROM t WHERE id <= 30000) AS s;

-- Threads that share few of their groups, and threads that share most.
SELECT count(*), sum(n), sum(total), sum(least), max(first), sum(mean) FROM (
    SELECT count(*) AS n, sum(price) AS total, min(price) AS least, min(note) AS first, avg(id) AS mean FROM t GROUP BY id / 7) AS s;
SELECT count(*), sum(n), sum(total), sum(most) FROM (
    SELECT count(*) AS n, sum(id * 1e30) AS total, max(round(id, k % 2)) AS most FROM t GROUP BY left(note, 4)) AS s;

-- Aggregates that take a batch at once.
SELECT min(price), max(price), min(day), max(id), min(tree), max(tree), min(round(200000 - id, id / 100000)) FROM t;
SELECT id % 2 AS odd, stddev(k), var_pop(k * 0.01), variance(id * 1000000000.0), round(stddev(k::float8)::numeric, 6),
    round(corr(k, id)::numeric, 6)
FROM t GROUP BY 1 ORDER BY 1;
SELECT stddev(CASE WHEN id = 70000 THEN 'infinity' ELSE id::float8 END) FROM t;
SELECT var_pop(id * 1e200::float8) FROM t;

-- Correlated scans, which end as look-ups in a hash table.
SELECT count(*) FROM t AS a WHERE a.id <= 200
    AND (a.k < 10 OR EXISTS (SELECT FROM t AS b WHERE b.id = a.id * 700 AND b.tree = 'ash' AND b.k > a.k));
SELECT sum(b.id) FROM t AS a, LATERAL (SELECT id FROM t WHERE k = a.k AND price = a.price ORDER BY id DESC LIMIT 2) AS b
WHERE a.id <= 40;
SELECT sum((SELECT count(*) FROM t WHERE tree = a.tree AND id / a.id > 2)) FROM t AS a WHERE a.id <= 30;
SELECT sum((SELECT count(*) FROM t WHERE a.id <> 25 AND k = 100 / (a.id - 25))) FROM t AS a WHERE a.id <= 30;
SET work_mem = '64kB';
SELECT sum((SELECT length(max(note)) FROM t WHERE id = a.id * 5000)) FROM t AS a WHERE a.id <= 30;
RESET work_mem;

-- Regular expressions that have been used often enough to get an automaton.
CREATE TABLE words AS
SELECT translate(left(note, id % 9), '0123456789def', E'aabbcAB \n1.é') AS word FROM t WHERE id <= 6000;
SELECT pattern, (SELECT count(*) FROM words WHERE word ~ pattern) AS exact, (SELECT count(*) FROM words WHERE word ~* pattern) AS any_case
FROM unnest(ARRAY['', '^$', '$^', 'ab', '^a', 'b$', '^(a|b)*$', '.*a.b.*', 'a{2}', '^.{2,4}$', 'b{2,}', '^(ab?|c+){0,2}$', '(a*)*c',
    '(^|c)a($|b)', '[^a-c]\d', '\s\w', '[[:upper:]]\.', '(?n)^b', '(?n)a.b', '(a|b)\1', 'a(?=b)', '\ma', 'a|', 'é.', '^[^é]+$',
    'a.{7}$', '(a|b).{9}c', '***=a.', 'a+?b', '(.{30}){40}|cc']) AS pattern
ORDER BY pattern COLLATE "C";
