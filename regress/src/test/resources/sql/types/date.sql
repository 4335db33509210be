-- The forms that people and programs write.
SELECT input, input::date FROM unnest(ARRAY[
    '2024-02-29', '1962/2/18', '2/18/1962', '2-18-62', '1/2/03', 'January 8, 1999', '8 January 1999', '1999-Jan-08',
    '08-Jan-1999', 'Jan-08-99', '19990108', '990108', '1999.008', '1999.01.08', 'J2451187', 'Friday, Sept 3 2021',
    '0099-01-08 BC', 'January 8, 99 BC', '4714-11-24 BC', '5874897-12-31', '  2020-1-5  ', '2020-01-05 +02',
    '2020-01-05T23:59:59Z', '2020-01-05 24:00', 'epoch', 'infinity', '-INFINITY', '0001-01-01 AD', '12345-06-07']) AS input;

-- Bad input.
SELECT ''::date;
SELECT 'nonsense'::date;
SELECT '2023-02-29'::date;
SELECT '2023-13-01'::date;
SELECT '2023-00-10'::date;
SELECT '18/2/1962'::date;
SELECT '0000-01-01'::date;
SELECT '4714-11-23 BC'::date;
SELECT '5874898-01-01'::date;
SELECT '2020-01'::date;
SELECT '2020-01-01-01'::date;
SELECT '99999999999-01-01'::date;
SELECT '2020-01-01 25:00'::date;
SELECT 'Jan Feb 2020'::date;
SELECT '2020-01-01 Mars/Olympus'::date;

-- Styles. The setting is local to one query because pgjdbc insists on ISO.
SET LOCAL DateStyle = 'SQL, MDY'; SELECT date '1997-12-07', date '0044-03-15 BC', date '1/2/3';
SET LOCAL DateStyle = 'SQL, DMY'; SELECT date '1997-12-07', date '18/2/1962', date '1/2/3';
SET LOCAL DateStyle = 'Postgres, YMD'; SELECT date '1997-12-07', date '1/2/3', date '08-Jan-1999';
SET LOCAL DateStyle = German; SELECT date '1997-12-07', date '7.12.1997';

-- Arithmetic.
SELECT date '2024-02-28' + 2, 2 + date '2023-02-28', date '2024-03-01' - 1, date '2024-03-01' - date '2023-03-01';
SELECT date '2024-01-31' + interval '1 month', date '2024-03-31' - interval '1 month 1 hour', date '2024-01-01' + time '10:30';
SELECT date 'infinity' + 1, date '-infinity' + interval '1 day', isfinite(date 'infinity'), isfinite(date '2000-01-01');
SELECT date 'infinity' - date '2000-01-01';
SELECT date '5874897-12-31' + 1;
SELECT date '300000-01-01'::timestamp;
SELECT date '2020-01-01' + date '2020-01-01';
SELECT date '2020-01-01' = timestamp '2020-01-01', date '2020-01-01' < timestamptz '2020-01-01 00:00:01+00';
SELECT date 'today' = current_date, date 'tomorrow' - date 'yesterday', current_date = now()::date;
SELECT make_date(2024, 2, 29), make_date(-44, 3, 15);
SELECT make_date(2023, 2, 29);
SELECT make_date(0, 1, 1);

-- Stored and indexed.
CREATE TABLE days (day date PRIMARY KEY);
INSERT INTO days VALUES ('2000-01-01'), ('1999-12-31'), ('infinity'), ('-infinity'), ('0001-01-01 BC'), ('2024-02-29');
SELECT day FROM days ORDER BY day;
SELECT day FROM days WHERE day BETWEEN '1999-12-31' AND timestamp '2024-02-29 00:00' ORDER BY day DESC;
SELECT min(day), max(day) FROM days WHERE isfinite(day);
