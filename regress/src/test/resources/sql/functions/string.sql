SELECT length('añ😀'), octet_length('añ😀'), bit_length('a'), char_length(''), upper('straße é'), lower('ÀB'), initcap('hello wORLD-foo 1st é');
SELECT substr('añ😀bc', 2, 2), substr('abc', 0, 2), substr('abc', -5, 2), substr('abc', 9), substring('abc' FROM 2 FOR 2147483647), substring('abc' FOR 1);
SELECT substr('abc', 1, -1);
SELECT left('añb', 2), left('añb', -1), right('añb', 2), right('añb', -1), left('a', -5), right('a', 5), reverse('añ😀');
SELECT position('😀' IN 'añ😀'), strpos('abc', ''), strpos('abc', 'x'), strpos(repeat('ab', 50) || 'c', repeat('ab', 20) || 'c'),
    starts_with('abc', 'ab'), 'abc' ^@ 'b';
SELECT overlay('añbc' PLACING 'XY' FROM 2), overlay('abc' PLACING '' FROM 2 FOR 1);
SELECT trim('  a  ') || '|', trim(LEADING 'xé' FROM 'éxaé'), trim(TRAILING FROM ' a '), btrim('èéaè', 'é'), ltrim('aaa', 'a'), rtrim('ab', '');
SELECT lpad('é', 4, 'xñ'), rpad('abc', 2), lpad('a', -1), rpad('a', 3, ''), lpad('a', 3), repeat('añ', 3), repeat('a', -1);
SELECT replace('aaa', 'aa', 'b'), replace('abc', '', 'x'), replace('añb', 'ñ', ''), translate('12345ñ', '143ñ', 'aé');
SELECT split_part('a,b,,c', ',', 2), split_part('a,b,,c', ',', -1), split_part('a,b', ',', 3), split_part('a,b', ',', -3), split_part('a', '', 1);
SELECT split_part('a', ',', 0);
SELECT string_to_array('a,,b,', ','), string_to_array('añ', NULL), string_to_array('ab', ''), string_to_array('', ','), string_to_array('a-x', '-', 'x');
SELECT string_to_table('a::b', '::');
SELECT concat('a', NULL, 1, true, 1.50), concat_ws('-', NULL, 'a', '', 2), concat_ws(NULL, 'a'), concat(NULL);
SELECT ascii('😀'), ascii(''), chr(233), to_hex(255), to_hex(-1), to_hex(-1::int8);
SELECT length(normalize(U&'e\0301')), length(normalize('é', NFD)), 'ﬁ' IS NFKC NORMALIZED, length('\xc3a9'::bytea, 'UTF8');
SELECT chr(0);
SELECT chr(55296);
SELECT quote_ident('plain'), quote_ident('select'), quote_ident('A"b'), quote_literal('it''s \'), quote_literal(1.5), quote_literal(true), quote_nullable(NULL);
SELECT format('%s %I %L %L 100%%', 'a', 'a b', 'it''s', NULL), format('%2$s %1$s %s', 1, 2), format('|%5s|%-5s|%*s|', 'é', 'b', -3, 'c'), format('%s', NULL);
SELECT format('%s %s', 1);
SELECT format('%d', 1);
SELECT format('50%');
SELECT format('%I', NULL);

-- A result past 1 GB is refused before it is made.
SELECT repeat('abc', 1000000000);
SELECT lpad('a', 2000000000);
