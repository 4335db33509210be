SELECT input, input::interval FROM unnest(ARRAY[
    '1 year 2 months 3 days 4 hours 5 minutes 6.5 seconds', '@ 1 day 2 hours ago', '1-2', '-1-2', '3 4:05:06',
    '-3 4:05:06', '1-2 -3 +4:05', '1.5 years', '1.5 months', '1.5 weeks', '0.5 days', '90', '1:30', '1:30.5',
    '100:00:00', '-0:00:01', '1h30m', '2d 3h', '1 millennium 1 century 1 decade', '5 ms 7 us', '1 mon -1 day',
    '0 years 0 mons 1 days 2 hours 0 mins 0.0 secs', 'P1Y2M3DT4H5M6S', 'P2W', 'PT-1.5S', 'P0.5Y',
    'P0001-02-03T04:05:06', 'P00010203T040506', '2147483647 days', '9223372036854775807 us',
    '-9223372036854775808 us']) AS input;
SELECT ''::interval;
SELECT 'day'::interval;
SELECT '1 fortnight'::interval;
SELECT '1 day 2 days'::interval;
SELECT '1:00 1 hour'::interval;
SELECT '1-12'::interval;
SELECT '1:60'::interval;
SELECT '2147483648 days'::interval;
SELECT '178956971 years'::interval;
SELECT 'P'::interval;
SELECT 'P1H'::interval;

-- Fields and precision.
SELECT interval '1' year, interval '90' day, interval '3' month, interval '1 2' day to hour, interval '1:2' minute to second;
SELECT interval '1 year 5 months 3 days 04:05:06.789'::interval year, interval '3 days 04:05:06.789'::interval hour to minute,
    interval(1) '1.25 seconds', interval '-1.25' second(1);

-- Styles.
CREATE TABLE spans (id int PRIMARY KEY, span interval);
INSERT INTO spans VALUES (1, '0'), (2, '1 year 2 mons'), (3, '-3 days -04:05:06.5'), (4, '-1 year -2 mons +3 days -04:05:06'),
    (5, '1 day 1 second'), (6, '24 hours 1 second'), (7, '-1 second'), (8, '1 mon -1 day'), (9, NULL);
SELECT span FROM spans ORDER BY span, id;
SET IntervalStyle = postgres_verbose;
SELECT span FROM spans ORDER BY id;
SET IntervalStyle = iso_8601;
SELECT span FROM spans ORDER BY id;
SET IntervalStyle = sql_standard;
SELECT span FROM spans ORDER BY id;
SELECT interval '-1 2:03:04', interval '-1 +2:03:04';
RESET IntervalStyle;

-- Equality goes by length, not by parts.
SELECT interval '1 month' = interval '30 days', interval '1 day' = interval '24:00', interval '1 year' > interval '359 days';
SELECT count(DISTINCT span), sum(span), avg(span), min(span), max(span) FROM spans;
SELECT sum(span), avg(span) FROM spans WHERE id > 8;
CREATE INDEX ON spans (span);
SELECT id FROM spans WHERE span = '86401 seconds' ORDER BY id;

-- Arithmetic.
SELECT id, -span, span + span, span - interval '1 day', span * 1.5, 0.3 * span, span / 7 FROM spans ORDER BY id;
SELECT interval '1 day' / 0;
SELECT interval '2147483647 days' + interval '1 day';
SELECT interval '1 day' * 'NaN';
SELECT interval '1 hour' * 1e20;
SELECT span, justify_hours(span), justify_days(span), justify_interval(span)
FROM unnest(ARRAY['35 days 27 hours', '1 mon -1 hour', '-1 mon 1 day', '1 day -49 hours', '-61 days 1 hour']::interval[]) AS span;
SELECT make_interval(), make_interval(1, 2, 3, 4, 5, 6, 7.5), make_interval(days => 10, secs => 0.25);
