CREATE TABLE jar (id int PRIMARY KEY, beans int);
CREATE TABLE lid (jar int REFERENCES jar);
CREATE TABLE label (jar int REFERENCES jar ON DELETE CASCADE);
INSERT INTO jar SELECT n, 0 FROM generate_series(1, 6) AS n;

-- A child holds its parent's key, and nothing else of it.
a> BEGIN;
a> INSERT INTO lid VALUES (1);
b> UPDATE jar SET beans = 1 WHERE id = 1;
b> DELETE FROM jar WHERE id = 1;
(waits)
a> COMMIT;
b> (resumes)

-- The parent goes first.
a> BEGIN;
a> DELETE FROM jar WHERE id = 2;
b> INSERT INTO lid VALUES (2);
(waits)
a> COMMIT;
b> (resumes)

-- The last child goes while its parent is being deleted.
a> BEGIN;
a> DELETE FROM lid WHERE jar = 1;
b> DELETE FROM jar WHERE id = 1;
(waits)
a> COMMIT;
b> (resumes)

-- An old snapshot finds a child that it cannot see.
a> BEGIN ISOLATION LEVEL REPEATABLE READ;
a> SELECT count(*) FROM label;
b> INSERT INTO label VALUES (3);
a> DELETE FROM jar WHERE id = 3;
a> ROLLBACK;

-- An old snapshot sees a parent that has gone, and one that has only changed.
a> BEGIN ISOLATION LEVEL REPEATABLE READ;
a> SELECT count(*) FROM jar;
b> DELETE FROM jar WHERE id = 4;
b> UPDATE jar SET beans = 1 WHERE id = 5;
a> INSERT INTO lid VALUES (5);
a> INSERT INTO lid VALUES (4);
a> ROLLBACK;

-- A deferred unique key waits at the commit.
CREATE TABLE seat (place int UNIQUE DEFERRABLE INITIALLY DEFERRED);
a> BEGIN;
a> INSERT INTO seat VALUES (1);
b> BEGIN;
b> INSERT INTO seat VALUES (1);
b> COMMIT;
(waits)
a> COMMIT;
b> (resumes)
