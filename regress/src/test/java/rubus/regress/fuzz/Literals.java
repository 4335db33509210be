package rubus.regress.fuzz;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import rubus.regress.client.Reply;

/// Awkward values of the built-in types.
final class Literals {
    private static final List<String> CANDIDATES = List.of(
            "",
            "0",
            "1",
            "-1",
            "2",
            "7",
            "64",
            "1000",
            "32767",
            "-32768",
            "2147483647",
            "-2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "1.5",
            "-0.000001",
            "1e308",
            "1e-320",
            "1e1000",
            "NaN",
            "Infinity",
            "-Infinity",
            "t",
            "a",
            "é😀 ",
            "%_\\",
            "(a|b)*\\1",
            "%1$s %I %L",
            "FM9G999D99PR",
            "YYYY-MM-DD HH24:MI:SS TZ",
            "UTF8",
            "base64",
            "epoch",
            "year",
            "Europe/Paris",
            "\\x00ff",
            "2024-02-29",
            "4713-01-01 BC",
            "5874897-12-31",
            "294276-12-31 23:59:59.999999",
            "24:00",
            "04:05:06.789-08",
            "1 year -2 days 03:04:05",
            "178000000 years",
            "-2147483648 days",
            "P1Y2M3DT4H",
            "{}",
            "{1,NULL,3}",
            "{{1,2},{3,4}}",
            "{a,\"b c\"}",
            "[2147483646:2147483646]={1}",
            "[1, {\"a\": [null, 2e3]}]",
            "{\"a\": {\"b\": \"\\u00e9\"}}",
            "null",
            "$.a[*] ? (@ > 1)",
            "(0,1)",
            "0/16B3748",
            "10:20:10,14",
            "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
            "pg_class",
            "int4",
            "abs(int4)",
            "sample",
            "postgres");

    private Literals() {}

    /// For each type that a column may have, some texts that it accepts.
    static SortedMap<String, List<String>> byType(Victim server) {
        SortedMap<String, List<String>> literals = new TreeMap<>();
        for (String type : server.column("""
                SELECT oid::regtype FROM pg_type WHERE typtype = 'b' AND typnamespace = 'pg_catalog'::regnamespace
                AND (typname !~ '^_' OR typname IN ('_int4', '_text', '_numeric', '_float8'))""")) {
            List<String> accepted = CANDIDATES.stream()
                    .filter(text ->
                            server.owner().execute("SELECT " + sql(text, type)).getFirst() instanceof Reply.Rows)
                    .toList();
            if (!accepted.isEmpty()) {
                literals.put(type, accepted);
            }
        }
        return literals;
    }

    static String sql(String text, String type) {
        return "'" + text + "'::" + type;
    }
}
