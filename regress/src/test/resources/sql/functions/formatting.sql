SELECT to_char(timestamp '2024-02-09 13:05:09.012345', f) FROM unnest(ARRAY[
    'YYYY-MM-DD"T"HH24:MI:SS.US', 'FMDay, FMMonth FMDDth, Y,YYY HH12:MI a.m.', 'DY MON|Day|month|RM|FMrm', 'IYYY-IW-ID IDDD DDD WW W D Q CC J',
    'YYY YY Y BC MS FF2 SSSS', '"quoted \" YYYY" \"é', 'TZ TZH:TZM OF', '']) f;
SET TimeZone = 'America/St_Johns';
SELECT to_char(timestamptz '2024-07-01 00:00+00', 'HH24:MI TZ tz TZH:TZM OF'), to_char(date '0044-03-15 BC', 'YYYY B.C. CC'), to_char(timestamp 'infinity', 'YYYY'), to_char(time '15:04', 'HH PM');
SELECT to_timestamp('2024-07-01 12:00', 'YYYY-MM-DD HH24:MI'), to_timestamp('2024-07-01 12:00 -03:30', 'YYYY-MM-DD HH24:MI TZH:TZM');
RESET TimeZone;
SELECT to_char(interval '1 year 2 mons 3 days 30:05:06.789', 'YYYY MM DD HH24 HH12 MI SS MS DDD'), to_char(interval '-14 mons -1:02:03', 'YYYY MM HH24 MI SS RM');
SELECT to_char(interval '1 day', 'Month');
SELECT t, f, to_timestamp(t, f) FROM (VALUES
    ('20240209130509', 'YYYYMMDDHH24MISS'), (' 9  feb, 24', 'DD Mon YY'), ('2024/2/9', 'YYYY-MM-DD'), ('12:30 am', 'HH:MI PM'), ('1.5', 'SS.MS'),
    ('1.123456', 'SS.FF3'), ('2024 60', 'YYYY DDD'), ('2020-53-7', 'IYYY-IW-ID'), ('2460350', 'J'), ('44 BC', 'YYYY BC'), ('21 05', 'CC YY'),
    ('3rd of XI 2,001', 'DDth "of" RM Y,YYY'), ('2024', 'YYYY-MM-DD'), ('2024x02', 'FXYYYY-MM')) v(t, f);
SELECT to_date('2023-02-29', 'YYYY-MM-DD');
SELECT to_date('2023-xx', 'YYYY-MM');
SELECT to_date('202', 'YYYYMM');
SELECT to_date('Foo 1', 'Mon DD');
SELECT to_date('2023 2024', 'YYYY YYYY');
SELECT to_date('2023 01', 'YYYY IW');
SELECT to_date('99999999999', 'YYYY');
SELECT to_timestamp('13', 'HH');
SELECT to_timestamp('UTC', 'TZ');

SELECT f, '|' || to_char(1234.567, f) || '|' AS a, '|' || to_char(-0.1, f) || '|' AS b, '|' || to_char(12, f) || '|' AS c, '|' || to_char(-2.5::float8, f) || '|' AS d
FROM unnest(ARRAY['9999', 'FM9,999.99', '0009D9', 'FM90.900', 'S9G999', '9999.9S', 'MI9999', '9999PR', 'SG99', 'L9999th', '9999V99', '9.99EEEE', '"x"9999PL']) f;
SELECT to_char(1994, 'RN'), to_char(4, 'FMrn'), to_char(0, 'RN'), to_char('NaN'::numeric, '999'), to_char(1e15::float8 / 3, '999999999999999.999'), to_char(1, '');
SELECT to_char(1, '9.9.9');
SELECT to_char(1, 'S9MI');
SELECT to_number('12,454.8-', '99G999D9S'), to_number('<1.50>', '9.99PR'), to_number('$1,234.567', 'L9,999.99'), to_number(' -0.01', '990.99'), to_number('1234', '99V99'), to_number('1', '');
SELECT to_number('x', '9');

SELECT parse_ident('"A b".Cd . e'), parse_ident('f(int)', false), unistr('d\0061t\+000061 \u00e9\U0001F600 \d83d\de00\\');
SELECT parse_ident('a.');
SELECT unistr('\x');
SELECT width_bucket(n, ARRAY[1, 3, 3, 7]) FROM generate_series(0, 8, 3) n;
SELECT concat_ws('-', VARIADIC a), format('%s/%s', VARIADIC a), num_nulls(VARIADIC a), json_build_array(VARIADIC a), jsonb_extract_path('{"x": {"y": 1}}', VARIADIC a) FROM (VALUES ('{x,y}'::text[]), ('{x,NULL}')) v(a);
SELECT concat(VARIADIC NULL::int[]), concat(VARIADIC '{}'::int[]), format('x', VARIADIC NULL::text[]), json_extract_path('[[7]]', VARIADIC '{0,0}');
SELECT concat(VARIADIC 1);
SELECT 'a' ~<~ 'b', 'b' ~>=~ 'B', pg_sleep_for('1 ms'), pg_sleep_until(now());
