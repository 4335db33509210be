SELECT input, input::numeric FROM unnest(ARRAY[
    '0', '-0.00', '1.50', ' 1e3 ', '1.5e-3', '.5', '123456789012345678901234567890.123456789', 'NaN', 'inf',
    '-Infinity']) AS input;
SELECT '1.2.3'::numeric;
SELECT 'e5'::numeric;
SELECT ''::numeric;
SELECT '1e1000000'::numeric;
SELECT 1.005::numeric(5,2), (-1.005)::numeric(5,2), 1::numeric(5,2), 12.5::numeric(3), 1250::numeric(3,-2), 0.00123::numeric(2,4);
SELECT 999.995::numeric(5,2);
SELECT 'inf'::numeric(5,2);
SELECT 1::numeric(0);
SELECT 1.10 + 2.205, 1.10 - 2, 1.10 * 2.205, 1 / 3.0, 10 / 4.0, 1e10 / 3, 0.0001 / 7, 10.5 % 3, -10.5 % 3, div(10.5, 3);
SELECT 999999999999999999.0 + 1, 9223372036854775807.0 * 9223372036854775807.0, 0.000000001 * 0.000000001 * 0.000000001;
SELECT 1.0 / 0;
SELECT 'NaN'::numeric + 1, 'inf'::numeric - 'inf', 1 / 'inf'::numeric, 'NaN'::numeric > 'inf', 1.0 = 1.00;
SELECT round(2.5), round(-2.5), round(1234.567, 2), round(1234.567, -2), round(1.5, 4), trunc(1234.567, 1), ceil(-1.5), floor(-1.5);
SELECT abs(-1.50), sign(-0.1), scale(1.500), min_scale(1.500), trim_scale(1.500), width_bucket(5.35, 0, 10, 5);
SELECT sqrt(2.0), exp(1.0), ln(2.0), log(100.0), log(2, 8.0), 2.0 ^ 10, 2 ^ 0.5, 10.0 ^ -2, factorial(20);
SELECT ln(0.0);
SELECT 0.0 ^ -1;
SELECT 'NaN'::numeric::int;
SELECT 1e19::int8;

CREATE TABLE prices (id int PRIMARY KEY, fixed numeric(10,2), free numeric);
INSERT INTO prices VALUES (1, 1.005, 1.0), (2, -20, 1.000), (3, 99999999.99, 1e30), (4, NULL, -0.000000000000000000001), (5, 0, NULL);
CREATE INDEX ON prices (free);
SELECT * FROM prices ORDER BY free, id;
SELECT id FROM prices WHERE free = 1 ORDER BY id;
SELECT sum(fixed), avg(fixed), sum(free), avg(free), count(DISTINCT free), sum(fixed * (1 - fixed)) FROM prices;
SELECT round(stddev(fixed), 4), round(var_pop(fixed), 4) FROM prices;
UPDATE prices SET fixed = fixed + 1 WHERE id = 3;
