CREATE TABLE facts (id int, item bigint, shop int, amount numeric, weight float8, mode char(6), note text, day date);
INSERT INTO facts
SELECT g, (g * 7919::bigint) % 20011 * 1000003, nullif(g % 97, 13), CASE g % 50 WHEN 0 THEN 0 WHEN 1 THEN NULL ELSE g % 1009 * 0.25 END,
    CASE g % 5 WHEN 0 THEN '-0'::float8 WHEN 1 THEN 'NaN' ELSE g % 3 END, (ARRAY['air', 'rail', 'ship', NULL])[g % 4 + 1],
    'a common beginning ' || g * 31 % 5003, date '2020-01-01' + g % 700
FROM generate_series(1, 130000) g;
CREATE TABLE shops (shop int, region text, size int);
INSERT INTO shops SELECT nullif(g % 120, 5), 'region ' || g % 7, g FROM generate_series(1, 150) g;
CREATE TABLE items (item bigint, price numeric(8, 2));
INSERT INTO items SELECT g * 1000003::bigint, g % 500 FROM generate_series(1, 30000, 3) g;

SELECT region, count(*), sum(amount) FROM facts JOIN shops USING (shop) WHERE size < 30 GROUP BY 1 ORDER BY 1;
SELECT count(*), count(f.id), count(s.size) FROM shops s LEFT JOIN facts f ON f.shop = s.shop AND f.id % 3 = 0;
SELECT count(*), count(f.id), count(s.size) FROM shops s FULL JOIN facts f ON f.shop = s.shop + 20;
SELECT count(*), sum(size) FROM shops s WHERE EXISTS (SELECT FROM facts WHERE shop = s.shop);
SELECT count(*), sum(size) FROM shops s WHERE NOT EXISTS (SELECT FROM facts WHERE shop = s.shop AND id > 129900 + size);
SELECT count(*) FROM facts WHERE shop NOT IN (SELECT shop FROM shops WHERE size BETWEEN 6 AND 50) AND amount > (SELECT avg(price) / 2 FROM items);
SELECT count(*), sum(price) FROM facts JOIN items USING (item) JOIN shops USING (shop)
WHERE (region = 'region 1' AND price < 20) OR (region = 'region 2' AND mode = 'air');
SELECT count(*), count(s.size) FROM (facts f LEFT JOIN shops s USING (shop)) JOIN shops t ON t.size = s.size AND t.region = 'region 3';
SELECT count(*) FROM facts a JOIN facts b ON a.item = b.item AND a.shop = b.shop AND a.note = b.note WHERE b.id < 500;

SELECT count(*), sum(id) FROM facts f WHERE amount > (SELECT 1.9 * avg(amount) FROM facts WHERE item = f.item) AND id < 40;
SELECT size, (SELECT count(*) FROM facts WHERE shop = s.shop), (SELECT max(day) FROM facts WHERE shop = s.shop)
FROM shops s WHERE size IN (4, 5, 13, 100) ORDER BY 1;

SELECT mode, weight = 0, count(*), count(amount), sum(amount), avg(shop), min(day) FROM facts GROUP BY 1, 2 ORDER BY 1, 2;
SELECT id % 50 AS rest, sum(amount) FROM facts WHERE id % 50 < 3 GROUP BY 1 ORDER BY 1;
SELECT mode, count(DISTINCT note), count(DISTINCT amount), count(DISTINCT weight), sum(DISTINCT shop) FILTER (WHERE id < 90)
FROM facts GROUP BY 1 ORDER BY 1;
SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM facts GROUP BY item, note, shop) AS fine;
SELECT upper(mode), count(*) FROM facts WHERE note LIKE '%ning 4_7%' AND day BETWEEN '2020-03-01' AND '2021-03-01' GROUP BY 1 ORDER BY 1;

SELECT id, amount FROM facts ORDER BY amount DESC, id LIMIT 3;
SELECT id, amount FROM facts ORDER BY amount DESC NULLS LAST, id DESC LIMIT 3;
SELECT id, note FROM facts ORDER BY note DESC, mode, id LIMIT 3;
SELECT f.id, s.size FROM facts f LEFT JOIN shops s USING (shop) ORDER BY s.size DESC, f.id LIMIT 3;
SELECT md5(string_agg(id::text, ',')) FROM (SELECT id FROM facts ORDER BY mode DESC, note, weight, amount, id) AS sorted;
SELECT id FROM facts WHERE 10 / (id - 100000) = 77;

SET work_mem = '256kB';
SELECT count(*), count(DISTINCT a.item) FROM facts a JOIN facts b ON a.id = b.id + 7 WHERE NOT EXISTS (SELECT FROM items WHERE item = b.item);
SELECT md5(string_agg(id::text, ',')) FROM (SELECT id FROM facts ORDER BY mode DESC, note, weight, amount, id) AS sorted;
RESET work_mem;

SELECT count(*), sum(shop) FROM facts;
a> BEGIN ISOLATION LEVEL REPEATABLE READ;
a> SELECT count(*), sum(shop) FROM facts;
UPDATE facts SET shop = 1000 WHERE id = 70000;
DELETE FROM facts WHERE id = 5;
SELECT count(*), sum(shop) FROM facts;
SELECT count(*), sum(shop) FROM facts;
SELECT count(*), sum(shop) FROM facts;
a> SELECT count(*), sum(shop) FROM facts;
a> COMMIT;
BEGIN;
ALTER TABLE facts ADD extra int DEFAULT 1;
SELECT sum(extra) FROM facts;
SELECT sum(extra) FROM facts;
ROLLBACK;
ALTER TABLE facts ADD extra int DEFAULT 2;
SELECT count(*), sum(shop), sum(extra) FROM facts;
