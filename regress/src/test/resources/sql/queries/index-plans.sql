-- Queries that an index can answer in a less obvious way. The plans are in plans/index-searches.txt.
CREATE TABLE orders (id int PRIMARY KEY, customer int, placed timestamp, note text);
INSERT INTO orders SELECT n, nullif(n * 37 % 5000, 9), timestamp '2024-01-01' + n * interval '10 min', 'n' || n % 700
FROM generate_series(1, 50000) n;
CREATE INDEX ON orders (customer, note);
CREATE INDEX ON orders (placed);
CREATE TABLE customers (id int PRIMARY KEY, name text);
INSERT INTO customers SELECT n, 'c' || n FROM generate_series(2, 5000) n WHERE n % 7 <> 4;
ANALYZE orders;
ANALYZE customers;

-- Arms that overlap, are NULL, need a further test, or share a condition
SELECT id FROM orders WHERE id = 1 OR customer = 37 OR id BETWEEN 1 AND 3 OR id = NULL ORDER BY id;
SELECT count(*) FROM orders WHERE id < 70 OR id BETWEEN 60 AND 140 OR customer IS NULL;
SELECT id FROM orders WHERE (customer = 37 AND id % 3 = 0) OR (id = 2 AND note = 'x') OR id IN (5, 6) ORDER BY id;
SELECT id FROM orders WHERE (customer, note) IN ((37, 'n1'), (74, 'n2'), (37, 'n1'), (1, 'x')) ORDER BY id;
SELECT c.id, count(*), sum(o.id) FROM customers c JOIN orders o ON o.id = c.id OR o.customer = c.id
WHERE c.id IN (2, 1250, 2500) GROUP BY 1 ORDER BY 1;
UPDATE orders SET note = note || '!' WHERE id = 1 OR customer = 37;
SELECT id, note FROM orders WHERE id = 1 OR id = 5001 ORDER BY id FOR UPDATE;

-- Conditions that a parameter can waive
PREPARE find (int, int, bool) AS SELECT count(*), sum(id) FROM orders
WHERE ($1 IS NULL OR id = $1) AND (customer = $2 OR $2 = 0 OR $3) AND id % 2 = 1;
EXECUTE find (5001, 37, false);
EXECUTE find (5001, 38, false);
EXECUTE find (NULL, 37, NULL);
EXECUTE find (NULL, 0, false);
EXECUTE find (NULL, NULL, false);
EXECUTE find (NULL, NULL, true);
DEALLOCATE find;

-- Several bounds
SELECT id FROM orders WHERE id > 5 AND id >= 40000 AND id > 40000 AND id < 45000 AND id <= 40002 ORDER BY id;

-- Both ends
SELECT min(id), max(id), max(customer), min(customer), max(placed) FROM orders;
SELECT min(note), max(note) FROM orders WHERE customer = 74;
SELECT min(id), max(id) FROM orders WHERE id < 0;

-- An index on the first of the keys
SELECT customer, id FROM orders ORDER BY customer, id DESC LIMIT 4;
SELECT customer, id FROM orders ORDER BY customer, id DESC LIMIT 5 OFFSET 18;
SELECT customer, id FROM orders ORDER BY customer DESC, -id LIMIT 12;
SELECT customer, id FROM orders ORDER BY customer, id LIMIT 0 OFFSET 3;

-- Joins in the order of an index
SELECT o.id, c.name FROM customers c JOIN orders o ON c.id = o.customer ORDER BY o.id DESC LIMIT 9;
SELECT o.id, c.name FROM orders o LEFT JOIN customers c ON c.id = o.customer ORDER BY o.id LIMIT 9;
SELECT id FROM orders o WHERE NOT EXISTS (SELECT FROM customers WHERE id = o.customer) ORDER BY id LIMIT 3;
SELECT c.id, o.id FROM customers c JOIN orders o ON o.customer = c.id ORDER BY c.id, o.id DESC LIMIT 3 OFFSET 9;
SELECT c.id, n FROM customers c, LATERAL (SELECT max(id) AS n FROM orders WHERE customer = c.id) o ORDER BY c.id LIMIT 3;

-- A left join after the inner join above it, unless that needs it
SELECT o.id, c.name FROM orders o LEFT JOIN customers c ON c.id = o.customer JOIN orders p ON p.customer = o.id
WHERE p.id BETWEEN 1 AND 8 ORDER BY 1;
SELECT o.id, c.name FROM orders o LEFT JOIN customers c ON c.id = o.customer
JOIN orders p ON p.customer = o.id AND p.id < coalesce(c.id, 5) WHERE p.id BETWEEN 1 AND 8 ORDER BY 1;

-- Subqueries that are run for each of a few rows
SELECT c.id, n FROM customers c LEFT JOIN (SELECT customer, count(*) AS n FROM orders GROUP BY 1) o ON o.customer = c.id
WHERE c.id IN (8, 9, 10) ORDER BY 1;
SELECT c.id, u.id FROM customers c JOIN (SELECT id FROM orders UNION ALL SELECT id FROM customers) u ON u.id = c.id
WHERE c.id IN (8, 9) ORDER BY 1;
SELECT c.id, o.id FROM customers c
LEFT JOIN (SELECT id, customer, rank() OVER (PARTITION BY customer ORDER BY id) FROM orders) o
ON o.customer = c.id AND rank = 2 WHERE c.id IN (8, 9) ORDER BY 1;

-- Local times against instants, where the clocks change. PostgreSQL's index misses rows in the gap without the casts.
SET timezone = 'America/New_York';
SELECT placed FROM orders WHERE placed::timestamptz > '2024-03-10 07:10+00' AND placed::timestamptz <= '2024-03-10 07:30+00'
ORDER BY 1;
SELECT placed FROM orders WHERE timestamptz '2024-11-03 04:40+00' <= placed AND placed < timestamptz '2024-11-03 06:20+00'
ORDER BY 1;
SELECT placed FROM orders WHERE placed::timestamptz = '2024-03-10 07:00+00' ORDER BY 1;
SELECT count(*) FROM orders WHERE placed >= timestamptz '2024-12-13 00:00+00' AND placed < timestamptz 'infinity';
