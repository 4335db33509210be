-- REPEATABLE READ takes its snapshot at its first query, and sees no row that arrives later.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN ISOLATION LEVEL REPEATABLE READ;
INSERT INTO seats VALUES (3, 30);
a> SELECT count(*) FROM seats WHERE id > 1;
INSERT INTO seats VALUES (4, 40);
a> SELECT count(*) FROM seats WHERE id > 1;
a> UPDATE seats SET taken = 0 WHERE id > 1;
a> INSERT INTO seats VALUES (4, 41);
