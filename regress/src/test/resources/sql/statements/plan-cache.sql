-- Statements that differ only in their literals may share a plan, and must not share an answer.
CREATE TABLE things (id int PRIMARY KEY, name varchar(3));
INSERT INTO things VALUES (1, 'one');
INSERT INTO things VALUES (2, 'two');
INSERT INTO things VALUES (3, 'three');
INSERT INTO things VALUES (3000000000, 'big');
SELECT name FROM things WHERE id = 1;
SELECT name FROM things WHERE id = 2;
SELECT name FROM things WHERE id = 2.5;
SELECT name FROM things WHERE id = '1';
SELECT name FROM things WHERE id = 'x';
SELECT -id, name FROM things ORDER BY 1 LIMIT 1;
SELECT -id, name FROM things ORDER BY 2 LIMIT 1;
SELECT id FROM things WHERE name::varchar(1) = 'o';
SELECT id FROM things WHERE name::varchar(2) = 'o';

-- Nor may a plan outlive its table's definition.
SELECT * FROM things WHERE id = 1;
ALTER TABLE things ADD COLUMN extra int DEFAULT 7;
SELECT * FROM things WHERE id = 1;
DROP TABLE things;
SELECT * FROM things WHERE id = 1;
CREATE TABLE things AS SELECT 1.0 AS id;
SELECT * FROM things WHERE id = 1;
