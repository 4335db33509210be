package rubus.regress.benchmark;

import java.util.List;
import rubus.regress.client.Client;

/// What `EXPLAIN (ANALYZE, VERBOSE)` counts in a query of one table.
record ScanFigures(List<String> lines) {
    static ScanFigures of(Client rubus, String query) {
        return new ScanFigures(rubus.query("EXPLAIN (ANALYZE, VERBOSE) " + query).stream()
                .map(row -> String.valueOf(row.getFirst()).strip())
                .toList());
    }

    long get(String name) {
        String label = name + ": ";
        return lines.stream()
                .filter(line -> line.startsWith(label))
                .mapToLong(line -> Long.parseLong(line.substring(label.length())))
                .findFirst()
                .orElseThrow();
    }
}
