CREATE TABLE cargo (id int PRIMARY KEY, note text DEFAULT 'none', day date);
COPY cargo FROM STDIN;
1	tab\there\\ \x41	1962/2/18
2	\N	\N
3		infinity
\.
COPY cargo (id) FROM STDIN;
4
\.
COPY cargo FROM STDIN WITH (FORMAT csv, HEADER);
id,note,day
5,"a ""quoted"", broken
line",2024-02-29
6,,
7,"",
\.
COPY (SELECT * FROM cargo ORDER BY id) TO STDOUT;
COPY (SELECT * FROM cargo ORDER BY id) TO STDOUT WITH (FORMAT csv, HEADER, DELIMITER ';', NULL 'nil');

-- A bad line undoes the whole load.
COPY cargo FROM STDIN;
8	fine	\N
9	short
\.
COPY cargo (id) FROM STDIN;
8	extra
\.
COPY cargo (id) FROM STDIN;
eight
\.
COPY cargo (id) FROM STDIN;
8
1
\.
COPY cargo TO STDOUT WITH (FORMAT xml);
SELECT count(*) FROM cargo;
