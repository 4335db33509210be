SELECT input, input::float8 FROM unnest(ARRAY[
    '0', '-0', '1.5', ' 1e3 ', '.5', '5.', '1e15', '1e14', '0.0001', '0.00001', '123456789.123456789',
    '1.7976931348623157e308', '5e-324', 'nan', 'inf', '-Infinity']) AS input;
SELECT input, input::float4 FROM unnest(ARRAY[
    '0.1', '16777217', '1e6', '100000', '3.4028235e38', '1e-45']) AS input;
SELECT '1e309'::float8;
SELECT '1e-400'::float8;
SELECT '1.5x'::float8;
SELECT '1d'::float8;
SELECT ''::float8;
SELECT '1e39'::float4;
SELECT 0.1::float8 + 0.2::float8, 0.1::float4 + 0.2::float4, 0.1::float4::float8, 1::float4 / 3, 1::float8 / 3, 1.5::float4 * 2.0;
SELECT 'nan'::float8 = 'nan', 'nan'::float8 > 'inf', 0::float8 = '-0', 'inf'::float8 - 'inf', 0.1::float4 = 0.1::float8;
SELECT round(2.5::float8), round(3.5::float8), trunc(-1.7::float8), ceil(-0.2::float8), floor(1.7::float8), sqrt(2::float8), cbrt(8::float8);
SELECT exp(1::float8), ln(10::float8), log(1000::float8), power(2::float8, 0.5), pi(), degrees(pi()), sin(0), atan2(1, 1);
SELECT 1.23456789012345678::float8::numeric, 1.2345678::float4::numeric, 1e20::float8::numeric, 1::float(24), 1::float(25);
SELECT 1e308::float8 * 10;
SELECT 1e-308::float8 * 1e-308::float8;
SELECT 1::float8 / 0;
SELECT 1e300::float8::float4;
SELECT sqrt(-1::float8);
SELECT ln(0::float8);
SELECT power(-8::float8, 0.5);
SELECT 'nan'::float8::int;

CREATE TABLE measures (value float8);
INSERT INTO measures VALUES (1), (2.5), ('nan'), ('-inf'), ('inf'), (NULL), (-4), ('nan');
SELECT value, count(*) FROM measures GROUP BY value ORDER BY value;
SELECT sum(value), avg(value), min(value), max(value) FROM measures WHERE value BETWEEN -10 AND 10;
SET extra_float_digits = 0;
SELECT 0.1::float8 + 0.2::float8, 1::float4 / 3::float4;
