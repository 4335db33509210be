CREATE TABLE fields (position int, field text);
INSERT INTO fields SELECT position, field FROM unnest(ARRAY['microseconds', 'milliseconds', 'second', 'minute', 'hour', 'day',
    'month', 'quarter', 'year', 'decade', 'century', 'millennium', 'week', 'epoch', 'dow', 'isodow', 'doy', 'isoyear', 'julian'])
    WITH ORDINALITY AS listed (field, position);
SELECT field, date_part(field, timestamp '2021-01-03 20:38:40.5'), date_part(field, date '0001-12-31 BC'),
    date_part(field, timestamp '-infinity') FROM fields ORDER BY position;
SELECT field, date_part(field, interval '-1234 years -5 months 6 days 07:08:09.5') FROM fields WHERE position <= 12 ORDER BY position;
SELECT field, date_trunc(field, timestamp '2000-08-13 20:38:40.123456'), date_trunc(field, timestamp '0155-08-13 20:38:40.5 BC')
FROM fields WHERE position <= 13 ORDER BY position;
SELECT field, date_trunc(field, interval '1234 years 5 months 6 days 07:08:09.123456') FROM fields WHERE position <= 12 ORDER BY position;

SELECT extract(year FROM date '2024-02-29'), extract(epoch FROM date '2024-02-29'), extract(second FROM timestamp '2024-02-29 01:02:03.5'),
    extract(milliseconds FROM interval '3.5 s'), extract(epoch FROM timestamp '1969-12-31 23:59:59.5'),
    extract(epoch FROM interval '1 year 1 month 1 day'), extract(julian FROM timestamp '2000-01-01 12:00');
SELECT extract(hour FROM date '2024-02-29');
SELECT extract(timezone FROM timestamp '2024-02-29');
SELECT extract(dow FROM interval '1 day');
SELECT date_part('fortnight', now());
SELECT date_trunc('dow', timestamp '2024-02-29');

SELECT date_bin('15 minutes', timestamp '2020-02-11 15:44:17', '2001-01-01 00:02:30'), date_bin('1 day', timestamp '1990-01-01 10:00', '2001-01-01');
SELECT date_bin('1 month', timestamp '2020-02-11', '2001-01-01');
SELECT date_bin('0', timestamp '2020-02-11', '2001-01-01');
SELECT age(timestamp '2001-04-10', '1957-06-13'), age(timestamp '2024-01-31 12:00', '2024-03-01'), age(date '2024-03-30', date '2024-01-31'),
    age(current_date::timestamp);
SELECT make_timestamp(2024, 2, 29, 23, 59, 59.5), make_timestamptz(2024, 7, 1, 12, 0, 0, 'Europe/Paris'), make_timestamptz(2024, 7, 1, 12, 0, 0, '+2');
SELECT to_timestamp(0), to_timestamp(1700000000.25), to_timestamp('-inf');
SELECT to_timestamp('NaN');
SELECT (date '2024-01-01', date '2024-02-01') OVERLAPS (date '2024-02-01', date '2024-03-01'),
    (timestamp '2024-01-01', interval '40 days') OVERLAPS (timestamp '2024-02-01', interval '1 day');
SELECT (time '01:00', interval '1 hour') OVERLAPS (time '01:30', NULL::time), (now(), now()) OVERLAPS (now(), interval '0'),
    (date '2024-01-01', NULL::date) OVERLAPS (date '2024-01-02', date '2024-01-03');
SELECT * FROM generate_series(timestamp '2024-01-31', '2024-04-30', '1 month');
SELECT generate_series(date '2024-01-03', date '2024-01-01', '-1 day');
SELECT generate_series(now(), now(), '0');

SET TimeZone = 'America/St_Johns';
SELECT extract(timezone FROM moment), extract(timezone_hour FROM moment), extract(timezone_minute FROM moment), extract(hour FROM moment),
    date_trunc('hour', moment), date_trunc('year', moment), date_trunc('day', moment, 'Asia/Tokyo')
FROM (VALUES (timestamptz '2024-07-01 12:00+00')) AS given (moment);
