-- Working in batches does not show: a branch or a row that is not reached is not evaluated.
CREATE TABLE numbers (n int);
INSERT INTO numbers VALUES (2), (1), (0), (NULL);
SELECT n, CASE WHEN n <> 0 THEN 10 / n ELSE -1 END, coalesce(n, 1 / (n - n)) FROM numbers ORDER BY n;
SELECT n FROM numbers WHERE CASE WHEN n = 0 THEN false ELSE 10 / n > 5 END;
SELECT 10 / n FROM (SELECT n FROM numbers ORDER BY n DESC NULLS LAST) sorted LIMIT 2;
SELECT CASE WHEN n > 5 THEN (SELECT n FROM numbers) END FROM numbers;
-- Volatile functions run in row order, and only for the rows that are fetched.
SELECT set_config('application_name', g::text, false), current_setting('application_name') FROM generate_series(1, 3) g;
SELECT set_config('application_name', g::text, false) FROM generate_series(11, 5000) g LIMIT 2;
SHOW application_name;
SELECT g FROM generate_series(21, 5000) g WHERE set_config('application_name', g::text, false) > '21' LIMIT 1;
SHOW application_name;
SELECT count(DISTINCT r) FROM (SELECT (SELECT random()) AS r FROM generate_series(1, 5000)) once;
SELECT count(DISTINCT r) > 4000 FROM (SELECT random() AS r FROM generate_series(1, 5000)) each;
