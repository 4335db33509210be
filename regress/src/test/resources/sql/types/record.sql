SELECT ROW(1, 'a b', NULL, '', 'q"\', ARRAY[1, 2], ROW(true, 1.50)), ROW(), (1, 2);
SELECT (1, 2) < (1, 3), (1, NULL) < (2, 0), (1, NULL) = (1, 2), (1, NULL) = (2, 2), (1, NULL) IS DISTINCT FROM (1, NULL);
SELECT ROW(NULL, NULL) IS NULL, ROW(1, NULL) IS NULL, ROW(1, NULL) IS NOT NULL;
SELECT (1, 2) = (1, 2, 3);
SELECT (ROW(1, 'a')).f1;

CREATE TABLE points (x int, y text);
INSERT INTO points VALUES (1, 'a'), (1, 'b'), (2, NULL), (1, 'a');
SELECT p::text, (p).y FROM points p ORDER BY p;
SELECT count(DISTINCT (x, y)) FROM points;
SELECT * FROM points WHERE (x, y) IN ((1, 'b'), (2, 'c'));
SELECT * FROM points WHERE (x, y) > (1, 'a') ORDER BY x;
SELECT array_agg(ROW(x, y) ORDER BY x, y) FROM points;
