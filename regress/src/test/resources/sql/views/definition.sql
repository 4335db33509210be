CREATE TABLE items (id int PRIMARY KEY, name varchar(20), price numeric(8,2), kind text, tags int[]);
CREATE TABLE sales (id int, item int, amount int, sold date);
INSERT INTO items VALUES (1, 'pen', 1.50, 'office', '{1,2}'), (2, 'ink', 7.25, 'office', '{}'), (3, 'tea', 3, 'food', NULL);
INSERT INTO sales VALUES (1, 1, 10, '2024-01-05'), (2, 1, 5, '2024-02-01'), (3, 3, 1, '2024-02-11');

CREATE VIEW cheap AS SELECT * FROM items WHERE price < 5 AND name <> 'x';
SELECT * FROM cheap ORDER BY id;
SELECT pg_get_viewdef('cheap');
SELECT pg_get_viewdef('cheap'::regclass, true);

CREATE VIEW totals (item, total) AS
SELECT i.name, sum(s.amount * i.price), count(*) FILTER (WHERE s.amount > 5) AS large,
    CASE WHEN max(s.sold) > '2024-02-05' THEN 'recent' ELSE 'old' END AS age
FROM items i LEFT JOIN sales s ON s.item = i.id GROUP BY i.id HAVING count(*) > 0 ORDER BY 2 DESC NULLS LAST, i.name LIMIT 10;
SELECT * FROM totals;
SELECT pg_get_viewdef('totals');
SELECT pg_get_viewdef('totals', true);

CREATE VIEW nested AS
WITH best AS (SELECT item, max(amount) FROM sales GROUP BY item)
SELECT id, (SELECT max FROM best WHERE item = id), ARRAY(SELECT amount FROM sales WHERE item = items.id ORDER BY 1) AS amounts
FROM items, LATERAL (SELECT price * 2 AS twice) d, generate_series(1, 1) g
WHERE id IN (SELECT item FROM sales) AND NOT EXISTS (SELECT 1 FROM items WHERE price > twice + 100) AND kind IN ('office', 'food');
SELECT * FROM nested ORDER BY id;
SELECT pg_get_viewdef('nested');
SELECT pg_get_viewdef('nested', true);

CREATE VIEW united AS SELECT id, 'item' AS what FROM items UNION ALL SELECT id, 'sale' FROM sales ORDER BY 1, what;
SELECT * FROM united;
SELECT pg_get_viewdef('united');

CREATE VIEW ranked AS
SELECT DISTINCT ON (kind) kind, rank() OVER w, sum(price) OVER (PARTITION BY kind ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)
FROM items WINDOW w AS (ORDER BY price DESC) ORDER BY kind, price;
SELECT * FROM ranked;
SELECT pg_get_viewdef('ranked');

CREATE VIEW rolled AS SELECT kind, grouping(kind), percentile_disc(0.5) WITHIN GROUP (ORDER BY id) FROM items GROUP BY ROLLUP (kind);
SELECT * FROM rolled ORDER BY 1;
SELECT pg_get_viewdef('rolled', true);

CREATE VIEW merged AS SELECT * FROM items NATURAL JOIN sales;
SELECT pg_get_viewdef('merged');
CREATE VIEW constants AS VALUES (1, 'a'), (2, NULL);
SELECT * FROM constants;
SELECT pg_get_viewdef('constants');
CREATE RECURSIVE VIEW counted (n) AS SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 3;
SELECT * FROM counted;
SELECT pg_get_viewdef('counted');

-- A view means what it meant, whatever happens to names and settings.
ALTER TABLE items RENAME TO goods;
ALTER TABLE goods RENAME name TO title;
ALTER TABLE goods ADD COLUMN amount int;
ALTER TABLE sales RENAME id TO number;
CREATE TABLE items (id int);
SET datestyle = 'ISO, DMY';
SELECT pg_get_viewdef('cheap');
RESET datestyle;
SELECT * FROM cheap ORDER BY id;
SELECT * FROM totals;
SELECT * FROM merged ORDER BY id;
SELECT * FROM nested ORDER BY id;

CREATE OR REPLACE VIEW cheap AS SELECT id, title AS name, price, kind, tags, 1 AS extra FROM goods WHERE price < 2;
SELECT * FROM cheap;
CREATE OR REPLACE VIEW cheap AS SELECT id FROM goods;
CREATE OR REPLACE VIEW constants AS SELECT 1 AS a, 'a' AS column2;
CREATE OR REPLACE VIEW constants AS SELECT 1.5 AS column1, 'a' AS column2;
CREATE OR REPLACE VIEW goods AS SELECT 1;
CREATE VIEW cheap AS SELECT 1;
CREATE VIEW bad AS SELECT 1 AS a, 2 AS a;
CREATE VIEW bad (a, b) AS SELECT 1;
CREATE VIEW bad AS SELECT ROW(1, 2);
CREATE VIEW bad AS SELECT $1;
CREATE VIEW bad WITH (fillfactor = 10) AS SELECT 1;
CREATE VIEW bad AS WITH d AS (DELETE FROM sales RETURNING *) SELECT * FROM d;
CREATE UNLOGGED VIEW bad AS SELECT 1;

CREATE VIEW one AS SELECT 1 AS a;
CREATE VIEW two AS SELECT a FROM one;
CREATE OR REPLACE VIEW one AS SELECT a FROM two;
SELECT * FROM two;
DROP VIEW one, two;

ALTER VIEW cheap RENAME TO bargains;
ALTER VIEW bargains RENAME COLUMN extra TO one;
ALTER TABLE bargains RENAME kind TO sort;
ALTER VIEW bargains SET (security_barrier);
ALTER VIEW bargains SET (fillfactor = 50);
SELECT relkind, relhasrules, reloptions FROM pg_class WHERE oid = 'bargains'::regclass;
SELECT pg_get_viewdef('bargains');
ALTER VIEW goods RENAME TO x;
ALTER TABLE bargains ADD COLUMN x int;
ALTER TABLE bargains DROP COLUMN one;
ALTER TABLE bargains ADD PRIMARY KEY (id);
CREATE INDEX ON bargains (id);
TRUNCATE bargains;
SELECT ctid FROM bargains;
SELECT b::text FROM bargains b;
SELECT id FROM bargains FOR UPDATE;
SELECT * FROM totals FOR UPDATE;
COMMENT ON VIEW bargains IS 'Under two';
COMMENT ON COLUMN bargains.id IS 'Key';
SELECT obj_description('bargains'::regclass, 'pg_class'), col_description('bargains'::regclass, 1);

CREATE VIEW above AS SELECT id FROM bargains;
DROP TABLE bargains;
DROP VIEW goods;
DROP VIEW bargains;
ALTER TABLE goods DROP COLUMN amount;
ALTER TABLE sales DROP COLUMN sold;
ALTER TABLE goods DROP CONSTRAINT items_pkey;
ALTER TABLE goods DROP COLUMN tags CASCADE;
SELECT * FROM totals;
BEGIN;
DROP TABLE goods CASCADE;
ROLLBACK;
SELECT viewname FROM pg_views WHERE schemaname = current_schema ORDER BY 1;
DROP VIEW IF EXISTS above, totals;
