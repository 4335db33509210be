CREATE TABLE items (id int PRIMARY KEY, name varchar(10) NOT NULL DEFAULT 'x' || 'y', price numeric(6,2) DEFAULT 1) WITH (fillfactor = 70);
SELECT attname, format_type(atttypid, atttypmod), attnotnull, atthasdef FROM pg_attribute WHERE attrelid = 'items'::regclass AND attnum > 0 ORDER BY attnum;
SELECT relname, relkind, reloptions FROM pg_class WHERE relnamespace = current_schema()::regnamespace ORDER BY relname;
CREATE TABLE items (id int);
CREATE TABLE IF NOT EXISTS items (id int);
CREATE TABLE bad (a int, a int);
CREATE TABLE bad (a absent);
CREATE TABLE bad (ctid int);
CREATE TABLE bad (a int PRIMARY KEY, b int PRIMARY KEY);
CREATE TABLE bad (a int, PRIMARY KEY (b));
CREATE TABLE bad (a int DEFAULT 'x');
CREATE TABLE bad (a int DEFAULT true);
CREATE TABLE bad (a int, b int DEFAULT a);
CREATE TABLE bad (a int) WITH (fillfactor = 5);
CREATE TABLE bad (a int) WITH (colour = 'red');
CREATE TABLE absent.bad (a int);

INSERT INTO items (id) VALUES (1), (2);
CREATE TABLE copied AS SELECT id, name, price * 2 AS doubled FROM items;
SELECT * FROM copied ORDER BY id;
CREATE TABLE shape (a, b) AS SELECT id, name FROM items WITH NO DATA;
SELECT * FROM shape;

INSERT INTO copied VALUES (2, 'again', 0);
ALTER TABLE copied ADD PRIMARY KEY (id);
UPDATE copied SET id = NULL WHERE doubled = 0;
ALTER TABLE copied ADD PRIMARY KEY (id);
DELETE FROM copied WHERE id IS NULL;
ALTER TABLE copied ADD PRIMARY KEY (id);
ALTER TABLE copied ADD PRIMARY KEY (id);
INSERT INTO copied VALUES (1);

ALTER TABLE items ADD COLUMN stock int NOT NULL DEFAULT 5, DROP COLUMN name;
ALTER TABLE items ADD COLUMN required int NOT NULL;
ALTER TABLE items ADD COLUMN stock int;
ALTER TABLE items DROP COLUMN name;
INSERT INTO items VALUES (3, 3, 3);
UPDATE items SET price = 9 WHERE id = 1;
SELECT * FROM items ORDER BY id;

TRUNCATE items, copied;
INSERT INTO items VALUES (1);
SELECT count(*) FROM items;
DROP TABLE items_pkey;
DROP TABLE items, absent;
DROP TABLE IF EXISTS items, absent;
SELECT * FROM items;
