SELECT input, input::timestamp FROM unnest(ARRAY[
    '2024-02-29 12:34:56', '2024-02-29T12:34:56.789', '2024-02-29 12:34:56.1234565', '2024-02-29 12:34',
    '2024-02-29 12:34:56+05', 'Wed Dec 17 07:37:16 1997 PST', 'Dec 17, 1997 7:37 pm', '19971217 073716',
    '19971217T073716', '1997-12-17 24:00:00', '1998-12-31 23:59:60', '0044-03-15 12:00 BC',
    '294276-12-31 23:59:59.999999', '4714-11-24 BC', 'J2451187.5', 'epoch', 'infinity', '-infinity',
    '1997-12-17 at 10:00']) AS input;
SELECT input, input::timestamptz FROM unnest(ARRAY[
    '2024-02-29 12:34:56Z', '2024-02-29 12:34:56+05:30', '2024-02-29 12:34:56 -0800', '2024-02-29 12:34:56+5',
    '2024-02-29 12:34:56.5-03', '2024-02-29 12:34:56+01:02:03', '2024-07-01 12:00 EDT', '2024-07-01 12:00 cest',
    '2024-07-01 12:00 America/New_York', '2024-07-01 12:00 asia/kolkata', '2024-07-01 12:00 Japan',
    '2024-07-01 12:00 UTC+3', '2024-07-01 12:00 EST5EDT', '20240701 120000-08', '2024-03-10 02:30 America/New_York',
    '2024-11-03 01:30 America/New_York', '0044-03-15 12:00:00+00 BC', '0044-03-15 BC +01', 'epoch']) AS input;
SELECT '12:00'::timestamp;
SELECT '2024-02-30 10:00'::timestamp;
SELECT '2024-01-01 10:00 10:00'::timestamp;
SELECT '294277-01-01'::timestamp;
SELECT '2024-01-01 10:00 nowhere'::timestamp;
SELECT '2024-01-01 10:00+16'::timestamptz;
SELECT '2024-01-01 10:00+01:60'::timestamptz;
SELECT '2024-01-01 10:00 Mars/Olympus'::timestamptz;
SELECT 'soon'::timestamptz;

-- Precision.
SELECT '2020-01-01 10:00:00.555'::timestamp(2), '1990-12-31 23:59:59.5'::timestamp(0), '2020-12-31 23:59:59.5'::timestamptz(0);
CREATE TABLE moments (id int PRIMARY KEY, plain timestamp(3), zoned timestamptz);
INSERT INTO moments VALUES (1, '2020-06-01 10:00:00.12345', '2020-06-01 10:00+02'), (2, 'infinity', '-infinity'), (3, NULL, NULL);
SELECT * FROM moments ORDER BY plain;

-- Arithmetic.
SELECT timestamp '2024-01-31 10:00' + interval '1 month 1 day 1 hour', timestamp '2024-03-31' - interval '1 year 1 month';
SELECT timestamp '2024-03-01' - timestamp '2023-12-30 18:00', timestamp '2023-12-30 18:00' - timestamp '2024-03-01';
SELECT timestamp 'infinity' - timestamp '2000-01-01';
SELECT timestamp '294276-12-31' + interval '1 day';
SELECT timestamp '2000-01-01' + interval '178000000 years';
SELECT timestamptz 'now' = now(), now() = transaction_timestamp(), clock_timestamp() >= statement_timestamp(),
    localtimestamp = current_timestamp;

-- Zones.
SET TimeZone = 'America/New_York';
SELECT zoned, zoned::timestamp, zoned::date, plain::timestamptz FROM moments ORDER BY id;
SELECT timestamptz '2024-03-09 12:00' + interval '1 day', timestamptz '2024-03-09 12:00' + interval '24 hours';
SELECT timestamptz '1850-01-01 12:00+00', timestamptz '2400-07-01 12:00+00', date '2024-07-01'::timestamptz;
SELECT timestamp '2024-07-01 12:00' AT TIME ZONE 'Asia/Tokyo', timestamptz '2024-07-01 12:00' AT TIME ZONE 'PST',
    timestamptz '2024-07-01 12:00' AT TIME ZONE '+02', timestamptz '2024-07-01 12:00' AT TIME ZONE interval '2 hours';
SELECT now() AT TIME ZONE 'Atlantis';
SELECT now() AT TIME ZONE interval '1 day';
SELECT timestamp '2024-07-01 12:00' = timestamptz '2024-07-01 16:00+00';
SET LOCAL DateStyle = 'SQL, DMY'; SELECT timestamp '1997-12-07 07:37:16.5', timestamptz '1997-07-07 07:37:16';
SET LOCAL DateStyle = 'Postgres, MDY'; SELECT timestamp '0097-12-07 07:37:16 BC', timestamptz '1997-12-07 07:37:16';
SET LOCAL DateStyle = German; SELECT timestamptz '1997-12-07 07:37:16';
SET TIME ZONE 5.5;
SELECT timestamptz '2024-01-01 00:00+00';

-- Output reads back as the same instant, by the fast path for ISO and, with a blank in front, by the general one.
SET TimeZone = 'Australia/Lord_Howe';
SELECT count(*), bool_and(moment::text::timestamptz = moment), bool_and((' ' || moment)::timestamptz = moment)
FROM generate_series(timestamptz '0100-01-01 BC', '2200-01-01', '211 days 07:11:13.00017') AS moment;
