SELECT * FROM ROWS FROM (generate_series(1, 2), abs(-3), lower(NULL), unnest(ARRAY['a', 'b', 'c'])) WITH ORDINALITY;
SELECT * FROM ROWS FROM (json_to_recordset('[{"a": 1}, {"a": 2}]') AS (a int), generate_series(1, 3)) AS t (x, y);
SELECT * FROM generate_series(1, 2) n, ROWS FROM (upper('a' || n), unnest(ARRAY[n, 0])) ORDER BY 1, 3;
