-- REPEATABLE READ permits write skew: each frees its own seat because the other is still taken.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN ISOLATION LEVEL REPEATABLE READ;
b> BEGIN ISOLATION LEVEL REPEATABLE READ;
a> UPDATE seats SET taken = 0 WHERE id = 1 AND (SELECT min(taken) FROM seats) > 0;
b> UPDATE seats SET taken = 0 WHERE id = 2 AND (SELECT min(taken) FROM seats) > 0;
a> COMMIT;
b> COMMIT;
SELECT * FROM seats ORDER BY id;
