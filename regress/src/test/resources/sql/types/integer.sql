SELECT input, input::int4 FROM unnest(ARRAY[
    '0', '-0', ' +42 ', '2147483647', '-2147483648', '007']) AS input;
SELECT '2147483648'::int4;
SELECT '1.0'::int4;
SELECT '1 2'::int4;
SELECT ''::int4;
SELECT '-'::int4;
SELECT '32768'::int2;
SELECT '9223372036854775808'::int8;
SELECT 2147483647, 2147483648, -2147483648, 9223372036854775807, 9223372036854775808, -9223372036854775808;
SELECT 1::int2 + 1::int2, 1::int2 * 1, 1 - 1::int8, 7 / 2, -7 / 2, 7 % -2, -7 % 2, 2 ^ 10;
SELECT 5 & 3, 5 | 3, 5 # 3, ~5, 1 << 31, -8 >> 1, 1::int8 << 40, @ -3;
SELECT 2 + 3 * 4, -2 ^ 2, 2 ^ 3 ^ 2, 10 - 2 - 3, 1 + 2 << 3, 2*-1;
SELECT abs(-5), mod(9, 4), gcd(12, 18), lcm(4, 6), sign(-2), greatest(1, NULL, 3::int8), least(2, 1.5);
SELECT 2.5::int, 3.5::int, (-2.5)::int, 2.5::float8::int, 3.5::float8::int;

-- Overflow.
SELECT 32767::int2 + 1::int2;
SELECT 2147483647 + 1;
SELECT 65536 * 65536;
SELECT (-2147483648)::int4 / -1;
SELECT (-2147483648)::int4 % -1;
SELECT abs((-2147483648)::int4);
SELECT 9223372036854775807 + 1;
SELECT 4294967296 * 4294967296;
SELECT 40000::int2;
SELECT 1e10::float8::int;
SELECT 1 / 0;
SELECT 1::int8 % 0;

CREATE TABLE numbers (small int2, medium int4, big int8);
INSERT INTO numbers VALUES (32767, 2147483647, 9223372036854775807), (32767, 2147483647, 9223372036854775807), (-1, NULL, 1);
SELECT sum(small), sum(medium), sum(big), avg(small), avg(medium), avg(big) FROM numbers;
SELECT count(*) FROM numbers WHERE small < 100000 AND medium <> 5000000000 AND big > 0.5;
INSERT INTO numbers (small) VALUES (32768);
