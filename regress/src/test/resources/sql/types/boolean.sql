SELECT input, input::boolean FROM unnest(ARRAY[
    't', 'TRUE', ' yes ', 'on', '1', 'f', 'fal', 'NO', 'off', '0']) AS input;
SELECT 'o'::boolean;
SELECT '2'::boolean;
SELECT 'truth'::boolean;
SELECT ''::boolean;
CREATE TABLE truths (value boolean);
INSERT INTO truths VALUES (true), (false), (NULL);
SELECT a.value, b.value, a.value AND b.value, a.value OR b.value, a.value < b.value, a.value IS DISTINCT FROM b.value
FROM truths a, truths b ORDER BY 1, 2;
SELECT value, NOT value, value IS TRUE, value IS NOT FALSE, value IS UNKNOWN, value::int, value::text FROM truths ORDER BY 1;
SELECT bool_and(value), bool_or(value), every(value) FROM truths;
SELECT 2::boolean, 0::boolean;
SELECT 1 WHERE 1;
SELECT true + 1;
SELECT 1.0::boolean;
