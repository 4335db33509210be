CREATE TABLE sales (id int PRIMARY KEY, region text, item text, amount int);
INSERT INTO sales VALUES (1, 'north', 'tea', 10), (2, 'north', 'tea', 10), (3, 'north', 'jam', NULL), (4, 'south', 'tea', 7), (5, NULL, 'jam', 3), (6, NULL, NULL, 4);

SELECT count(*), count(amount), count(DISTINCT amount), sum(amount), sum(DISTINCT amount), avg(amount), min(item), max(amount) FROM sales;
SELECT count(*), sum(amount), max(item), array_agg(id), string_agg(item, ',') FROM sales WHERE false;
SELECT region, count(*) FROM sales WHERE false GROUP BY region;
SELECT region, item, sum(amount) FROM sales GROUP BY 1, item ORDER BY 1, 2;
SELECT upper(region) AS shout, count(*) + 1 FROM sales GROUP BY shout HAVING sum(amount) > 7 ORDER BY shout;
SELECT amount % 2 + 1, count(*) FROM sales GROUP BY amount % 2 ORDER BY count(*), 1;
SELECT region, count(*) FILTER (WHERE item = 'tea'), sum(100 / (amount - 10)) FILTER (WHERE amount <> 10) FROM sales GROUP BY region ORDER BY region;
SELECT string_agg(item, '+' ORDER BY id DESC), array_agg(DISTINCT item ORDER BY item), bit_or(amount), bool_and(amount > 2) FROM sales;
SELECT id, item FROM sales GROUP BY id HAVING max(amount) = 7;
SELECT 1 FROM sales HAVING true;
SELECT DISTINCT count(*) FROM sales GROUP BY region, item ORDER BY 1;
SELECT max(total) FROM (SELECT sum(amount) AS total FROM sales GROUP BY region) totals;
SELECT count(*), sum(n), max(n) FROM (SELECT g % 7001, count(*) AS n FROM generate_series(1, 50000) g GROUP BY 1) groups;

SELECT item, count(*) FROM sales;
SELECT region FROM sales GROUP BY region HAVING amount > 1;
SELECT id FROM sales WHERE count(*) > 1;
SELECT sum(count(*)) FROM sales;
SELECT count(*) FROM sales GROUP BY 1;
SELECT sum(item) FROM sales;
SELECT upper(item) FILTER (WHERE true) FROM sales;
