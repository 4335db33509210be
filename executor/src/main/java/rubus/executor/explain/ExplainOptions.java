package rubus.executor.explain;

/// What EXPLAIN is asked to show.
public record ExplainOptions(
        boolean analyze,
        boolean verbose,
        boolean costs,
        boolean timing,
        boolean summary,
        boolean settings,
        Format format) {
    public enum Format {
        TEXT,
        JSON,
        XML,
        YAML
    }
}
