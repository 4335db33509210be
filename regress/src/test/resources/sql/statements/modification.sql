CREATE TABLE stock (id int PRIMARY KEY, item text NOT NULL DEFAULT 'thing', count int DEFAULT 2 * 3);
INSERT INTO stock VALUES (1, 'nut', 10) RETURNING *, count + 1 AS next;
INSERT INTO stock (count, id) VALUES (DEFAULT, 2), (NULL, 3);
INSERT INTO stock SELECT id + 10, item, count FROM stock;
SELECT * FROM stock ORDER BY id;
INSERT INTO stock DEFAULT VALUES;
INSERT INTO stock VALUES (4), (1);
INSERT INTO stock VALUES (5), (5);
INSERT INTO stock VALUES (4, NULL);
INSERT INTO stock VALUES (4, 'a', 1, 1);
INSERT INTO stock (id, item) VALUES (4);
INSERT INTO stock (id, id) VALUES (4, 4);
INSERT INTO stock (absent) VALUES (4);
INSERT INTO stock VALUES (4), (5, 'a');
SELECT count(*) FROM stock;

-- Every assignment reads the old row, and a statement does not see its own changes.
UPDATE stock SET id = count + 100, count = id WHERE id = 1 RETURNING id, count;
UPDATE stock SET id = id + 1000;
UPDATE stock AS s SET (item, count) = ('bolt', DEFAULT) WHERE s.count IS NULL;
UPDATE stock SET count = (SELECT sum(count) FROM stock) WHERE item = 'bolt';
UPDATE stock SET count = changes.count FROM (VALUES (1002, 20), (1002, 20), (9, 9)) AS changes (id, count) WHERE stock.id = changes.id;
SELECT * FROM stock ORDER BY id;
UPDATE stock SET id = 1002 WHERE id = 1003;
UPDATE stock SET item = NULL;
UPDATE stock SET count = 1 / (id - 1013);
UPDATE stock SET count = 1, count = 2;
UPDATE stock SET absent = 1;

DELETE FROM stock WHERE id = 1002 RETURNING item, count;
DELETE FROM stock USING stock other WHERE other.item = stock.item AND other.id < stock.id;
DELETE FROM stock WHERE false;
SELECT * FROM stock ORDER BY id;

-- NULLs never collide in a unique key, and a deleted key is free again.
CREATE TABLE pairs (a int, b text, UNIQUE (a, b));
INSERT INTO pairs VALUES (1, NULL), (1, NULL), (1, 'x');
INSERT INTO pairs VALUES (1, 'x');
DELETE FROM pairs WHERE b = 'x'; INSERT INTO pairs VALUES (1, 'x');

-- One transaction makes many versions of a row, takes some back, and keeps an older view.
CREATE TABLE counters (id int PRIMARY KEY, n int);
INSERT INTO counters VALUES (1, 0), (2, 0);
CREATE FUNCTION counted() RETURNS int LANGUAGE plpgsql STABLE AS $$ BEGIN RETURN (SELECT n FROM counters WHERE id = 1); END $$;
CREATE FUNCTION count_up(times int) RETURNS int LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..times LOOP UPDATE counters SET n = n + 1 WHERE id = 1; END LOOP;
    RETURN counted();
END $$;
BEGIN;
SELECT count_up(20);
SAVEPOINT before;
SELECT count_up(30);
ROLLBACK TO before;
SELECT counted(), count_up(2000), counted();
COMMIT;
SELECT count_up(9);
