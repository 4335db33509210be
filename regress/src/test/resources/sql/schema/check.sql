CREATE TABLE stock (id int PRIMARY KEY, amount int CHECK (amount >= 0), label varchar(10), price numeric(8, 2),
    CONSTRAINT named CHECK (label IN ('a', 'b') OR length(label) > 3), CHECK (price * amount < 1000));
SELECT conname, conkey, pg_get_constraintdef(oid), pg_get_constraintdef(oid, true) FROM pg_constraint WHERE conrelid = 'stock'::regclass ORDER BY 1;
INSERT INTO stock VALUES (1, 5, 'a', 1), (2, NULL, NULL, NULL);
INSERT INTO stock VALUES (3, 1, 'b', 1), (4, -1, 'c', 1);
INSERT INTO stock VALUES (1, 1, 'b', 1), (4, -1, 'c', 1);
UPDATE stock SET price = 500;
UPDATE stock SET amount = amount - 5 WHERE id = 1 RETURNING id, amount;
COPY stock FROM STDIN;
5	1	a	1
6	-2	a	1
\.
ALTER TABLE stock ADD CHECK (amount > 0);
ALTER TABLE stock ADD CONSTRAINT positive CHECK (amount > 0) NOT VALID;
UPDATE stock SET label = 'b' WHERE id = 1;
ALTER TABLE stock VALIDATE CONSTRAINT positive;
UPDATE stock SET amount = 1;
ALTER TABLE stock VALIDATE CONSTRAINT positive;
ALTER TABLE stock ADD CONSTRAINT positive CHECK (true);
ALTER TABLE stock RENAME CONSTRAINT positive TO plus;
ALTER TABLE stock RENAME amount TO "Count";
ALTER TABLE stock DROP COLUMN price, DROP CONSTRAINT named;
SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'stock'::regclass ORDER BY 1;
ALTER TABLE stock ADD COLUMN extra int DEFAULT 0 CHECK (extra > 0);
CREATE TABLE bad (a int CHECK (a IN (SELECT 1)));
CREATE TABLE bad (a int CHECK (sum(a) > 0));
CREATE TABLE bad (a int CHECK (a));
CREATE TABLE bad (a int CHECK (ctid IS NULL));
CREATE TABLE bad (a int, CONSTRAINT c CHECK (a > 0), CONSTRAINT c CHECK (a < 9));

CREATE TABLE shapes (id int PRIMARY KEY, area numeric(6, 1) GENERATED ALWAYS AS (w * h) STORED CHECK (area < 100), w int, h int,
    label text GENERATED ALWAYS AS ('#' || id::text) STORED NOT NULL);
INSERT INTO shapes (id, w, h) VALUES (1, 2, 3), (2, 4, NULL) RETURNING *;
INSERT INTO shapes VALUES (3, DEFAULT, 1, 1);
INSERT INTO shapes VALUES (4, 1, 1, 1);
UPDATE shapes SET area = 1;
UPDATE shapes SET w = 10 WHERE id = 1 RETURNING *;
UPDATE shapes SET w = 100 WHERE id = 1;
COPY shapes FROM STDIN;
5	5	5
\.
COPY shapes (area) TO STDOUT;
ALTER TABLE shapes ADD COLUMN rim int GENERATED ALWAYS AS (2 * (w + h)) STORED;
SELECT * FROM shapes ORDER BY id;
SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = 'shapes'::regclass ORDER BY adnum;
ALTER TABLE shapes ALTER w TYPE bigint;
ALTER TABLE shapes ALTER rim SET DEFAULT 1;
ALTER TABLE shapes ALTER rim DROP EXPRESSION;
ALTER TABLE shapes DROP COLUMN w;
ALTER TABLE shapes DROP COLUMN w CASCADE;
DELETE FROM shapes WHERE id = 1 RETURNING *;
CREATE TABLE bad (a int, b int GENERATED ALWAYS AS (c) STORED, c int GENERATED ALWAYS AS (a) STORED);
CREATE TABLE bad (a float8 GENERATED ALWAYS AS (random()) STORED);
CREATE TABLE bad (a int DEFAULT 1 GENERATED ALWAYS AS (1) STORED);

CREATE TABLE stamps (id int, frozen timestamp DEFAULT 'now'::timestamp);
INSERT INTO stamps VALUES (1);
INSERT INTO stamps VALUES (2);
SELECT count(DISTINCT frozen) FROM stamps;
