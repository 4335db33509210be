SELECT input, input::time FROM unnest(ARRAY[
    '04:05', '04:05:06.789', '040506', '0405', '4:05 PM', '12:00 AM', '12:30 pm', '24:00', '23:59:60',
    '04:05:06-08', '04:05:06 PST', '2003-04-12 04:05:06 America/New_York', 'T10:00', 'allballs', '10:11.5',
    '10:00:00 +02']) AS input;
SELECT '24:00:01'::time;
SELECT '10:60'::time;
SELECT '13:00 PM'::time;
SELECT '2020-01-01'::time;
SELECT 'noon'::time;
SELECT time(2) '10:00:00.555', '23:59:59.9'::time(0);
SELECT time '23:00' + interval '2 hours', time '01:00' - interval '1 day 2 hours', time '10:00' - time '12:30';
SELECT time '10:30'::interval, interval '-1 hour'::time, timestamp '2020-01-01 10:11:12'::time;
SELECT make_time(8, 15, 23.5), extract(epoch FROM time '01:00:01.5'), date_part('minute', time '01:02');
SELECT make_time(8, 60, 0);
SELECT extract(day FROM time '01:00');
