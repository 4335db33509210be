package rubus.executor.session;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rubus.executor.explain.Explain;
import rubus.executor.explain.ExplainOptions;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.PlanInstance;
import rubus.executor.session.statement.Result;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.Statement;
import rubus.storage.error.SqlException;
import rubus.storage.transaction.Snapshot;

/// EXPLAIN: its options, and its lines as rows.
final class ExplainCommand {
    static final List<OutputColumn> COLUMNS = List.of(OutputColumn.text("QUERY PLAN"));

    private ExplainCommand() {}

    /// @param bound the query or write in `statement`
    static Result run(List<Option> written, Statement statement, PortalCommands.Bound bound, SessionContext context) {
        ExplainOptions options = options(written);
        PlanInstance plan = bound.plan();
        if (options.analyze()) {
            if (statement instanceof Definition) {
                throw SqlException.notSupported("EXPLAIN ANALYZE of CREATE TABLE AS");
            }
            plan.checkReadOnly();
        }
        try (Snapshot snapshot = options.analyze()
                ? plan.statement().takeSnapshot(context.transaction())
                : context.transaction().statementSnapshot()) {
            List<String> lines =
                    Explain.run(plan.statement(), options, context, snapshot, plan.parameters(bound.source()));
            return Result.rows("EXPLAIN", COLUMNS, lines);
        }
    }

    private static ExplainOptions options(List<Option> written) {
        Map<String, Boolean> switches = new HashMap<>();
        for (Option option : written) {
            switch (option.name()) {
                case "analyze", "verbose", "costs", "timing", "summary" ->
                    switches.put(option.name(), option.booleanValue());
                case "buffers", "wal", "settings" -> {
                    if (option.booleanValue()) {
                        throw SqlException.notSupported("EXPLAIN option \"" + option.name() + "\"");
                    }
                }
                case "format" -> requireText(option);
                default ->
                    throw new SqlException(SYNTAX_ERROR, "unrecognized EXPLAIN option \"" + option.name() + "\"")
                            .at(option.position());
            }
        }
        boolean analyze = switches.getOrDefault("analyze", false);
        boolean timing = switches.getOrDefault("timing", analyze);
        if (timing && !analyze) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "EXPLAIN option TIMING requires ANALYZE");
        }
        return new ExplainOptions(
                analyze,
                switches.getOrDefault("verbose", false),
                switches.getOrDefault("costs", true),
                timing,
                switches.getOrDefault("summary", analyze));
    }

    private static void requireText(Option option) {
        String format = option.requiredValue();
        switch (format) {
            case "text" -> {}
            case "json", "xml", "yaml" -> throw SqlException.notSupported("EXPLAIN format \"" + format + "\"");
            default ->
                throw new SqlException(
                                INVALID_PARAMETER_VALUE,
                                "unrecognized value for EXPLAIN option \"format\": \"" + format + "\"")
                        .at(option.position());
        }
    }
}
