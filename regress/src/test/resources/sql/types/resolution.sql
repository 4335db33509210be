-- Which operator, function or common type is chosen, and when none is.
SELECT 1 + 1.0, 1 + 1::float4, 1.0 + 1::float4, 1::int2 + 1::int8, '1' + 1, '1.5' * 2.0, 'a' || 1, 1 || 'a', 'a' || true, 'a' || NULL;
SELECT '1' + '1';
SELECT '1.5' + 1;
SELECT 1 || 2;
SELECT '1'::text + 1;
SELECT '1'::varchar = 1;
SELECT round(1), round('1.5'), round(1, 1), abs('-1'), length('abc'), substr('abc'::varchar, 2::int2), sqrt(4);
SELECT round(1.5::float8, 1);
SELECT length(1);
SELECT absent(1, 'a');
SELECT NULL, 'a', coalesce(NULL, 1, 2.5), coalesce('a'::varchar, 'b'), nullif(1, 1.0), CASE WHEN true THEN 1 ELSE 2::int8 END;
SELECT coalesce(1, 'a');
SELECT coalesce(1, 'a'::text);
SELECT CASE WHEN true THEN 1 ELSE now() END;
SELECT 1 UNION SELECT 2.5 UNION SELECT '3' ORDER BY 1;
SELECT 1 UNION SELECT 'a'::text;
VALUES (1, NULL), (2.5, 'b');
SELECT CAST('1' AS int), int4 '1', int8(1), float8('1.5'), text(1), 1::text::numeric, double precision '1', '{1}'::text::int[];
SELECT now()::int;
SELECT 1::absent;

CREATE TABLE targets (whole int, words text, day date);
INSERT INTO targets VALUES (1.5, 1.5, timestamp '2020-01-01 10:00');
INSERT INTO targets (whole) VALUES ('1'::text);
INSERT INTO targets (day) VALUES (1);
INSERT INTO targets (whole) SELECT '7';
SELECT * FROM targets ORDER BY whole;
